/* Moves gains from a buffer to the attractor of the turn before. */
#pragma once

#include "solve/tile/frontier/frontier.h"
#include "solve/tile/kernels/transpose.h"

/* Up to here, setting single bits beats a transposition. */
#define FEW_BITS 12

ALWAYS_INLINE void mark_tile(const Backstep *backstep, gsize strip, gsize tile, Word rows,
                             Word columns, gboolean shared) {
  const Attractor *attractor = backstep->target;
  attractor->rows[strip * attractor->shape.tiles + tile] |= rows;
  add_bits(&attractor->tiles[strip * words_for(attractor->shape.tiles) + tile / WORD_BITS],
           bit_of(tile), shared);
  add_bits(&attractor->strips[strip / WORD_BITS], bit_of(strip), shared);
  add_bits(&attractor->columns[strip], columns, shared);
}

ALWAYS_INLINE gboolean has_few_bits(const Word *words, Word rows) {
  if (count_bits(rows) > FEW_BITS) return FALSE;
  guint bits = 0;
  EACH_BIT (r, rows) bits += count_bits(words[r]);
  return bits <= FEW_BITS;
}

/* These return the columns in which there were bits. */
ALWAYS_INLINE Word clear_tile(Word *words) {
  Vector any = {0};
  UNROLLED
  for (Vector *vector = (Vector *)words; vector < (Vector *)(words + WORD_BITS); vector++) {
    any |= *vector;
    *vector = (Vector){0};
  }
  return vector_union(&any);
}

ALWAYS_INLINE Word move_rows(Word *words, Word rows, Word *to, gboolean transposes) {
  Word columns = 0;
  EACH_BIT (r, rows) {
    EACH_BIT (column, all_if(transposes) & words[r]) to[column] |= bit_of(r);
    if (!transposes) to[r] |= words[r];
    columns |= words[r];
    words[r] = 0;
  }
  return columns;
}

/* These clear the words, and return how many of this peer's attractor's rows grew. Here the strip
 * and the tile are the attractor's. */
ALWAYS_INLINE guint transpose_tile(const Backstep *backstep, gsize strip, gsize tile, Word *words,
                                   Word rows, gboolean shared) {
  Word *to = backstep->target->reached + cell_of(&backstep->target->shape, strip, tile), columns;
  if (has_few_bits(words, rows)) {
    columns = move_rows(words, rows, to, TRUE);
  } else {
    transpose_onto(words, to);
    columns = clear_tile(words);
  }
  mark_tile(backstep, strip, tile, columns, rows, shared);
  return count_bits(columns);
}

/* The strip is one of all. */
__attribute__((noinline)) static guint post_tile(const Backstep *backstep, gsize strip, gsize tile,
                                                 Word *words, Word rows, gboolean shared) {
  Deal deal = backstep->frontier->run.layout.deal;
  guint32 own = deal_own(deal, strip), holder = deal_holder(deal, strip);
  if (holder == deal.self) return transpose_tile(backstep, own, tile, words, rows, shared);
  Letter *letter = mail_reserve(&backstep->frontier->mail, holder, rows, shared);
  *letter = (Letter){own, backstep->turn, backstep->track, tile, rows};
  Word *to = letter->words;
  if (count_bits(rows) > MOST_LISTED_ROWS) {
    memcpy(to, words, WORD_BITS * sizeof(Word));
    clear_tile(words);
    return 0;
  }
  EACH_BIT (r, rows) *to++ = words[r], words[r] = 0;
  return 0;
}

ALWAYS_INLINE guint publish_tile(const Backstep *backstep, gsize strip, gsize tile, Word *words,
                                 Word rows, gboolean shared) {
  TileRun *run = &backstep->frontier->run;
  run_note(run, &(Gain){backstep->track, backstep->turn, strip, tile, words, rows}, shared);
  if (!backstep->transposes) {
    Word *to = backstep->target->reached + cell_of(&backstep->target->shape, strip, tile);
    mark_tile(backstep, strip, tile, rows, move_rows(words, rows, to, FALSE), shared);
    return count_bits(rows);
  }
  /* Within its layer, the tile changes places with the strip. */
  gsize layer = tile < backstep->layer_tiles ? 0 : (guint32)tile / backstep->layer_tiles;
  gsize new_strip = tile - layer * backstep->layer_tiles,
        new_tile = layer * backstep->next.shape.all_strips + layout_strip(&run->layout, strip);
  return run->peers ? post_tile(backstep, new_strip, new_tile, words, rows, shared)
                    : transpose_tile(backstep, new_strip, new_tile, words, rows, shared);
}

ALWAYS_INLINE void publish_buffer(const Backstep *backstep, gsize strip, GainBuffer buffer,
                                  TileSpan span) {
  gboolean shared = backstep->frontier->run.pool->sharing;
  gsize grown = 0;
  for (gsize tile = span.begin; tile < span.end; tile++) {
    Word rows = buffer.rows[tile];
    if (!rows) continue;
    buffer.rows[tile] = 0;
    grown += publish_tile(backstep, strip, tile, buffer.words + tile * WORD_BITS, rows, shared);
  }
  add_to(&backstep->target->row_count, grown, shared);
}
