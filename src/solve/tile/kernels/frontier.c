/* Goes back a ply in each strip that has changed. A strip with few changes pushes them to their
 * predecessors; one with many has every open row pull from its successors. */
#include "solve/tile/kernels/frontier_publish.h"
#include "solve/tile/kernels/frontier_rows.h"

/* How many pulls along an edge cost as much as one push. */
#define PUSH_COST 3
/* How many pushes must mark their rows to cost as much as one scan of a tile for those rows. */
#define PUSHES_A_SCAN 16
/* A shorter span is likely to be in the cache. A tile has 8 lines, so 4 accesses touch many. */
#define COLD_TILES 16
#define ACCESSES_A_TILE 4

#define EACH_CHANGED_TILE(tile, backstep, number)                                                  \
  for (gsize tile##_word = 0, tile; tile##_word < words_for((backstep)->next.shape.tiles);         \
       tile##_word++)                                                                              \
    EACH_BIT (                                                                                     \
        tile##_bit,                                                                                \
        (backstep)->next.tiles[(number)*words_for((backstep)->next.shape.tiles) + tile##_word])    \
      if (tile = tile##_word * WORD_BITS + tile##_bit, TRUE)

static inline gsize edges_in(const guint32 *first, gsize begin_tile, gsize end_tile) {
  return first[end_tile * WORD_BITS] - first[begin_tile * WORD_BITS];
}

/* Finds the tiles that the changes can affect, and returns about how many moves lead to them. */
ALWAYS_INLINE gsize measure_frontier(const Backstep *backstep, gsize number, const Word *changed,
                                     TileSpan *span) {
  gsize edges = 0;
  *span = (TileSpan){G_MAXUINT32, 0};
  EACH_CHANGED_TILE (tile, backstep, number) {
    edges += count_bits(changed[tile]) * edges_in(backstep->graph->from.first, tile, tile + 1);
    span->begin = MIN(span->begin, backstep->graph->sources[tile].begin);
    span->end = MAX(span->end, backstep->graph->sources[tile].end);
  }
  span->begin = MIN(span->begin, span->end);
  return edges / WORD_BITS;
}

/* Leaves in the buffer the open positions that have a successor among the changes. With
 * `marks_rows`, it also notes which of the buffer's rows have any. */
ALWAYS_INLINE void push_rows(const Strip *strip, gsize tile, Word rows, gboolean marks_rows) {
  const guint32 *first = strip->graph->from.first + tile * WORD_BITS;
  const Vertex *sources = strip->graph->from.next;
  const Word *changed = strip->reached + tile * WORD_BITS, *open = strip->open;
  Word *words = strip->buffer.words, *marks = strip->buffer.rows, columns = strip->columns;
  EACH_BIT (r, rows) {
    Word reached = changed[r] & columns;
    for (gsize edge = first[r], end = first[r + 1]; edge < end; edge++) {
      gsize source = sources[edge];
      Word bits = reached & open[source];
      words[source] |= bits;
      if (marks_rows) marks[source / WORD_BITS] |= (Word)(bits != 0) << source % WORD_BITS;
    }
  }
}

/* Inlined into step_strips(), these loops would not have enough registers. */
__attribute__((noinline)) static void push_tile(const Strip *strip, gsize tile, Word rows,
                                                gboolean marks_rows) {
  if (marks_rows)
    push_rows(strip, tile, rows, TRUE);
  else
    push_rows(strip, tile, rows, FALSE);
}

/* As decide_tile(), where no edge has a mask and no row is heavy. */
ALWAYS_INLINE void decide_light_rows(const Strip *strip, gsize tile, Word rows,
                                     const Word *candidates, gboolean chooses) {
  const guint32 *first = strip->first + tile * WORD_BITS;
  const Vertex *next = strip->next;
  const Word *reached = strip->reached;
  Word *words = strip->buffer.words + tile * WORD_BITS, *open = strip->open + tile * WORD_BITS;
  Word columns = strip->columns;
  candidates += tile * WORD_BITS;
  EACH_BIT (r, rows) {
    Word gains = all_if(!chooses);
    for (const Vertex *to = next + first[r], *end = next + first[r + 1]; to < end; to++)
      gains = chooses ? gains | reached[*to] : gains & reached[*to];
    open[r] ^= words[r] = gains & candidates[r] & columns;
  }
  strip->buffer.rows[tile] = rows_with(words, ALL_BITS);
}

/* It is out of line for the same reason as push_tile(). */
__attribute__((noinline)) static void decide_light_tile(const Strip *strip, gsize tile, Word rows,
                                                        const Word *candidates) {
  if (strip->flip)
    decide_light_rows(strip, tile, rows, candidates, TRUE);
  else
    decide_light_rows(strip, tile, rows, candidates, FALSE);
}

/* Replaces the candidates in these rows with the gains among them. */
ALWAYS_INLINE void decide_tile(const Strip *strip, gsize tile, Word rows, const Word *candidates,
                               gboolean certain, gboolean masked) {
  if (!certain && !masked && !(rows & strip->graph->heavy_rows[tile])) {
    decide_light_tile(strip, tile, rows, candidates);
    return;
  }
  /* Each strip has masks of its own, so they are seldom in the cache. */
  EACH_BIT (r, masked && !certain ? rows : 0) {
    const guint32 *first = strip->first + tile * WORD_BITS + r;
    __builtin_prefetch(strip->masks + first[0]);
    __builtin_prefetch(strip->masks + first[1]);
  }
  Word gaining = 0;
  EACH_BIT (r, rows) {
    gsize row = tile * WORD_BITS + r;
    Word bits = candidates[row] & strip->columns;
    if (!certain) bits = decide_row(strip, row, bits, masked);
    strip->buffer.words[row] = bits;
    strip->open[row] ^= bits;
    gaining |= (Word)(bits != 0) << r;
  }
  strip->buffer.rows[tile] = gaining;
}

/* What pulling costs if heavy rows go by their bundles. */
static inline gsize cost_by_columns(const Strip *strip) {
  const RowGraph *graph = strip->graph;
  if (!graph->bundles) return G_MAXSIZE;
  gsize rows = strip->tiles * WORD_BITS, bundles = graph->first_bundle[graph->heavy_count];
  return edges_in(strip->first, 0, strip->tiles) - graph->heavy_edges + rows +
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
ALWAYS_INLINE void warm_up(const Word *words, TileSpan span, gsize accesses) {
  gsize tiles = span.end - span.begin;
  if (tiles < COLD_TILES || accesses < tiles * ACCESSES_A_TILE) return;
  for (gsize row = span.begin * WORD_BITS; row < span.end * WORD_BITS;
       row += CACHE_LINE / sizeof(Word))
    __builtin_prefetch(words + row);
}

ALWAYS_INLINE TileSpan step_strip(const Backstep *backstep, gsize number, Strip *strip,
                                  guint worker, gboolean masked) {
  const Frontier *frontier = backstep->frontier;
  Word *changed = backstep->next.rows + number * strip->tiles;
  TileSpan span;
  gsize pushing = PUSH_COST * measure_frontier(backstep, number, changed, &span);
  gsize pulling =
      edges_in(strip->first, span.begin, span.end) + (span.end - span.begin) * WORD_BITS;
  gboolean pushes = pushing < pulling;
  if (strip->graph->heavy_count && cost_by_columns(strip) < MIN(pushing, pulling)) {
    extract_columns(strip, frontier->column_scratch + worker * frontier->largest.rows);
    pushes = FALSE;
  }

  if (pushes) warm_up(strip->open, span, pushing / PUSH_COST);
  if (!pushes || !strip->flip) warm_up(strip->reached, span, pushing / PUSH_COST);

  gboolean marks_rows = pushing < (gsize)(span.end - span.begin) * PUSH_COST * PUSHES_A_SCAN;
  EACH_CHANGED_TILE (tile, backstep, number) {
    if (pushes) push_tile(strip, tile, changed[tile], marks_rows);
    changed[tile] = 0;
    backstep->next.tiles[number * words_for(strip->tiles) + tile / WORD_BITS] = 0;
  }
  for (gsize tile = span.begin; tile < span.end; tile++) {
    if (!pushes) {
      decide_tile(strip, tile, rows_with(strip->open + tile * WORD_BITS, strip->columns),
                  strip->open, FALSE, masked);
      continue;
    }
    Word rows = marks_rows ? strip->buffer.rows[tile]
                           : rows_with(strip->buffer.words + tile * WORD_BITS, ALL_BITS);
    if (rows) decide_tile(strip, tile, rows, strip->buffer.words, strip->flip && !masked, masked);
  }
  return span;
}

void KERNEL(step_strips)(gpointer data, guint worker, gsize begin, gsize end) {
  const Backstep *backstep = data;
  const Frontier *frontier = backstep->frontier;
  const RowGraph *graph = backstep->graph;
  const Shape *shape = &backstep->next.shape;
  for (gsize i = begin; i < end; i++) {
    gsize number = backstep->strips[i], cell = cell_of(shape, number, 0);
    Strip strip = {
        .graph = graph,
        .first = graph->moves->to.first,
        .next = graph->moves->to.next,
        .masks = row_edges_masks(graph->moves, number),
        .reached = backstep->next.reached + cell,
        .open = backstep->open + cell,
        .flip = backstep->flip,
        .columns = backstep->next.columns[number],
        .resume = graph->resume + number * graph->heavy_count,
        .buffer = backstep->holds_back ? buffer_at(frontier->held, &backstep->next.shape, number)
                                       : buffer_at(frontier->buffers, &frontier->largest, worker),
        .tiles = shape->tiles,
    };
    backstep->next.columns[number] = 0;
    TileSpan span = strip.masks ? step_strip(backstep, number, &strip, worker, TRUE)
                                : step_strip(backstep, number, &strip, worker, FALSE);
    if (backstep->holds_back)
      frontier->held_spans[number] = span;
    else
      publish_buffer(backstep, number, strip.buffer, span);
  }
}

void KERNEL(release_strips)(gpointer data, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  const Backstep *backstep = data;
  const Frontier *frontier = backstep->frontier;
  for (gsize i = begin; i < end; i++) {
    gsize number = backstep->strips[i];
    publish_buffer(backstep, number, buffer_at(frontier->held, &backstep->next.shape, number),
                   frontier->held_spans[number]);
  }
}

void KERNEL(seed_frontier)(TileRun *run, Gain *gain) {
  const Backstep *backstep = &((Frontier *)run)->backsteps[gain->track][gain->turn];
  gboolean shared = run->pool->sharing;
  Word rows = rows_with(gain->words, ALL_BITS);
  guint grown = publish_tile(backstep, gain->strip, gain->tile, gain->words, rows, shared);
  add_to(&backstep->target->row_count, grown, shared);
}

/* Items are inboxes. */
void KERNEL(deliver_mail)(gpointer data, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  Frontier *frontier = data;
  const Mail *mail = &frontier->mail;
  gboolean shared = frontier->run.pool->sharing;
  Word tile[WORD_BITS] = {0};
  for (gsize peer = begin; peer < end; peer++)
    for (Word *at = mail->inboxes + peer * mail->box_words, *last = at + mail->sizes[peer];
         at < last; at += letter_words(((Letter *)at)->rows)) {
      Letter *letter = (Letter *)at;
      const Backstep *backstep = &frontier->backsteps[letter->track][letter->turn];
      gboolean is_whole = count_bits(letter->rows) > MOST_LISTED_ROWS;
      const Word *listed = letter->words;
      EACH_BIT (r, all_if(!is_whole) & letter->rows) tile[r] = *listed++;
      guint grown = transpose_tile(backstep, letter->strip, letter->tile,
                                   is_whole ? letter->words : tile, letter->rows, shared);
      add_to(&backstep->target->row_count, grown, shared);
    }
}
