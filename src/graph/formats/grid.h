/* Grids of open and blocked cells, which maps of every kind are. A cell's label is
 * row * width + column. */
#pragma once

#include "graph/formats/formats.h"

#define MARKS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS
#define LEVEL_MARKS "@$." /* Sokoban's, and Pac-Man's pellets */

/* Where rows start and end with floor, every row's cells are in these columns of the text. A width
 * of 0 means that blanks round a row are stray. */
typedef struct {
  gsize indent, width;
} Margins;

typedef struct {
  const char *walls, *ground, *water; /* a cell joins its neighbours of the same terrain */
  const char *marks;                  /* the characters that are marks, if any */
  gboolean diagonals;
  gboolean spaced; /* spaces set the cells apart */
  Margins margins;
  guint8 terrains[256]; /* by character; parse_grid() fills it */
} GridStyle;

/* The columns that hold all of the rows, however ragged. */
Margins grid_find_extent(Lines rows);
Margins grid_find_margins(Lines rows);

/* As parse_map(). */
void parse_grid(Input *input, Lines rows, GridStyle *style);
