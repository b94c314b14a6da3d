/* Grids of open and blocked cells, which maps of every kind are. A cell's label is
 * row * width + column. */
#pragma once

#include "graph/read/input.h"

/* A cell joins its neighbours of the same terrain. */
typedef enum { UNKNOWN, BLOCKED, GROUND, WATER } Terrain;

/* Where rows start and end with floor, every row's cells are in these columns of the text. A width
 * of 0 means that blanks round a row are stray. */
typedef struct {
  gsize indent, width;
} Margins;

typedef struct {
  Terrain (*terrain)(char cell);
  const char *legend;
  gboolean has_marks, diagonals;
  gsize stride; /* 2 if spaces set the cells apart */
  Margins margins;
} GridStyle;

Margins grid_find_margins(Lines rows);

/* NULL after a failure. Errors blame `line` if it is not 0, and otherwise the row's own. */
PursuitGraph *parse_grid(Input *input, guint64 line, Lines rows, const GridStyle *style);
