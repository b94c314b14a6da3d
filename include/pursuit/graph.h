/* Graphs, and the reader that makes them. A graph never changes once it is made, so any number of
 * threads may use it. No pointer argument may be NULL unless its comment says so, except `error`.
 * A vertex argument must be below the graph's vertex count. */
#pragma once

#include <pursuit/context.h>

G_BEGIN_DECLS

/* Vertices are numbered from 0 in label order: integers by value, then names by their bytes.
 * Show users pursuit_graph_label(), never this number. */
typedef guint32 PursuitVertex;
#define PURSUIT_NO_VERTEX G_MAXUINT32

typedef struct PursuitGraph PursuitGraph;

/* Adds a reference, and returns the graph. */
PURSUIT_API PursuitGraph *pursuit_graph_ref(PursuitGraph *graph);
/* Drops a reference, and frees the graph with the last one. NULL is ignored. */
PURSUIT_API void pursuit_graph_unref(PursuitGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PursuitGraph, pursuit_graph_unref)

/* The number of vertices, isolated ones included. */
PURSUIT_API guint32 pursuit_graph_vertex_count(const PursuitGraph *graph);
/* The number of edges. A repeated edge counts once, and so does a loop. */
PURSUIT_API guint64 pursuit_graph_edge_count(const PursuitGraph *graph);
/* Whether edges are one-way. A directed graph holds a two-way edge as two edges. */
PURSUIT_API gboolean pursuit_graph_is_directed(const PursuitGraph *graph);

/* The vertices that an edge leads to from `vertex`, in ascending order. Their number is stored in
 * `count`. The array belongs to the graph. */
PURSUIT_API const PursuitVertex *pursuit_graph_neighbours(const PursuitGraph *graph,
                                                          PursuitVertex vertex, guint32 *count);
/* An edge's distinct labels, in the order of the input. Their number is stored in `count`. The
 * array and its strings belong to the graph. NULL if there is no such edge, or it has no label. */
PURSUIT_API const char *const *pursuit_graph_edge_labels(const PursuitGraph *graph,
                                                         PursuitVertex from, PursuitVertex to,
                                                         guint32 *count);

/* What the input calls the vertex, in UTF-8. Free it with g_free(). */
PURSUIT_API char *pursuit_graph_label(const PursuitGraph *graph, PursuitVertex vertex);
/* The vertex with this label. If there is none, it returns PURSUIT_NO_VERTEX, with a
 * PURSUIT_ERROR_INPUT that lists some real labels. */
PURSUIT_API PursuitVertex pursuit_graph_find(const PursuitGraph *graph, const char *label,
                                             GError **error);

/* Stores where a grid, maze or board has the vertex, from (0, 0) at the top left. FALSE, and
 * nothing is stored, if the vertex has no coordinates. */
PURSUIT_API gboolean pursuit_graph_coords(const PursuitGraph *graph, PursuitVertex vertex, int *row,
                                          int *column);
/* Stores the size of the whole map or board, with any rows and columns that hold only walls. FALSE,
 * and nothing is stored, if no vertex has coordinates. */
PURSUIT_API gboolean pursuit_graph_extent(const PursuitGraph *graph, int *rows, int *columns);

/* A place in a drawing. `y` grows downward, and the scale is arbitrary. */
typedef struct {
  double x, y;
} PursuitPoint;

/* A point for each vertex, from the graph's file or from a named graph's usual drawing. Unlike
 * pursuit_graph_coords(), it means nothing to the rules. Free it with g_free(). NULL if there is no
 * such drawing, or no memory for it. */
PURSUIT_API PursuitPoint *pursuit_graph_drawing(const PursuitGraph *graph);

/* The title that stood above a map or maze, or in a JSON record. It belongs to the graph, and is
 * NULL if there was none. */
PURSUIT_API const char *pursuit_graph_title(const PursuitGraph *graph);

/* Where the graph came from: "FILE:LINE", the name of a named graph, or "the board". Free it with
 * g_free(). */
PURSUIT_API char *pursuit_graph_source(const PursuitGraph *graph);
/* How the graph was read, as a static phrase to follow "read as", such as "an edge list". NULL for
 * a named graph or a board. */
PURSUIT_API const char *pursuit_graph_reading(const PursuitGraph *graph);

/* Whether it was read from a line of graph6, sparse6 or digraph6. */
PURSUIT_API gboolean pursuit_graph_is_from_graph6(const PursuitGraph *graph);

/* The graph as one line of graph6, without a newline: digraph6 if it is directed, and sparse6 if it
 * has loops. Free it with g_free(). NULL, with PURSUIT_ERROR_LIMIT, if the line is too long. */
PURSUIT_API char *pursuit_graph_to_graph6(const PursuitGraph *graph, GError **error);

/* The graph as text that reads back the same, with its labels, coordinates, marks, drawing, title
 * and parameters. It is a maze if `may_be_maze` and a maze can hold all that, and otherwise a JSON
 * record. Free it with g_free(). */
PURSUIT_API char *pursuit_graph_to_text(const PursuitGraph *graph, gboolean may_be_maze);

/* A new graph that is a copy in which the edge is present, or absent. An edge that was removed
 * comes back with its labels. The caller owns the reference. NULL, with PURSUIT_ERROR_LIMIT, if
 * memory runs out. */
PURSUIT_API PursuitGraph *pursuit_graph_with_edge(const PursuitGraph *graph, PursuitVertex from,
                                                  PursuitVertex to, gboolean present,
                                                  GError **error);

/* What pursuit_graph_new() makes a graph of. A vertex is known here by its index in these arrays,
 * which need not be its PursuitVertex. Each array but `ends` may be NULL. */
typedef struct {
  guint32 vertex_count;
  const char *const *labels;  /* in UTF-8, and all different; without them, they are 0, 1, 2... */
  const PursuitPoint *points; /* for pursuit_graph_drawing() */
  const int *coords;          /* a row and a column for each vertex */
  gboolean directed;
  gsize edge_count;
  const guint32 *ends;            /* two for each edge; an edge may repeat, with another label */
  const char *const *edge_labels; /* NULL for an edge that has none */
  const char *source;             /* for pursuit_graph_source(); it may be NULL */
} PursuitGraphParts;

/* The caller owns the reference. NULL, with PURSUIT_ERROR_INPUT if the parts make no graph, or with
 * PURSUIT_ERROR_LIMIT. */
PURSUIT_API PursuitGraph *pursuit_graph_new(const PursuitGraphParts *parts, GError **error);

/* Yields the graphs of one source in order. It belongs to one thread at a time. */
typedef struct PursuitReader PursuitReader;

typedef enum {
  PURSUIT_READ_DIRECTED = 1 << 0, /* edges are one-way where the format does not say */
} PursuitReadFlags;

/* Opens a source: a path, "-" for standard input, a literal such as "[[1],[0]]", or a named graph
 * such as "grid:8x8". `format` is one of pursuit_input_formats(), or NULL to tell it from the
 * content and the file's extension. Free the reader with pursuit_reader_free().
 *
 * NULL on failure: PURSUIT_ERROR_USAGE for an unknown format, PURSUIT_ERROR_INPUT for a source that
 * cannot be opened, and PURSUIT_ERROR_LIMIT for a named graph that is too large. */
PURSUIT_API PursuitReader *pursuit_reader_open(const char *source, const char *format,
                                               PursuitReadFlags flags, GError **error);
/* From now on, reading and building a graph honour the context's memory, timeout and cancellation,
 * though a read that is waiting on a pipe goes on waiting. The reader keeps a reference. By default
 * it has the limits of a new context. */
PURSUIT_API void pursuit_reader_set_context(PursuitReader *reader, PursuitContext *context);
/* The engine's --columns: reads the source as a table, with each edge's ends and perhaps its label
 * in the columns "FROM,TO[,LABEL]". Each is a name from the table's header, or a number from 1.
 *
 * Call it before pursuit_reader_next(). FALSE, with PURSUIT_ERROR_USAGE, if the text
 * is malformed or the reader's format has no columns; the reader can then only be freed. */
PURSUIT_API gboolean pursuit_reader_set_columns(PursuitReader *reader, const char *columns,
                                                GError **error);
/* Likewise the engine's --header: reads the source in the judge format, with a case opened by the
 * numbers that `header` names, as in "n,m,cat,mouse". "n" counts the vertices, "m" counts the
 * edges, "_" is skipped, and any other name is a parameter. */
PURSUIT_API gboolean pursuit_reader_set_header(PursuitReader *reader, const char *header,
                                               GError **error);
/* The next graph, whose reference the caller owns. NULL at the end, without an error.
 *
 * NULL on failure, after which the reader is at its end: PURSUIT_ERROR_INPUT for bad input or a
 * source with no graph at all, PURSUIT_ERROR_LIMIT, or PURSUIT_ERROR_CANCELLED. */
PURSUIT_API PursuitGraph *pursuit_reader_next(PursuitReader *reader, GError **error);
/* Whether the next graph has yet to be read from the source. If that is a pipe, its writer may be
 * waiting for the answers so far, so flush them. */
PURSUIT_API gboolean pursuit_reader_may_wait(const PursuitReader *reader);
/* Closes the source, unless it is standard input. Its graphs stay valid. NULL is ignored. */
PURSUIT_API void pursuit_reader_free(PursuitReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PursuitReader, pursuit_reader_free)

/* The name of input format number `index`, or NULL past the last. A line about it is stored in
 * `summary`, which may be NULL. Both strings are static. */
PURSUIT_API const char *pursuit_input_formats(guint index, const char **summary);
/* The same for the named graphs, each with its arguments, as in "grid:RxC". */
PURSUIT_API const char *pursuit_named_graphs(guint index, const char **summary);

G_END_DECLS
