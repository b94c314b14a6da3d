/* Lays out adjacency lists, for vertices that are already numbered. */
#pragma once

#include "graph/graph.h"

typedef struct {
  Vertex from, to;
} Edge;

/* Each fails with PURSUIT_ERROR_LIMIT. */
gboolean graph_check_size(guint64 vertices, guint64 edges, GError **error);
gboolean fail_out_of_memory(GError **error);

/* Whether the process can take this much more. Small amounts are not looked into. */
gboolean memory_has_room(guint64 bytes);

/* One allocation, with room for `arcs` list entries. The caller fills `out` and `edge_count`. */
PursuitGraph *graph_allocate(guint32 n, gsize arcs, gboolean directed, GError **error);

/* Edges may repeat and come in any order. `labels`, if given, has a string or NULL for each edge;
 * the strings must outlive the graph. */
PursuitGraph *graph_from_edges(guint32 n, gboolean directed, const Edge *edges, gsize count,
                               const char *const *labels, GError **error);

/* Where out.next holds the edge, or NULL. */
const Vertex *graph_find_arc(const PursuitGraph *graph, Vertex from, Vertex to);

/* A counting sort keeps the length of list v in first[v + 1]. This turns that into the list's
 * start, so that appending through first[v + 1]++ leaves every entry of `first` right. */
void lengths_to_cursors(guint32 n, guint32 *first);
