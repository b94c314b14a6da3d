/* A board without a column piece may have a column team: the last digit. A row is then a run, and
 * its columns are the team's sets, in the order of their ranks. */
#pragma once

#include "solve/ranked/ranks.h"

/* Taking one member out of the sets that hold it keeps their order. A link does that for the
 * `larger` bits of one word, which become the `smaller` bits of one word. */
typedef struct SetLink {
  guint32 larger_word, smaller_word; /* the last link of a member has G_MAXUINT32 */
  Word larger, smaller;
} SetLink;

/* What the columns of one row stand for. */
typedef struct {
  const Subsets *subsets;
  guint32 count, words; /* unlike a gsize, these cannot alias the words of a row */
  Word free;            /* the vertices among which the team is ranked */
  Word flip;            /* all bits if the members are holes, and else none */
} TeamSets;

static inline TeamSets team_sets_of(const Ranks *ranks, Word free) {
  const Numbering *numbering = ranks->numbering;
  const Digit *digit = &ranks->digits[numbering->last];
  return (TeamSets){&numbering->subsets[digit->members], (guint32)digit->radix,
                    ranks->team_width / WORD_BITS, free & numbering->board->vertices[0],
                    all_if(digit->flip != 0)};
}

/* Which member a free vertex is. */
static inline guint team_member(const TeamSets *team, Vertex vertex) {
  return count_bits(team->free & (bit_of(vertex) - 1));
}

/* Fills in the rest of the Subsets, if there is a column team. */
gboolean team_prepare(Numbering *numbering, Region *memory, GError **error);
gsize team_scratch_bytes(const Numbering *numbering);
