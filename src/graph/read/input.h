/* What a format's reader works with: text comes in, and graphs or one error go out. */
#pragma once

#include "graph/adjacency.h"
#include "graph/builder.h"
#include "graph/read/source.h"

#define INPUT_MAX_NAME_BYTES 4096

typedef struct {
  Source source;
  char *name;        /* a GRefString */
  gboolean directed; /* edges are one-way where the format does not say */
  gboolean detected; /* the format was told from the content, so doubts are errors */
  char separator;    /* of a table, if the file's name suggests one; or 0 */
  GPtrArray *graphs; /* read, and not yet handed out */
  GError *error;     /* handed out after them */

  double parsed_bytes; /* about how much a parser holds, beside the text */

  /* What formats remember between graphs. */
  guint64 cases, cases_read;
  gboolean has_case_count;
  guint32 first_label;
  PursuitGraph *previous;
} Input;

/* Records "NAME:LINE: cause" unless there is an error already, and returns FALSE. */
gboolean input_fail(Input *input, guint64 line, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The same for an error made elsewhere, which it takes. */
gboolean input_fail_from(Input *input, guint64 line, GError *error);
/* Adds a remark, in brackets, to the error. */
void input_amend_error(Input *input, const char *remark);
gboolean input_fail_over_limit(Input *input, guint64 line, int limit, const char *unit);
gboolean input_fail_out_of_memory(Input *input, guint64 line);
/* Fails if the context is cancelled or out of time. */
gboolean input_check_context(Input *input, guint64 line);
/* For parsers that cannot survive running out of memory: fails unless there is room for one to hold
 * `bytes`, which then count against the limit. */
gboolean input_reserve(Input *input, guint64 line, double bytes);
gboolean input_check_size(Input *input, guint64 line, guint64 vertices, guint64 edges);
/* "this could be `one` or `other`", with the formats that settle it. */
gboolean input_fail_ambiguous(Input *input, guint64 line, const char *one, const char *one_format,
                              const char *other, const char *other_format);

/* Skips blank lines and comments, waiting for more if need be. FALSE at the end. */
gboolean input_skip_ignorable(Input *input);

/* A builder under the reader's limits. */
GraphBuilder *input_builder(const Input *input, gboolean directed);
/* The key of the vertex so named. After a failure it is meaningless, but safe to use. */
VertexKey input_vertex(Input *input, guint64 line, GraphBuilder *builder, Text name);
/* An empty label is none. */
void input_edge(Input *input, guint64 line, GraphBuilder *builder, Edge edge, Text label);

/* Finishes the builder. NULL if that, or anything before it, failed, or it has no vertices. */
PursuitGraph *input_build(Input *input, guint64 line, GraphBuilder *builder);

/* Adjacency lists and matrices are built directed. Unless `directed`, this makes the graph
 * undirected, or else finds an edge that only one end lists. */
gboolean graph_settle_direction(PursuitGraph *graph, gboolean directed, Edge *one_sided);
gboolean input_fail_one_sided(Input *input, guint64 line, const PursuitGraph *graph, Edge edge,
                              const char *advice);

/* Takes the graph, which may be NULL after a failure. `reading` follows "read as". */
void input_yield(Input *input, guint64 line, PursuitGraph *graph, const char *reading);
