/* The row in hand, and sets of its columns. The kernels are compiled for several shapes of board:
 * BOARD_WORDS, HAS_COLUMN and HAS_TEAM say which, and without them any shape is served. */
#pragma once

#include "solve/ranked/tasks.h"

/* What the static analyser cannot see, and is too costly to assert here. */
#ifdef __clang_analyzer__
#define ANALYSER_ASSUME(fact) g_assert(fact)
#else
#define ANALYSER_ASSUME(fact)
#endif

/* The static analyser would let the shape change between two loops, so it is given one. */
#if defined(__clang_analyzer__) && !defined(BOARD_WORDS)
#define BOARD_WORDS 2
#define HAS_COLUMN 1
#endif

#ifndef HAS_TEAM
#define HAS_TEAM 0
#endif

#ifdef BOARD_WORDS
#define WORDS ((gsize)BOARD_WORDS)
#define MOST_WORDS BOARD_WORDS
#define LANE_WORDS BOARD_WORDS
#else
#define WORDS (hand->words)
#define HAS_COLUMN (hand->has_column)
#define MOST_WORDS MOST_BOARD_WORDS
#define LANE_WORDS 1
#endif

/* These all need a `hand`. Without a column piece or a column team, a row has only column 0. */
#define HAS_WIDE_ROWS (HAS_COLUMN || HAS_TEAM)
#define ROW_WORDS (HAS_TEAM ? (gsize)hand->team.words : HAS_COLUMN ? WORDS : 1)
#define ROW_WEIGHT (HAS_TEAM ? ROW_WORDS : 1) /* in MaterialTables.fresh_rows */
#define UNIT_SHIFT (HAS_TEAM ? 0 : unit_shift(HAS_COLUMN, WORDS))
#define EACH_ROW_WORD(word) for (gsize word = 0; word < ROW_WORDS; word++)
#define EACH_COLUMN(column, set) EACH_MEMBER (column, set, ROW_WORDS)

/* A cache line more keeps these from competing for one set of the cache. */
#define MOST_ROW_WORDS (HAS_TEAM ? MOST_TEAM_WORDS + CACHE_LINE / sizeof(Word) : MOST_WORDS)
typedef Word Columns[MOST_ROW_WORDS];

/* As much of a row as one instruction takes. */
typedef Word Lane
    __attribute__((vector_size(LANE_WORDS * sizeof(Word)), aligned(sizeof(Word)), may_alias));
#define EACH_LANE(word) for (gsize word = 0; word < ROW_WORDS; word += LANE_WORDS)
#define LANE(words) (*(Lane *)(words))

/* See joint.h. */
typedef struct {
  gsize group; /* 1 + the first row of those that these serve, or 0 */
  gsize count; /* over MOST_SHARED_MOVES if they did not fit */
  guint others;
  gboolean minds_column;
  Word blocked[MOST_WORDS]; /* to the lowest copy */
  Word reached[MOST_WORDS]; /* by the others */
  Word near[MOST_WORDS];    /* from these, the lowest copy might rest, or make another rest */
  Word known[MOST_WORDS];   /* in Hand.scratch */
} SharedMoves;

typedef struct {
  const RankedTask *task;
  const Board *board;
  MaterialTables *own;
  const Material *material; /* whose position `sets` shows */
  gsize words;
  gboolean has_column;
  gboolean chooses; /* the player to move is the one whose goal it is */
  GError *error;

  Cursor cursor;
  gsize team_row;
  TeamSets team;
  char *notes; /* see landing.h */
  Word *scratch;
  gboolean knows_stuck;
  SharedMoves shared;
  gsize latest_group;                        /* as in `shared` */
  Word sets[MOST_BOARD_PIECES * MOST_WORDS]; /* [piece][word]; the column piece's is empty */
  Columns legal, stuck;                      /* only while seeding */
} Hand;

ALWAYS_INLINE gsize row_in_hand(const Hand *hand) {
  return HAS_TEAM ? hand->team_row : hand->cursor.row;
}

ALWAYS_INLINE gboolean any_column(const Hand *hand G_GNUC_UNUSED, const Word *set) {
  Word any = 0;
  EACH_ROW_WORD (word) any |= set[word];
  return any != 0;
}

ALWAYS_INLINE void copy_columns(const Hand *hand G_GNUC_UNUSED, Word *to, const Word *from) {
  EACH_ROW_WORD (word) to[word] = from[word];
}

ALWAYS_INLINE Word row_word(const Hand *hand G_GNUC_UNUSED, const Word *table, gsize row,
                            gsize word) {
  return HAS_WIDE_ROWS ? table[row * ROW_WORDS + word] : (Word)has_bit(table, row);
}

ALWAYS_INLINE void row_flip(const Hand *hand G_GNUC_UNUSED, Word *table, gsize row,
                            const Word *columns) {
  if (!HAS_WIDE_ROWS) table[row / WORD_BITS] ^= columns[0] << row % WORD_BITS;
  for (gsize word = 0; HAS_WIDE_ROWS && word < ROW_WORDS; word++)
    table[row * ROW_WORDS + word] ^= columns[word];
}

ALWAYS_INLINE gsize position_at(const Hand *hand, gsize row, gsize column) {
  if (HAS_TEAM) return row * ROW_WORDS * WORD_BITS + column;
  return HAS_COLUMN ? row * hand->board->n + column : row;
}

ALWAYS_INLINE Word aim_word(const Hand *hand, Aim aim, gsize row, gsize word) {
  Word bits = aim.table ? row_word(hand, aim.table, row, word) ^ aim.flip : ALL_BITS;
  return aim.legal ? bits & row_word(hand, aim.legal, row, word) : bits;
}

ALWAYS_INLINE Lane aim_lane(const Hand *hand, Aim aim, gsize row, gsize word) {
  if (LANE_WORDS == 1) return (Lane){aim_word(hand, aim, row, word)};
  Lane bits = ~(Lane){0};
  if (aim.table) bits = LANE(aim.table + row * WORDS + word) ^ aim.flip;
  if (aim.legal) bits &= LANE(aim.legal + row * WORDS + word);
  return bits;
}

/* A move from the row in hand, or back from it. */
typedef struct {
  Spot spot;
  const Word *columns; /* before the move */
  Vertex from, to;     /* as in a Pattern */
} RowMove;

ALWAYS_INLINE const BoardGroup *group_of(const Hand *hand) {
  return hand->cursor.ranks->numbering->group;
}

/* The column that stands for this one where the row is stored. A piece that is off has no image. */
ALWAYS_INLINE gsize stored_column(const Hand *hand, const MaterialTables *other, Spot spot,
                                  gsize column) {
  return WORDS == 1 && HAS_COLUMN && spot.element &&
                 material_count(hand->board, other->material, hand->board->column)
             ? group_of(hand)->images[spot.element][column]
             : column;
}

ALWAYS_INLINE Word map_columns(const Hand *hand, const MaterialTables *other, guint element,
                               Word columns) {
  return WORDS == 1 && HAS_COLUMN && element &&
                 material_count(hand->board, other->material, hand->board->column)
             ? board_group_map(group_of(hand), element, columns)
             : columns;
}

/* Drops from `left` the columns from which the move reaches its aim. */
ALWAYS_INLINE void strike_reached(const Hand *hand, const MaterialTables *other, Aim aim,
                                  RowMove move, Word *left) {
  if (HAS_COLUMN && move.from != PURSUIT_NO_VERTEX) {
    gsize to = stored_column(hand, other, move.spot, move.to);
    if (aim_word(hand, aim, move.spot.row, to / WORD_BITS) & bit_of(to))
      left[WORDS == 1 ? 0 : move.from / WORD_BITS] &= ~bit_of(move.from);
    return;
  }
  guint inverse = WORDS == 1 && HAS_COLUMN && move.spot.element
                      ? group_of(hand)->inverses[move.spot.element]
                      : 0;
  EACH_ROW_WORD (word)
    left[word] &= ~(map_columns(hand, other, inverse, aim_word(hand, aim, move.spot.row, word)) &
                    move.columns[word]);
}

/* A material's `next`. Marks are many, so this is held in registers. */
typedef struct {
  Word *bits;
  guint8 *units;
  gboolean is_shared;
} Marks;

ALWAYS_INLINE Marks marks_of(const Hand *hand, const MaterialTables *own) {
  return (Marks){own->next, own->next_units, hand->task->pool->sharing};
}

ALWAYS_INLINE void mark(const Hand *hand G_GNUC_UNUSED, Marks marks, gsize row,
                        const Word *columns) {
  if (!HAS_WIDE_ROWS) add_bits(&marks.bits[row / WORD_BITS], bit_of(row), marks.is_shared);
  for (gsize word = 0; HAS_WIDE_ROWS && word < ROW_WORDS; word++)
    add_bits(&marks.bits[row * ROW_WORDS + word], columns[word], marks.is_shared);
  __atomic_store_n(&marks.units[row >> UNIT_SHIFT], TRUE, __ATOMIC_RELAXED);
}

ALWAYS_INLINE void mark_next(const Hand *hand, const MaterialTables *own, gsize row,
                             const Word *columns) {
  mark(hand, marks_of(hand, own), row, columns);
}

/* With a column team, the rows that ranks.h counts are positions. */
ALWAYS_INLINE void mark_ranked(const Hand *hand, const MaterialTables *own, Marks marks, gsize row,
                               const Word *columns) {
  if (!HAS_TEAM) {
    mark(hand, marks, row, columns);
    return;
  }
  add_bits(&marks.bits[row / WORD_BITS], bit_of(row), marks.is_shared);
  __atomic_store_n(&marks.units[row / own->ranks->team_width], TRUE, __ATOMIC_RELAXED);
}

/* Marks every image of the row that `sets` shows, which is stored at `spot`. */
static void mark_twins(const Hand *hand, const MaterialTables *other, Spot spot, Word columns) {
  const BoardGroup *group = group_of(hand);
  guint lead = other->ranks->numbering->order[0];
  gsize orbit = spot.row / other->ranks->digits[lead].stride;
  for (guint element = 0; element < group->order; element++)
    if (board_group_map(group, element, hand->sets[lead]) ==
        other->ranks->orbits->representatives[orbit])
      mark_ranked(
          hand, other, marks_of(hand, other),
          row_of_image(other->ranks, hand->sets, orbit, element, other->ranks->numbering->count),
          (Word[MOST_WORDS]){map_columns(hand, other, element, columns)});
}

/* The same for a spot without twins. */
ALWAYS_INLINE void mark_spot(const Hand *hand, const MaterialTables *other, Marks marks, Spot spot,
                             const Word *columns) {
  Columns stored;
  EACH_ROW_WORD (word) stored[word] = map_columns(hand, other, spot.element, columns[word]);
  mark(hand, marks, spot.row, stored);
}
