/* Numbers the rows of one material by arithmetic. Each piece but the column piece is a digit, which
 * is the rank of its set of vertices in the combinatorial number system:
 *
 *   the set v1 < v2 < v3   has the rank   C(v1, 1) + C(v2, 2) + C(v3, 3)
 *
 * On a crowded board, a piece is ranked among the vertices that earlier pieces leave free, and by
 * its holes if those are fewer than its copies. With a group, the first digit, the lead's, counts
 * orbits: a position is stored as its image under an element that takes the lead to its
 * representative. If several elements do, it is stored as each of those images, its twins.
 * The rows that differ only in the last digit are a run. */
#pragma once

#include "base/subsets.h"
#include "group/board_group.h"

#define MOST_TEAM_WORDS ((gsize)2048)
#define MOST_MEMBERS 32 /* a rank of more would not fit */

/* An entry of `by_rank`:   | the orbit's number | has twins | the element |
 *                              27 bits           1 bit       4 bits        */
#define ORBIT_TWINS MOST_BOARD_SYMMETRIES
#define ORBIT_SHIFT 5

typedef struct {
  guint32 *by_rank; /* NULL until they are listed */
  Word *representatives;
  guint8 *sizes;
} Orbits;

typedef struct {
  guint members;    /* the copies or the holes */
  Word flip;        /* 0, or for holes all the bits that there is room for in a word */
  FieldSet among;   /* it is ranked among the vertices that these leave free */
  FieldSet affects; /* the digits that change when the piece moves */
  gsize stride;
  double radix;
} Digit;

typedef struct {
  gsize count;
  Word *by_rank;

  /* Only for a column team. */
  Word *holding;                    /* [member]: the ranks of the sets that hold it, as bits */
  gsize linked;                     /* how many of the sets have links */
  struct SetLink *links[WORD_BITS]; /* by member */
} Subsets;

/* What the ranks of all materials share. */
typedef struct {
  const Board *board;
  const BoardGroup *group; /* or NULL */
  guint count;
  guint8 order[MOST_BOARD_PIECES]; /* the pieces that are digits, the most significant first */
  FieldSet pieces;
  guint last;        /* of them, or the column piece, whose set is empty, if there are none */
  gboolean has_team; /* the last piece is a column team: see team/sets.h */
  gsize *binomials;  /* [k][v] is C(v, k), for v below binomial_span() */
  Subsets subsets[MOST_MEMBERS +
                  1]; /* by their size: those that the last digit needs, if they are few */
  Orbits *orbits;     /* by the lead's copies */
} Numbering;

typedef struct {
  const Numbering *numbering;
  double rows;
  gsize team_width; /* with a column team, a run is padded to this many rows; and else it is 0 */
  Orbits *orbits;   /* NULL without a group */
  FieldSet simple;  /* the digits that are just the rank of the piece's set, and affect no other */
  gboolean lists_last; /* Numbering.subsets has the sets of the last digit */
  Digit digits[];      /* by piece */
} Ranks;

/* `group` may be NULL, and the column team NO_PIECE. */
gboolean numbering_init(Numbering *numbering, const Board *board, const BoardGroup *group, int team,
                        Region *memory, GError **error);
Ranks *ranks_new(Numbering *numbering, const Material *material, Region *memory, GError **error);

/* The rows that the kernels see. With a column team, each is a run. */
static inline gsize ranks_count_rows(const Ranks *ranks) {
  return (gsize)ranks->rows / MAX(ranks->team_width, 1);
}

/* What ranks_prepare() takes. Ranks with the same `orbits` share it. */
double ranks_orbit_bytes(const Ranks *ranks);
/* Call these before any row is found, once all the ranks have been made. */
gboolean numbering_prepare(Numbering *numbering, Region *memory, GError **error);
gboolean ranks_prepare(const Ranks *ranks, Region *memory, GError **error);

/* In what follows, `sets` is [piece][word], and `words` is Board.words, as a constant if may be. */

ALWAYS_INLINE Word word_of_pieces(const Word *sets, FieldSet pieces, gsize words, gsize word) {
  Word all = 0;
  EACH_BIT (piece, pieces) all |= sets[piece * words + word];
  return all;
}

ALWAYS_INLINE gsize binomial_span(gsize words) {
  return words * WORD_BITS + 2;
}

ALWAYS_INLINE gsize rank_of_word(const gsize *binomials, Word members) {
  gsize rank = 0;
  EACH_BIT (bit, members) rank += (binomials += binomial_span(1))[bit];
  return rank;
}

ALWAYS_INLINE gsize rank_of_set(const Ranks *ranks, guint piece, const Word *sets, gsize words) {
  const Digit *digit = &ranks->digits[piece];
  const gsize *binomials = ranks->numbering->binomials;
  if (words == 1) {
    Word members = sets[piece];
    if (digit->among) members = bits_extract(members, ~word_of_pieces(sets, digit->among, 1, 0));
    return rank_of_word(binomials, members ^ digit->flip);
  }
  gsize rank = 0;
  for (gsize word = 0; word < words; word++)
    EACH_BIT (bit,
              sets[piece * words + word] ^ (digit->flip & ranks->numbering->board->vertices[word]))
      rank += (binomials += binomial_span(words))[word * WORD_BITS + bit];
  return rank;
}

/* Where a row is stored. */
typedef struct {
  gsize row;
  guint element; /* that takes its vertices there */
  gboolean has_twins;
} Spot;

/* The row of the image under an element that takes the lead to the representative of `orbit`. Only
 * the first `count` digits are added up. */
ALWAYS_INLINE gsize row_of_image(const Ranks *ranks, const Word *sets, gsize orbit, guint element,
                                 guint count) {
  const Numbering *numbering = ranks->numbering;
  gsize row = orbit * ranks->digits[numbering->order[0]].stride;
  Word images[MOST_BOARD_PIECES];
  for (guint i = 1; i < count; i++) {
    guint piece = numbering->order[i];
    if (i == 1) images[numbering->order[0]] = ranks->orbits->representatives[orbit];
    images[piece] = board_group_map(numbering->group, element, sets[piece]);
    row += rank_of_set(ranks, piece, images, 1) * ranks->digits[piece].stride;
  }
  return row;
}

ALWAYS_INLINE Spot find_by_digits(const Ranks *ranks, const Word *sets, gsize words, guint count) {
  const Numbering *numbering = ranks->numbering;
  Spot spot = {0, 0, FALSE};
  if (words == 1 && ranks->orbits) {
    guint32 entry = ranks->orbits->by_rank[rank_of_set(ranks, numbering->order[0], sets, 1)];
    spot.element = entry % ORBIT_TWINS;
    return (Spot){row_of_image(ranks, sets, entry >> ORBIT_SHIFT, spot.element, count),
                  spot.element, (entry & ORBIT_TWINS) != 0};
  }
  for (const guint8 *piece = numbering->order; piece < numbering->order + count; piece++)
    spot.row += rank_of_set(ranks, *piece, sets, words) * ranks->digits[*piece].stride;
  return spot;
}

ALWAYS_INLINE Spot ranks_find(const Ranks *ranks, const Word *sets, gsize words) {
  return find_by_digits(ranks, sets, words, ranks->numbering->count);
}

/* The first row of its run. If there are orbits, the last digit must not be the lead's. */
ALWAYS_INLINE Spot ranks_find_run(const Ranks *ranks, const Word *sets, gsize words) {
  return find_by_digits(ranks, sets, words, MAX(ranks->numbering->count, 1) - 1);
}

/* A row, and where its pieces stand. To make one, set `ranks`, and zero the rest and the sets. */
typedef struct {
  const Ranks *ranks;
  gsize row;
  gsize run, run_length; /* its first row; and 0 until the cursor is set */
  Word free;             /* the vertices among which the last piece is ranked */
  gsize digits[MOST_BOARD_PIECES];
  guint16 members[MOST_BOARD_PIECES][MOST_MEMBERS];
} Cursor;

/* It searches from the members of the row before, which are seldom far off. */
ALWAYS_INLINE void cursor_unrank(Cursor *cursor, guint piece, Word *sets, gsize words) {
  const Numbering *numbering = cursor->ranks->numbering;
  const Digit *digit = &cursor->ranks->digits[piece];
  Word *set = sets + piece * words, members = 0;
  gsize rest = cursor->digits[piece];
  for (gsize word = 0; words > 1 && word < words; word++)
    set[word] = digit->flip & numbering->board->vertices[word];
  for (guint k = digit->members; k > 0; k--) {
    const gsize *binomials = numbering->binomials + k * binomial_span(words);
    gsize member = k == 1 ? rest : cursor->members[piece][k - 1];
    while (k > 1 && binomials[member] > rest) member--;
    while (k > 1 && binomials[member + 1] <= rest) member++;
    rest -= binomials[cursor->members[piece][k - 1] = member];
    if (words == 1)
      members |= bit_of(member);
    else
      set[member / WORD_BITS] ^= bit_of(member);
  }
  if (words > 1) return;
  members ^= digit->flip;
  *set = digit->among ? bits_deposit(members, ~word_of_pieces(sets, digit->among, 1, 0)) : members;
}

ALWAYS_INLINE void cursor_place(Cursor *cursor, guint piece, Word *sets, gsize words) {
  const Ranks *ranks = cursor->ranks;
  if (words == 1 && ranks->orbits && piece == ranks->numbering->order[0])
    sets[piece] = ranks->orbits->representatives[cursor->digits[piece]];
  else
    cursor_unrank(cursor, piece, sets, words);
}

ALWAYS_INLINE void cursor_enter_run(Cursor *cursor, gsize row, Word *sets, gsize words) {
  const Ranks *ranks = cursor->ranks;
  const Numbering *numbering = ranks->numbering;
  FieldSet moved = cursor->run_length ? 0 : numbering->pieces;
  gsize rest = row;
  for (guint i = 0; i + 1 < numbering->count; i++) {
    guint piece = numbering->order[i];
    gsize stride = ranks->digits[piece].stride, *digit = &cursor->digits[piece];
    if (rest - *digit * stride >= stride) {
      *digit = rest / stride;
      moved |= ranks->digits[piece].affects;
    }
    rest -= *digit * stride;
    if (has_field(moved, piece)) cursor_place(cursor, piece, sets, words);
  }
  cursor->run = row - rest;
  cursor->run_length = (gsize)ranks->digits[numbering->last].radix;
  cursor->free = ~word_of_pieces(sets, ranks->digits[numbering->last].among, words, 0);
}

/* The row must be in the cursor's run. */
ALWAYS_INLINE void cursor_seek(Cursor *cursor, gsize row, Word *sets, gsize words) {
  const Ranks *ranks = cursor->ranks;
  guint last = ranks->numbering->last;
  const Digit *digit = &ranks->digits[last];
  guint16 *members = cursor->members[last];
  gsize lowest = members[0] + row - cursor->run - cursor->digits[last];
  cursor->row = row;
  cursor->digits[last] = row - cursor->run;
  if (words > 1 && lowest < members[1]) { /* the other members stay */
    sets[last * words + members[0] / WORD_BITS] ^= bit_of(members[0]);
    sets[last * words + lowest / WORD_BITS] ^= bit_of(members[0] = lowest);
  } else if (words == 1 && ranks->lists_last)
    sets[last] = bits_deposit(ranks->numbering->subsets[digit->members].by_rank[row - cursor->run] ^
                                  digit->flip,
                              cursor->free);
  else
    cursor_place(cursor, last, sets, words);
}

/* Where the row is that `sets` now shows, in which only the `changed` pieces differ from the
 * cursor's. */
ALWAYS_INLINE Spot cursor_find(const Cursor *cursor, const Ranks *ranks, FieldSet changed,
                               const Word *sets, gsize words) {
  guint lead = ranks->numbering->order[0];
  gboolean has_orbits = words == 1 && ranks->orbits;
  if (has_orbits && has_field(changed, lead)) return ranks_find(ranks, sets, words);
  FieldSet affected = 0;
  EACH_BIT (piece, changed) affected |= ranks->digits[piece].affects;
  gsize row = cursor->row;
  if (ranks != cursor->ranks) {
    row = has_orbits ? cursor->digits[lead] * ranks->digits[lead].stride : 0;
    affected = ranks->numbering->pieces & ~((FieldSet)has_orbits << lead);
  }
  EACH_BIT (piece, affected)
    row += (rank_of_set(ranks, piece, sets, words) -
            (ranks == cursor->ranks ? cursor->digits[piece] : 0)) *
           ranks->digits[piece].stride;
  return (Spot){row, 0, FALSE};
}
