/* Picks columns by where the team stands in them, and carries their bits from row to row. */
#pragma once

#include "solve/ranked/hand.h"

/* The team is on those of the `known` vertices that are `taken`, and on none of the others. */
typedef struct {
  Word known, taken;
} Stance;

ALWAYS_INLINE guint team_piece(const Hand *hand) {
  return hand->cursor.ranks->numbering->last;
}

/* Before the pattern is made, or after. */
ALWAYS_INLINE Stance stance_of(guint piece, const Pattern *pattern, gboolean is_after) {
  Stance stance = {0, 0};
  for (const Term *term = pattern->terms; term < pattern->terms + pattern->term_count; term++) {
    Word vertex = bit_of(term->vertex) & all_if(term->piece == piece);
    stance.known |= vertex;
    stance.taken |= vertex & all_if(is_after ? term->after : term->before);
  }
  return stance;
}

/* With TeamSets.flip, these are the columns in which the team is on a free vertex. */
ALWAYS_INLINE const Word *columns_holding(const TeamSets *team, Vertex vertex) {
  return team->subsets->holding + team_member(team, vertex) * words_for(team->subsets->count);
}

/* Sets `columns` to those of `among` that have the stance, and tells whether there are any. */
static gboolean keep_stance(const TeamSets *team, Stance stance, const Word *among, Word *columns) {
  Word any = 0, is_possible = all_if(!(stance.taken & ~team->free));
  gsize words = team->words;
  if (!(stance.known &= team->free & is_possible))
    for (gsize word = 0; word < words; word++) any |= columns[word] = among[word] & is_possible;
  EACH_BIT (vertex, stance.known) {
    const Word *holding = columns_holding(team, vertex);
    Word flip = team->flip ^ all_if(!(stance.taken & bit_of(vertex)));
    any = 0;
    for (gsize word = 0; word < words; word++)
      any |= columns[word] = among[word] & (holding[word] ^ flip);
    among = columns;
  }
  return any != 0;
}

/* The same among all columns. */
static gboolean find_stance(const TeamSets *team, Stance stance, Word *columns) {
  memset(columns, 0xff, team->words * sizeof(Word));
  columns[team->words - 1] = lowest_bits(team->count - (team->words - 1) * WORD_BITS);
  return keep_stance(team, stance, columns, columns);
}

/* Adds the columns in which the team is on any of the vertices. */
static void add_columns_on(const TeamSets *team, Word vertices, Word *columns) {
  gsize words = team->words;
  Word flip = team->flip;
  EACH_BIT (vertex, vertices & team->free) {
    const Word *holding = columns_holding(team, vertex);
    for (gsize word = 0; word < words; word++) columns[word] |= holding[word] ^ flip;
  }
}

/* Whether it is faster to take these columns one by one. */
ALWAYS_INLINE gboolean are_few(const Hand *hand, const Word *columns, gsize most) {
  gsize count = 0;
  EACH_ROW_WORD (word)
    if ((count += count_bits(columns[word])) > most) return FALSE;
  return TRUE;
}

/* Two sets that have one stance are ranked by their other members alone. So a move keeps the order
 * of the sets that it fits: the k-th column of `from` becomes the k-th column of `to`. This
 * replaces `to` with the images of those columns of `from` that are in `bits`. */
static void carry(const Word *bits, const Word *from, gsize from_words, Word *to, gsize to_words) {
  Columns packed;
  Word *end = packed, held = 0;
  for (gsize word = 0, used = 0; word < from_words; word++) {
    Word part = bits_extract(bits[word], from[word]), spilt = part >> 1 >> (WORD_BITS - 1 - used);
    *end = held |= part << used;
    used += count_bits(from[word]);
    end += used / WORD_BITS;
    held = used < WORD_BITS ? held : spilt;
    used %= WORD_BITS;
  }
  end[0] = held;
  end[1] = 0;
  for (gsize word = 0, at = 0; word < to_words; word++) {
    const Word *pair = packed + at / WORD_BITS;
    Word part = pair[0] >> at % WORD_BITS | pair[1] << 1 << (~at % WORD_BITS);
    at += count_bits(to[word]);
    to[word] = bits_deposit(part, to[word]);
  }
}
