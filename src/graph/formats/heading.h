/* Finds where an edge list's edges start, below any title and header row. */
#pragma once

#include "graph/read/row.h"

/* What may stand between the ends of a one-way edge, and of a two-way one. */
#define ARROWS "-> --> →"
#define LINES "- -- <->"

typedef struct {
  Lines body;
  gboolean skipped;       /* a title or header lies above the body */
  gboolean names_columns; /* the header or a comment says "source" and "target", or the like */
  gsize from, to, label;  /* columns; `label` may be past the end of every row */
  gsize direction;        /* a column of "directed" and "undirected", likewise */
  guint64 doubtful_line;  /* the body's first row, if that could as well be a header */
} Heading;

/* With `has_header`, a first row that could be an edge is a header all the same. */
Heading heading_find(Lines lines, gboolean has_header);
