/* What the cells of one row stand for: see solve/cells.h. */
#pragma once

#include "base/subsets.h"
#include "saved/keys.h"

typedef struct {
  guint copies;        /* that a cell puts on the board; with none, the row has just one column */
  gsize width, stride; /* its columns, and the cells that it takes */
  Word room;           /* for sets: the vertices that they are made of */
} RowColumns;

/* The state is one that has this key. */
RowColumns row_columns(const RowFormat *format, const guint32 *key, const State *state);

/* The column of such a state, or `width` if the row lacks it. */
gsize row_columns_find(const RowFormat *format, const RowColumns *columns, const State *state);

/* Goes through the columns in order. */
typedef struct {
  gsize column;
  Word picks;                /* for a set: which vertices of the room it has */
  Vertex members[MAX_SLOTS]; /* otherwise */
} ColumnCursor;

static inline void row_columns_next(const RowFormat *format, const RowColumns *columns,
                                    ColumnCursor *at) {
  at->column++;
  if (format->kind == COLUMNS_OF_SETS)
    at->picks = next_subset(at->picks);
  else
    multiset_next(&(Multisets){.n = format->n}, at->members, columns->copies);
}

#define EACH_CELL(at, format, columns)                                                             \
  for (ColumnCursor at = {.picks = lowest_bits((columns)->copies)}; at.column < (columns)->width;  \
       row_columns_next(format, columns, &at))

void row_columns_place(const RowFormat *format, const RowColumns *columns, const ColumnCursor *at,
                       State *state);
