/* Moves a pair's gains from a sheet to the front of the turn before. */
#pragma once

#include "solve/tile/kernels/transpose.h"

/* Up to here, setting single bits beats a transposition. */
#define FEW_BITS 12

ALWAYS_INLINE void mark_tile(const PairStep *step, gsize strip, gsize tile, Word rows, Word columns,
                             gboolean shared) {
  const Pair *pair = step->pair;
  const Front *front = step->target;
  front->rows[strip * pair->run.geometry.strips + tile] |= rows;
  add_bits(&front->tiles[strip * pair->tile_words + tile / WORD_BITS], bit_of(tile), shared);
  add_bits(&front->strips[strip / WORD_BITS], bit_of(strip), shared);
  add_bits(&front->columns[strip], columns, shared);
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

/* Clears the words, and returns how many of the front's rows grew. */
ALWAYS_INLINE guint publish_tile(const PairStep *step, gsize strip, gsize tile, Word *words,
                                 Word rows, gboolean shared) {
  Run *run = &step->pair->run;
  run_note(run, &(Gain){step->track, step->turn, strip, tile, words, rows}, shared);
  if (!step->transposes) {
    Word *to = step->target->reached + cell_of(run, strip, tile);
    mark_tile(step, strip, tile, rows, move_rows(words, rows, to, FALSE), shared);
    return count_bits(rows);
  }
  Word *to = step->target->reached + cell_of(run, tile, strip), columns;
  if (has_few_bits(words, rows)) {
    columns = move_rows(words, rows, to, TRUE);
  } else {
    transpose_onto(words, to);
    columns = clear_tile(words);
  }
  mark_tile(step, tile, strip, columns, rows, shared);
  return count_bits(columns);
}

ALWAYS_INLINE void publish_sheet(const PairStep *step, gsize strip, Sheet sheet, Span span) {
  gboolean shared = step->pair->run.pool.sharing;
  gsize grown = 0;
  for (gsize tile = span.begin; tile < span.end; tile++) {
    Word rows = sheet.rows[tile];
    if (!rows) continue;
    sheet.rows[tile] = 0;
    grown += publish_tile(step, strip, tile, sheet.words + tile * WORD_BITS, rows, shared);
  }
  add_to(&step->target->row_count, grown, shared);
}
