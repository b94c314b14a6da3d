/* The team's own moves within a row. They are many, so they share their work: a move takes one
 * member out of a set and puts another in, and each half is done once for each member. In between,
 * the sets have one member less, and so are few. */
#pragma once

#include "solve/ranked/team/columns.h"

typedef struct {
  const Word *to;   /* the columns that the moves are to reach */
  TeamSets smaller; /* what the bits between the two halves stand for */
  /* By member, in Hand.scratch: the sets of `to` with the member taken out, and the sets that reach
   * `to` once it is put in. */
  Word *without, *lacking;
  Word has_without, has_lacking; /* the members for which those are filled */
} Shifts;

ALWAYS_INLINE gboolean is_shift(const Hand *hand, const Route *route, const Pattern *pattern) {
  return pattern->changed == bit_of(team_piece(hand)) && pattern->change_count == 2 &&
         !pattern->guard && route->other->ranks == hand->cursor.ranks;
}

static Shifts shifts_into(const Hand *hand, const Word *to) {
  const Numbering *numbering = hand->cursor.ranks->numbering;
  gsize members = MAX(hand->team.subsets - numbering->subsets, 1) - 1;
  Shifts shifts = {to, hand->team, .without = hand->scratch};
  shifts.smaller.subsets = &numbering->subsets[members];
  shifts.smaller.count =
      numbering->binomials[members * binomial_span(1) + count_bits(hand->team.free)];
  shifts.smaller.words = words_for(shifts.smaller.count);
  shifts.lacking = shifts.without + hand->board->n * words_for(shifts.smaller.subsets->count);
  return shifts;
}

/* The member's part of the table. Unless it is among `has` already, it is added and emptied. */
ALWAYS_INLINE Word *shift_bits(const Shifts *shifts, Word *table, guint member, Word *has) {
  Word *bits = table + member * words_for(shifts->smaller.subsets->count);
  if (!has_bit(has, member)) memset(bits, 0, shifts->smaller.words * sizeof(Word));
  set_bit(has, member);
  return bits;
}

#define EACH_SET_LINK(link, member)                                                                \
  for (const SetLink *link = hand->team.subsets->links[member];                                    \
       link->larger_word < hand->team.words; link++)

static void add_shift(const Hand *hand, Shifts *shifts, const Pattern *pattern) {
  const TeamSets *team = &hand->team;
  Stance stance = stance_of(team_piece(hand), pattern, FALSE);
  /* A hole moves the other way. */
  Vertex left = pattern->terms[team->flip != 0].vertex,
         entered = pattern->terms[!team->flip].vertex;
  Word ends = bit_of(left) | bit_of(entered);
  if ((stance.taken | ends) & ~team->free || team->subsets == shifts->smaller.subsets) return;

  guint member = team_member(team, entered);
  gboolean is_new = !has_bit(&shifts->has_without, member);
  Word *without = shift_bits(shifts, shifts->without, member, &shifts->has_without);
  if (is_new)
    EACH_SET_LINK (link, member)
      without[link->smaller_word] |=
          bits_deposit(bits_extract(shifts->to[link->larger_word], link->larger), link->smaller);

  Columns fitting;
  if ((stance.known &= team->free & ~ends)) {
    keep_stance(&shifts->smaller, stance, without, fitting);
    without = fitting;
  }
  Word *lacking =
      shift_bits(shifts, shifts->lacking, team_member(team, left), &shifts->has_lacking);
  for (gsize word = 0; word < shifts->smaller.words; word++) lacking[word] |= without[word];
}

/* Sets `from` to the columns from which one of the added moves reaches `to`, and some padding. */
static void find_shift_sources(const Hand *hand, Shifts *shifts, Word *from) {
  EACH_ROW_WORD (word) from[word] = 0;
  EACH_BIT (member, shifts->has_lacking) {
    const Word *lacking = shift_bits(shifts, shifts->lacking, member, &shifts->has_lacking);
    EACH_SET_LINK (link, member)
      from[link->larger_word] |=
          bits_deposit(bits_extract(lacking[link->smaller_word], link->smaller), link->larger);
  }
}
