/* Where a position's bit lies. Each turn has a table, in which some fields pick the row and the
 * others the column. A table is stored as strips, each one word wide, so that a move from row to
 * row stays within a strip:
 *
 *              strip 0      strip 1
 *    columns   0 .. 63      64 .. 127
 *            +-----------+------------+
 *    row 0   | word 0    | word stride|  \
 *    row 1   | word 1    | ...        |   } a tile is 64 rows of one strip
 *    ...     | ...       |            |  /
 *            +-----------+------------+
 *
 * The frontier method takes its rows and columns from a Space. For the sweep method one piece, the
 * column piece, picks the column, and a row is a number whose digits are the other pieces' multiset
 * ranks.
 *
 * Where peers share a solve, the strips are dealt out, and each peer's tables hold only its own. A
 * strip is known by its number among those, unless a comment says that it is one of all.
 * Strips may then be slimmer than a word: see segment.h. */
#pragma once

#include "solve/tile/segment.h"
#include "tables/multiset.h"
#include "tables/product/space.h"

/* Kernels work on this many words at once. Strips end with as much slack. */
#define LANES 8

typedef struct {
  gsize rows, tiles, strips;
  gsize stride, words; /* in a strip, and in a table */
  gsize all_strips;    /* of all the peers */
  guint bytes;         /* in a segment */
} Shape;

/* A piece's copies, but for one that is in the column. */
typedef struct {
  guint8 piece, slot, copies;
  gsize weight;
} Digit;

typedef struct {
  const Rules *rules;
  Deal deal;
  Shape shapes[2];
  TurnSet second_shape; /* the turns that have it */

  const Space *space; /* NULL for the sweep method, which has the rest */
  guint32 n, columns; /* a column, or a multiset's member, of n stands for VERTEX_OFF */
  guint column_piece, column_slot;
  Multisets multisets;
  guint digit_count;
  Digit digits[MAX_SLOTS]; /* the most significant first */
} Layout;

/* A strip is a whole number of `row_unit` rows. */
Shape shape_new(Deal deal, gsize rows, gsize columns, gsize row_unit, guint bytes);

/* The words that so many rows of a strip take. */
static inline gsize shape_words(const Shape *shape, gsize rows) {
  return (rows * shape->bytes + WHOLE_WORD - 1) / WHOLE_WORD;
}

static inline guint layout_side(const Layout *layout, guint turn) {
  return layout->second_shape >> turn & 1;
}

static inline const Shape *layout_shape(const Layout *layout, guint turn) {
  return &layout->shapes[layout_side(layout, turn)];
}

/* Its number among all the strips. */
static inline gsize layout_strip(const Layout *layout, gsize strip) {
  return deal_item(layout->deal, strip);
}

static inline gboolean layout_is_slim(const Layout *layout) {
  return layout->shapes->bytes < WHOLE_WORD;
}

static inline StripPlace layout_place(const Layout *layout, gsize strip) {
  return strip_place(layout_strip(layout, strip), layout->shapes->bytes);
}

/* FALSE if another peer has the column. */
static inline gboolean layout_find_strip(const Layout *layout, gsize column, gsize *strip) {
  gsize number = column / 8 >> __builtin_ctz(layout->shapes->bytes);
  *strip = deal_own(layout->deal, number);
  return layout_strip(layout, *strip) == number;
}

/* The column's bit in its segment. */
static inline guint layout_bit(const Layout *layout, gsize column) {
  return column & (layout->shapes->bytes * 8 - 1);
}

static inline gsize cell_of(const Shape *shape, gsize strip, gsize tile) {
  return strip * shape->stride + tile * (WORD_BITS / WHOLE_WORD) * shape->bytes;
}

/* FALSE if the tables do not have the state. */
gboolean layout_find(const Layout *layout, const State *state, gsize *row, gsize *column);
State layout_state(const Layout *layout, guint turn, gsize row, gsize column);

/* For the sweep method: the members of a row's digits, by slot. */
void layout_decode(const Layout *layout, gsize row, guint32 *slots);

/* Point a block at the 64 columns of a StripPlace's word, or at one tile. `buffer` must live as
 * long as the block. */
void layout_show_columns(const Layout *layout, guint side, gsize word, Block *block,
                         guint32 buffer[MAX_SLOTS][WORD_BITS]);
void layout_show_rows(const Layout *layout, guint side, gsize tile, Block *block,
                      guint32 buffer[MAX_SLOTS][WORD_BITS]);
