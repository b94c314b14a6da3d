/* Lays out adjacency lists, for vertices that are already numbered. */
#pragma once

#include "graph/budget.h"

typedef struct {
  Vertex from, to;
} Edge;

/* One allocation, with room for `arcs` list entries. The caller fills `out` and `edge_count`. */
PursuitGraph *graph_allocate(guint32 n, gsize arcs, gboolean directed, GError **error);

/* Edges may repeat and come in any order. `labels`, if given, has a string or NULL for each edge;
 * the strings must outlive the graph. `context` may be NULL. */
PursuitGraph *graph_from_edges(const PursuitContext *context, guint32 n, gboolean directed,
                               const Edge *edges, gsize count, const char *const *labels,
                               GError **error);

/* A counting sort keeps the length of list v in first[v + 1]. This turns that into the list's
 * start, so that appending through first[v + 1]++ leaves every entry of `first` right. */
void lengths_to_cursors(guint32 n, guint32 *first);
