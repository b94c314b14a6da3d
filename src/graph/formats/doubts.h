/* Signs that rows which parse as an edge list are something else. Each check fails with the line
 * and its remedies. They apply only when the user did not ask for an edge list. */
#pragma once

#include "graph/formats/heading.h"

/* Starts with the first two fields, and zeros. */
typedef struct {
  Input *input;
  const Heading *heading;
  guint64 count, uneven_line, end_mark_line; /* a last row "0 0" or "-1 -1" */
  gint64 end_mark;
  gsize first_width;
  guint vertex_kinds, target_kinds, label_kinds;
} Doubts;

/* For the lines that would be skipped as comments. */
void doubts_check_comments(Input *input, const Heading *heading);
/* For each row, except that later rows of two plain integers may be left out. */
gboolean doubts_check_row(Doubts *doubts, const Row *row, const TextTable *below);
gboolean doubts_check_graph(Doubts *doubts, const PursuitGraph *graph);
