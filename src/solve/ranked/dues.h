/* Reads the depths of earlier slices. */
#pragma once

#include "solve/ranked/hand.h"

/* Whether depths_above() serves, which takes a word of a column team's row at a time. */
ALWAYS_INLINE gboolean has_byte_depths(const Hand *hand) {
  return HAS_TEAM && !hand->own->depths[hand->task->goal][1] && hand->task->depth <= G_MAXUINT8;
}

/* Which positions of that word of a table have a greater depth. */
ALWAYS_INLINE Word depths_above(const Hand *hand, gsize word, guint8 depth) {
  const guint8 *bytes = hand->own->depths[hand->task->goal][0] + word * WORD_BITS;
  Word above = 0;
#ifdef __AVX2__
  typedef guint8 Bytes __attribute__((vector_size(32), aligned(1), may_alias));
  for (gsize at = 0; at < WORD_BITS; at += sizeof(Bytes))
    above |= (Word)(guint32)_mm256_movemask_epi8((__m256i)(*(const Bytes *)(bytes + at) > depth))
             << at;
#else
  for (gsize at = 0; at < WORD_BITS; at++) above |= (Word)(bytes[at] > depth) << at;
#endif
  return above;
}

/* When the exits of the row in hand win it: the first of them for a chooser, and else the last. */
typedef struct {
  const Word *wanted;
  Columns has_due;
  guint32 plies[MOST_ROW_WORDS * WORD_BITS]; /* by column */
} Dues;

ALWAYS_INLINE void note_due(const Hand *hand, const MaterialTables *other, Spot spot, gsize from,
                            gsize to, Dues *dues) {
  guint goal = hand->task->goal;
  to = stored_column(hand, other, spot, to);
  if (!(row_word(hand, other->won[goal], spot.row, to / WORD_BITS) & bit_of(to))) return;
  guint32 due = depth_at(other->depths[goal], position_at(hand, spot.row, to)) + 1;
  if (!has_bit(dues->has_due, from) || (due < dues->plies[from]) == hand->chooses)
    dues->plies[from] = due;
  set_bit(dues->has_due, from);
}

ALWAYS_INLINE void note_dues(const Hand *hand, const MaterialTables *other, RowMove move,
                             Dues *dues) {
  Columns columns;
  EACH_ROW_WORD (word) columns[word] = move.columns[word] & dues->wanted[word];
  EACH_COLUMN (column, columns)
    note_due(hand, other, move.spot, column, move.from == PURSUIT_NO_VERTEX ? column : move.to,
             dues);
}
