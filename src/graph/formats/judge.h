/* How well rows fit the judge format, for telling it from an edge list. */
#pragma once

#include "graph/read/text.h"

typedef struct {
  guint64 rows;
  guint64 misfits;    /* rows that are no edge among the vertices 0 to N */
  guint64 lone_cells; /* rows of one cell, which are not counted as misfits */
  gboolean all_fit;   /* there is no misfit, and the rows do not name both 0 and N */
  gsize widest;       /* the most cells in a row, if that is over 2 */
} EdgeFit;

/* Takes up to `most_rows` rows, as the edges of a graph on `n` vertices. */
EdgeFit measure_fit(Lines *lines, guint64 n, guint64 most_rows);

/* How many whole cases the lines are, or 0. If there are any, `marks_end`, which may be NULL, says
 * whether "0 0" follows them. */
guint64 count_judge_cases(Lines lines, gboolean *marks_end);
