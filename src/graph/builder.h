/* Collects vertices and edges in any order, and makes a graph of them.
 *
 *   g_autoptr(GraphBuilder) builder = graph_builder_new(FALSE);
 *   graph_builder_add_range(builder, 0, 3);
 *   graph_builder_add_edge(builder, 0, 1);
 *   graph_builder_add_edge(builder, 1, graph_builder_vertex(builder, label_from_text("pantry")));
 *   PursuitGraph *graph = graph_builder_finish(builder, &error);
 *
 * Going over a limit, or out of memory, is remembered and reported by graph_builder_finish(). */
#pragma once

#include "graph/graph.h"

typedef struct GraphBuilder GraphBuilder;

/* Stands for a label until the vertices are numbered. An integer label from 0 to
 * GRAPH_MAX_VERTICES is its own key; graph_builder_vertex() gives the key of any label. Other
 * labels get ascending keys above those, as they first appear. */
typedef guint32 VertexKey;

GraphBuilder *graph_builder_new(gboolean directed);
void graph_builder_free(GraphBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GraphBuilder, graph_builder_free)

/* Puts the work under a context's limits. The caller already holds `held` bytes of its memory. */
void graph_builder_set_context(GraphBuilder *builder, const PursuitContext *context, double held);
/* About the most memory that it takes to build a graph of this size, without labels. */
double graph_builder_peak_bytes(double vertices, double edges);

/* For a source that says so only after some of its edges. */
void graph_builder_set_directed(GraphBuilder *builder, gboolean directed);

/* Adds the vertex, if it is new. The name "7" is the number 7. Names are copied. */
VertexKey graph_builder_vertex(GraphBuilder *builder, Label label);
/* Adds the labels first .. first + count - 1, where `first` is 0 or 1. At most once. */
void graph_builder_add_range(GraphBuilder *builder, guint32 first, guint64 count);

/* Each of these also adds the vertices that it names. A repeated edge keeps all its distinct
 * labels. `label` may be NULL. */
void graph_builder_add_edge(GraphBuilder *builder, VertexKey from, VertexKey to);
void graph_builder_add_labelled_edge(GraphBuilder *builder, VertexKey from, VertexKey to,
                                     const char *label);
/* Two vertices in one cell are an error, as is one vertex in two. */
void graph_builder_set_coords(GraphBuilder *builder, VertexKey vertex, int row, int column);
/* Where to draw a vertex that has been added. The points count only if every vertex gets one. */
void graph_builder_set_point(GraphBuilder *builder, VertexKey vertex, PursuitPoint point);
/* For a map whose last rows or columns may hold no vertex. */
void graph_builder_set_extent(GraphBuilder *builder, int rows, int columns);
/* `mark` is an ASCII character. Mark vertices in label order. */
void graph_builder_mark(GraphBuilder *builder, VertexKey vertex, char mark);

/* For a caller that ran out of memory itself. */
void graph_builder_fail_out_of_memory(GraphBuilder *builder);
/* Whether graph_builder_finish() is bound to fail, so that a long loop can stop early. */
gboolean graph_builder_failed(const GraphBuilder *builder);

/* Afterwards the builder can only be freed. */
PursuitGraph *graph_builder_finish(GraphBuilder *builder, GError **error);
