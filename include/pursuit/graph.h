/* Graphs, which never change once made, and the reader that makes them. */
#pragma once

#include <pursuit/context.h>

G_BEGIN_DECLS

/* Vertices are numbered from 0 in label order: integers by value, then names by their bytes.
 * Show users pursuit_graph_label(), never this number. */
typedef guint32 PursuitVertex;
#define PURSUIT_NO_VERTEX G_MAXUINT32

typedef struct PursuitGraph PursuitGraph;

PURSUIT_API PursuitGraph *pursuit_graph_ref(PursuitGraph *graph);
PURSUIT_API void pursuit_graph_unref(PursuitGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PursuitGraph, pursuit_graph_unref)

PURSUIT_API guint32 pursuit_graph_vertex_count(const PursuitGraph *graph);
/* A repeated edge counts once, and so does a loop. */
PURSUIT_API guint64 pursuit_graph_edge_count(const PursuitGraph *graph);
PURSUIT_API gboolean pursuit_graph_is_directed(const PursuitGraph *graph);

/* The out-neighbours in ascending order. */
PURSUIT_API const PursuitVertex *pursuit_graph_neighbours(const PursuitGraph *graph,
                                                          PursuitVertex vertex, guint32 *count);

PURSUIT_API char *pursuit_graph_label(const PursuitGraph *graph, PursuitVertex vertex);
/* PURSUIT_NO_VERTEX if there is none, with an error that lists some real labels. */
PURSUIT_API PursuitVertex pursuit_graph_find(const PursuitGraph *graph, const char *label,
                                             GError **error);

/* Where a grid, maze or board has the vertex, from (0, 0) at the top left. FALSE for others. */
PURSUIT_API gboolean pursuit_graph_coords(const PursuitGraph *graph, PursuitVertex vertex, int *row,
                                          int *column);
/* The size of the whole map or board, with any rows and columns that hold only walls. FALSE, and
 * nothing is stored, if no vertex has coordinates. */
PURSUIT_API gboolean pursuit_graph_extent(const PursuitGraph *graph, int *rows, int *columns);

/* Where the graph came from: "FILE:LINE", or the name of a named graph. */
PURSUIT_API char *pursuit_graph_source(const PursuitGraph *graph);
/* How it was read, to follow "read as": "an edge list". NULL for a named graph or a board. */
PURSUIT_API const char *pursuit_graph_reading(const PursuitGraph *graph);

/* One line of graph6; digraph6 if the graph is directed, and sparse6 if it has loops. */
PURSUIT_API char *pursuit_graph_to_graph6(const PursuitGraph *graph, GError **error);

/* A copy in which the edge is present, or absent. */
PURSUIT_API PursuitGraph *pursuit_graph_with_edge(const PursuitGraph *graph, PursuitVertex from,
                                                  PursuitVertex to, gboolean present,
                                                  GError **error);

/* Yields the graphs of one source in order. It belongs to one thread at a time. */
typedef struct PursuitReader PursuitReader;

typedef enum {
  PURSUIT_READ_DIRECTED = 1 << 0, /* edges are one-way where the format does not say */
} PursuitReadFlags;

/* `source` is a path, "-" for standard input, a literal such as "[[1],[0]]", or a named graph such
 * as "grid:8x8". `format` is one of pursuit_input_formats(), or NULL to tell it from the content.
 */
PURSUIT_API PursuitReader *pursuit_reader_open(const char *source, const char *format,
                                               PursuitReadFlags flags, GError **error);
/* From now on, reading and building a graph honour the context's memory, timeout and cancellation,
 * though a read that is waiting on a pipe goes on waiting. The reader keeps a reference. By default
 * it has the limits of a new context. */
PURSUIT_API void pursuit_reader_set_context(PursuitReader *reader, PursuitContext *context);
/* NULL at the end, without an error. A source that holds no graph at all is an error. */
PURSUIT_API PursuitGraph *pursuit_reader_next(PursuitReader *reader, GError **error);
PURSUIT_API void pursuit_reader_free(PursuitReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PursuitReader, pursuit_reader_free)

/* Entry `index` of each catalogue, or NULL past its end. `summary` may be NULL. */
PURSUIT_API const char *pursuit_input_formats(guint index, const char **summary);
PURSUIT_API const char *pursuit_named_graphs(guint index, const char **summary);

G_END_DECLS
