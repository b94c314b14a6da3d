/* Steps a pair's strips. A strip with few changes pushes them to their predecessors; one with many
 * has every open row pull from its successors. */
#include "solve/tile/kernels/pair_publish.h"
#include "solve/tile/kernels/pair_rows.h"

/* How many pulls along an edge cost as much as one push. */
#define PUSH_COST 3
/* A shorter span is likely to be in the cache. A tile has 8 lines, so 4 accesses touch many. */
#define COLD_TILES 16
#define ACCESSES_A_TILE 4

#define EACH_CHANGED_TILE(tile, step, number)                                                      \
  for (gsize tile##_word = 0, tile; tile##_word < (step)->pair->tile_words; tile##_word++)         \
    EACH_BIT (tile##_bit, (step)->front.tiles[(number) * (step)->pair->tile_words + tile##_word])  \
      if (tile = tile##_word * WORD_BITS + tile##_bit, TRUE)

static inline gsize edges_in(const guint32 *first, gsize begin_tile, gsize end_tile) {
  return first[end_tile * WORD_BITS] - first[begin_tile * WORD_BITS];
}

/* Finds the tiles that the changes can affect, and returns about how many moves lead to them. */
ALWAYS_INLINE gsize survey(const PairStep *step, gsize number, const Word *changed, Span *span) {
  gsize edges = 0;
  *span = (Span){G_MAXUINT32, 0};
  EACH_CHANGED_TILE (tile, step, number) {
    edges += count_bits(changed[tile]) * edges_in(step->side->from.first, tile, tile + 1);
    span->begin = MIN(span->begin, step->side->sources[tile].begin);
    span->end = MAX(span->end, step->side->sources[tile].end);
  }
  span->begin = MIN(span->begin, span->end);
  return edges / WORD_BITS;
}

/* Leaves on the sheet the open positions that have a successor among the changes. */
ALWAYS_INLINE void push_tile(const Strip *strip, gsize tile, Word rows) {
  Adjacency from = strip->side->from;
  EACH_BIT (r, rows) {
    gsize row = tile * WORD_BITS + r;
    Word reached = strip->reached[row] & strip->columns;
    for (guint32 edge = from.first[row], end = from.first[row + 1]; edge < end; edge++) {
      Vertex source = from.next[edge];
      Word bits = reached & strip->open[source];
      strip->sheet.words[source] |= bits;
      strip->sheet.rows[source / WORD_BITS] |= (Word)(bits != 0) << source % WORD_BITS;
    }
  }
}

/* Replaces the candidates in these rows with the gains among them. */
ALWAYS_INLINE void decide_tile(const Strip *strip, gsize tile, Word rows, const Word *candidates,
                               gboolean certain, gboolean masked) {
  Word gaining = 0;
  EACH_BIT (r, rows) {
    gsize row = tile * WORD_BITS + r;
    Word bits = candidates[row] & strip->columns;
    if (!certain) bits = decide_row(strip, row, bits, masked);
    strip->sheet.words[row] = bits;
    strip->open[row] ^= bits;
    gaining |= (Word)(bits != 0) << r;
  }
  strip->sheet.rows[tile] = gaining;
}

/* What pulling costs if heavy rows go by their bundles. */
static inline gsize cost_by_columns(const Strip *strip) {
  const Side *side = strip->side;
  if (!side->bundled) return G_MAXSIZE;
  gsize rows = strip->tiles * WORD_BITS, bundles = side->first_bundle[side->heavy_count];
  return edges_in(strip->first, 0, strip->tiles) - side->heavy_edges + rows +
         count_bits(strip->columns) * (rows / 2 + 2 * bundles);
}

static void extract_columns(Strip *strip, Word *by_column) {
  EACH_BIT (bit, strip->columns)
    for (gsize tile = 0; tile < strip->tiles; tile++)
      by_column[bit * strip->tiles + tile] =
          rows_with(strip->reached + tile * WORD_BITS, bit_of(bit));
  strip->by_column = by_column;
}

/* Reading a strip in order is far quicker than missing the cache at random all over it. */
ALWAYS_INLINE void warm_up(const Word *words, Span span, gsize accesses) {
  gsize tiles = span.end - span.begin;
  if (tiles < COLD_TILES || accesses < tiles * ACCESSES_A_TILE) return;
  for (gsize row = span.begin * WORD_BITS; row < span.end * WORD_BITS;
       row += CACHE_LINE / sizeof(Word))
    __builtin_prefetch(words + row);
}

ALWAYS_INLINE Span step_strip(const PairStep *step, gsize number, Strip *strip, guint worker,
                              gboolean masked) {
  const Pair *pair = step->pair;
  Word *changed = step->front.rows + number * strip->tiles;
  Span span;
  gsize pushing = PUSH_COST * survey(step, number, changed, &span);
  gsize pulling =
      edges_in(strip->first, span.begin, span.end) + (span.end - span.begin) * WORD_BITS;
  gboolean pushes = pushing < pulling;
  if (strip->side->heavy_count && cost_by_columns(strip) < MIN(pushing, pulling)) {
    extract_columns(strip, pair->column_scratch + worker * WORD_BITS * strip->tiles);
    pushes = FALSE;
  }

  if (pushes) warm_up(strip->open, span, pushing / PUSH_COST);
  if (!pushes || !strip->flip) warm_up(strip->reached, span, pushing / PUSH_COST);

  EACH_CHANGED_TILE (tile, step, number) {
    if (pushes) push_tile(strip, tile, changed[tile]);
    changed[tile] = 0;
    step->front.tiles[number * pair->tile_words + tile / WORD_BITS] = 0;
  }
  for (gsize tile = span.begin; tile < span.end; tile++)
    if (!pushes)
      decide_tile(strip, tile, rows_with(strip->open + tile * WORD_BITS, strip->columns),
                  strip->open, FALSE, masked);
    else if (strip->sheet.rows[tile])
      decide_tile(strip, tile, strip->sheet.rows[tile], strip->sheet.words, strip->flip && !masked,
                  masked);
  return span;
}

void KERNEL(step_strips)(gpointer data, guint worker, gsize begin, gsize end) {
  const PairStep *step = data;
  const Pair *pair = step->pair;
  const Side *side = step->side;
  for (gsize i = begin; i < end; i++) {
    gsize number = step->strips[i], cell = cell_of(&pair->run, number, 0);
    Strip strip = {
        .side = side,
        .first = side->moves.to.first,
        .next = side->moves.to.next,
        .masks = moves_masks(&side->moves, number),
        .reached = step->front.reached + cell,
        .open = step->open + cell,
        .flip = step->flip,
        .columns = step->front.columns[number],
        .resume = side->resume + number * side->heavy_count,
        .sheet = step->holds_back ? sheet_at(pair, pair->held, number)
                                  : sheet_at(pair, pair->sheets, worker),
        .tiles = pair->run.geometry.strips,
    };
    step->front.columns[number] = 0;
    Span span = strip.masks ? step_strip(step, number, &strip, worker, TRUE)
                            : step_strip(step, number, &strip, worker, FALSE);
    if (step->holds_back)
      pair->held_spans[number] = span;
    else
      publish_sheet(step, number, strip.sheet, span);
  }
}

void KERNEL(release_strips)(gpointer data, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  const PairStep *step = data;
  const Pair *pair = step->pair;
  for (gsize i = begin; i < end; i++) {
    gsize number = step->strips[i];
    publish_sheet(step, number, sheet_at(pair, pair->held, number), pair->held_spans[number]);
  }
}

void KERNEL(seed_pair)(Run *run, Gain *gain) {
  const PairStep *step = &((Pair *)run)->steps[gain->track][gain->turn];
  gboolean shared = run->pool.sharing;
  Word rows = rows_with(gain->words, ALL_BITS);
  guint grown = publish_tile(step, gain->strip, gain->tile, gain->words, rows, shared);
  add_to(&step->target->row_count, grown, shared);
}
