/* Shortest distances in a graph, searched for when they are first needed. A game and its ruleset's
 * graph.dist() share one of these. */
#pragma once

#include "base/context.h"
#include "graph/graph.h"

typedef struct Distances Distances;

/* The context and the graph must outlive every use but distances_unref(). */
Distances *distances_new(const PursuitContext *context, const PursuitGraph *graph);
Distances *distances_ref(Distances *distances);
void distances_unref(Distances *distances);

/* The distance from `vertex` to each vertex, or from each to it, or GRAPH_UNREACHABLE. The row
 * lives as long as `distances`. NULL on failure. */
const guint32 *distances_row(Distances *distances, Vertex vertex, gboolean backward,
                             GError **error);

/* One distance. Rows that were searched only for this are dropped once they take much memory. */
gboolean distances_between(Distances *distances, Vertex from, Vertex to, guint32 *distance,
                           GError **error);
