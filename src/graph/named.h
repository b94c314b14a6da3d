/* Graphs known by name, such as "petersen" and "grid:8x8". */
#pragma once

#include "graph/drawings.h"
#include "graph/graph.h"

/* Whether the text starts with a family's name, whatever its arguments. */
gboolean named_graph_exists(const char *text);
/* How the graph of that name is usually drawn, or NULL. */
DrawFunction *named_graph_drawing(const char *text);

/* The graphs that a name stands for: one, or many if it has ranges, as "petersen:5..40,2" does. */
typedef struct NamedGraphs NamedGraphs;

/* Checks the name, and builds nothing yet. */
NamedGraphs *named_graphs_new(const char *text, GError **error);
void named_graphs_free(NamedGraphs *graphs);
/* NULL at the end, without an error. A graph's source is its own name, such as "petersen:7,2". */
PursuitGraph *named_graphs_next(NamedGraphs *graphs, const PursuitContext *context, GError **error);
