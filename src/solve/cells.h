/* The values of some rows of positions, as planes of bits: what a store fills in for a saved
 * solution. Cell c is bit c % 8 of byte c / 8 of each plane. */
#pragma once

#include "game/placement.h"
#include "solve/depths.h"
#include "tables/multiset.h"

/* What the columns of a row are. */
typedef enum {
  NO_COLUMNS,
  COLUMNS_OF_VERTICES, /* of a lone piece */
  COLUMNS_OF_SETS,     /* of the vertices that placement_find_room() gives, as next_subset() goes */
  COLUMNS_OF_MULTISETS, /* of all the vertices, as multiset_next() goes */
} ColumnKind;

#define MOST_SET_COLUMNS (1 << 17)
#define MOST_MULTISET_COLUMNS (1 << 20)

/* Those that the piece has, if it is the column piece. */
static inline ColumnKind piece_columns(const PursuitGame *game, guint piece) {
  const Field *field = &game->rules->fields[piece];
  if (field->copies == 1) return field->is_packed ? NO_COLUMNS : COLUMNS_OF_VERTICES;
  if (field->copies > game->graph->n) return NO_COLUMNS;
  if (piece_fits_word(game, piece)) return COLUMNS_OF_SETS;
  return field->is_packed ||
                 multiset_estimate(game->graph->n, field->copies) > MOST_MULTISET_COLUMNS
             ? NO_COLUMNS
             : COLUMNS_OF_MULTISETS;
}

/* How many a team has with so many copies on the board, and room on so many vertices. */
static inline double count_team_columns(ColumnKind kind, guint32 vertices, guint copies) {
  return (kind == COLUMNS_OF_SETS ? subset_estimate : multiset_estimate)(vertices, copies);
}

/* The numbers that a cell has besides its flags. Both players' wins share the first two. */
enum { NUMBER_PLIES, NUMBER_COST, NUMBER_ESCAPE_PLIES, NUMBER_ESCAPE_COST, NUMBER_COUNT };

/* The flags, and then the bits of each number, the lowest first. */
enum {
  PLANE_SOLVED,
  PLANE_WON, /* plus the goal */
  FLAG_PLANES = PLANE_WON + GOAL_COUNT,
  PLANE_COUNT = FLAG_PLANES + NUMBER_COUNT * WORD_BITS
};

static inline guint number_plane(guint number, guint bit) {
  return FLAG_PLANES + number * WORD_BITS + bit;
}

/* The cost is the next number. */
static inline guint plies_number(guint goal) {
  return goal == GOAL_ESCAPE ? NUMBER_ESCAPE_PLIES : NUMBER_PLIES;
}

typedef struct {
  guint8 *planes;
  gsize plane_bytes;       /* with a span to spare */
  gboolean has_distances;  /* or else only the flags are wanted */
  Word used[NUMBER_COUNT]; /* the planes of each number that are not all zeros */

  /* The row in hand. It starts at a whole byte, unless it is one cell wide. */
  gsize first;
  gboolean has_row; /* some cell of it is solved */
} Cells;

static inline guint8 *cells_word(const Cells *cells, guint plane, gsize word) {
  return cells->planes + plane * cells->plane_bytes + cells->first / 8 + word * sizeof(Word);
}

/* Notes that the row in hand has some bit of that plane. */
static inline void cells_note(Cells *cells, guint plane) {
  if (plane == PLANE_SOLVED) cells->has_row = TRUE;
  if (plane >= FLAG_PLANES) set_bit(cells->used, plane - FLAG_PLANES);
}

/* Raises bits in the row in hand. `word` counts its columns by the word. */
static inline void cells_add(Cells *cells, guint plane, gsize word, Word bits) {
  guint8 *at = cells_word(cells, plane, word);
  Word held;
  memcpy(&held, at, sizeof held);
  held |= GUINT64_TO_LE(bits << cells->first % 8);
  memcpy(at, &held, sizeof held);
  if (bits) cells_note(cells, plane);
}

/* As many words of a plane as the vectors of every processor hold. */
#define SPAN_WORDS 2
typedef Word Span __attribute__((vector_size(SPAN_WORDS * sizeof(Word))));

static inline Span span_load(const Word *words) {
  Span span;
  memcpy(&span, words, sizeof span);
  return span;
}

static inline gboolean span_is_empty(Span span) {
  return !(span[0] | span[1]);
}

/* Overwrites a span of a row that starts at a whole byte. Its bits beyond the row must be zeros. */
static inline void cells_put(Cells *cells, guint plane, gsize word, Span bits) {
  if (span_is_empty(bits)) return;
  bits = (Span){GUINT64_TO_LE(bits[0]), GUINT64_TO_LE(bits[1])};
  memcpy(cells_word(cells, plane, word), &bits, sizeof bits);
  cells_note(cells, plane);
}

static inline void cells_add_number(Cells *cells, guint number, gsize column, guint64 value) {
  EACH_BIT (bit, value)
    cells_add(cells, number_plane(number, bit), column / WORD_BITS, bit_of(column));
}

static inline void cells_add_depths(Cells *cells, gsize column, const Depths *depths) {
  cells_add(cells, PLANE_SOLVED, column / WORD_BITS, bit_of(column));
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    if (depths->of[goal] == NEVER) continue;
    cells_add(cells, PLANE_WON + goal, column / WORD_BITS, bit_of(column));
    if (!cells->has_distances) continue;
    cells_add_number(cells, plies_number(goal), column, depths->of[goal]);
    cells_add_number(cells, plies_number(goal) + 1, column, depths->cost[goal]);
  }
}
