/* Finds where an edge list's edges start, below any title and header, and what its columns are. */
#pragma once

#include "graph/read/table.h"

/* What may stand between the ends of a one-way edge, and of a two-way one. */
#define ARROWS "-> --> →"
#define LINES "- -- <->"

typedef struct {
  TextTable body;
  gboolean skipped;       /* a title or header lies above the body */
  Text header;            /* its line */
  gsize width;            /* of the header, or 0 */
  gboolean names_columns; /* the header or a comment says "source" and "target", or the like */
  gsize from, to, label;  /* columns; `label` may be past the end of every row */
  gsize direction;        /* a column of "directed" and "undirected", likewise */
  guint64 doubtful_line;  /* the body's first row, if that could as well be a header */
} Heading;

/* With `has_header`, a first row that could be an edge is a header all the same. */
Heading heading_find(TextTable table, gboolean has_header);

/* Whether the row is words that no edge below names, while the edges below are numbers. */
gboolean is_words_above_numbers(const Row *row, TextTable below);
