/* Signs that rows which parse as an edge list are something else. Each check fails with the line
 * and what to do. They apply only when the user did not ask for an edge list. */
#pragma once

#include "graph/formats/heading.h"
#include "graph/read/input.h"

/* Starts with the first three fields, and zeros. */
typedef struct {
  Input *input;
  const Heading *heading;
  gboolean labels_only; /* the user asked for a table, so only its choice of columns is in doubt */
  guint64 count, first_line, uneven_line, end_mark_line;
  gint64 end_mark;
  gsize first_width;
  guint vertex_kinds, target_kinds, label_kinds;
  gboolean not_graph6, odd_graph6;
} Doubts;

/* For a name that is not quoted, when it first appears. */
gboolean doubts_check_name(Input *input, guint64 line, Text name);
/* For each row, except that later rows of two plain integers may be left out. */
gboolean doubts_check_row(Doubts *doubts, const Row *row, const TextTable *below);
gboolean doubts_check_graph(Doubts *doubts, const PursuitGraph *graph);
