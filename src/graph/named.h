/* Graphs known by name, such as "petersen" and "grid:8x8". */
#pragma once

#include "graph/graph.h"

/* Whether the text starts with a family's name, whatever its arguments. */
gboolean named_graph_exists(const char *text);
PursuitGraph *named_graph_build(const char *text, GError **error);
