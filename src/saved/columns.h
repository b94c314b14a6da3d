/* What the cells of one row stand for: see solve/cells.h. */
#pragma once

#include "base/subsets.h"
#include "saved/keys.h"

typedef struct {
  guint copies;        /* that a cell puts on the board; with none, the row has just one column */
  gsize width, stride; /* its columns, and the cells that it takes */
  Word room;           /* for a team: the vertices that its sets are made of */
} RowColumns;

/* The state is one that has this key. */
RowColumns row_columns(const RowFormat *format, const guint32 *key, const State *state);

/* The column of such a state, or `width` if the row lacks it. */
gsize row_columns_find(const RowFormat *format, const RowColumns *columns, const State *state);

/* Goes through the columns in order. */
typedef struct {
  gsize column;
  Word picks; /* for a team: which vertices of its room it is on */
} ColumnCursor;

#define EACH_CELL(at, columns)                                                                     \
  for (ColumnCursor at = {0, lowest_bits((columns)->copies)}; at.column < (columns)->width;        \
       at.column++, at.picks = next_subset(at.picks))

void row_columns_place(const RowFormat *format, const RowColumns *columns, ColumnCursor at,
                       State *state);
