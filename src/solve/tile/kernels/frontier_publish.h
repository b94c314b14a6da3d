/* Moves gains from a buffer to the attractor of the turn before. */
#pragma once

#include "solve/tile/frontier/frontier.h"
#include "solve/tile/kernels/transpose.h"

/* Up to here, setting single bits beats a transposition. */
#define FEW_BITS 12

ALWAYS_INLINE void mark_tile(const Stage *stage, gsize strip, gsize tile, Word rows, Word columns,
                             gboolean shared) {
  const Attractor *attractor = stage->target;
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

/* Clears the words, and returns how many of the attractor's rows grew. */
ALWAYS_INLINE guint publish_tile(const Stage *stage, gsize strip, gsize tile, Word *words,
                                 Word rows, gboolean shared) {
  TileRun *run = &stage->frontier->run;
  run_note(run, &(Gain){stage->track, stage->turn, strip, tile, words, rows}, shared);
  if (!stage->transposes) {
    Word *to = stage->target->reached + cell_of(&stage->target->shape, strip, tile);
    mark_tile(stage, strip, tile, rows, move_rows(words, rows, to, FALSE), shared);
    return count_bits(rows);
  }
  /* Within its layer, the tile changes places with the strip. */
  gsize layer = tile < stage->layer_tiles ? 0 : (guint32)tile / stage->layer_tiles;
  gsize new_strip = tile - layer * stage->layer_tiles,
        new_tile = layer * stage->next.shape.strips + strip;
  Word *to = stage->target->reached + cell_of(&stage->target->shape, new_strip, new_tile), columns;
  if (has_few_bits(words, rows)) {
    columns = move_rows(words, rows, to, TRUE);
  } else {
    transpose_onto(words, to);
    columns = clear_tile(words);
  }
  mark_tile(stage, new_strip, new_tile, columns, rows, shared);
  return count_bits(columns);
}

ALWAYS_INLINE void publish_buffer(const Stage *stage, gsize strip, GainBuffer buffer,
                                  TileSpan span) {
  gboolean shared = stage->frontier->run.pool->sharing;
  gsize grown = 0;
  for (gsize tile = span.begin; tile < span.end; tile++) {
    Word rows = buffer.rows[tile];
    if (!rows) continue;
    buffer.rows[tile] = 0;
    grown += publish_tile(stage, strip, tile, buffer.words + tile * WORD_BITS, rows, shared);
  }
  add_to(&stage->target->row_count, grown, shared);
}
