/* What a format's reader works with: text comes in, and graphs or one error go out. */
#pragma once

#include "graph/adjacency.h"
#include "graph/builder.h"
#include "graph/read/source.h"

#define INPUT_MAX_NAME_BYTES 4096

/* What the user asked for. Any string may be NULL. */
typedef struct {
  const char *format, *columns, *header;
  gboolean directed;
} ReadOptions;

typedef struct {
  Source source;
  ReadOptions options;
  char *name;           /* a GRefString */
  const char *format;   /* NULL until the content tells */
  gboolean directed;    /* edges are one-way where the format does not say */
  gboolean detected;    /* the format was told from the content, so doubts are errors */
  char separator;       /* of a table, if the file's name suggests one; or 0 */
  GPtrArray *graphs;    /* read, and not yet handed out */
  GError *error;        /* handed out after them */
  const char *remedies; /* for that error; see advice.h */

  guint64 line;          /* that an error blames; 0 for the line last taken */
  GraphBuilder *builder; /* of the graph being read */
  PursuitGraph *graph;   /* that graph, once it is built */
  gboolean has_roster;   /* it declares its vertices, so no slip in an edge can add one */
  double parsed_bytes;   /* about how much a parser holds, beside the text */

  /* What formats remember between graphs. */
  guint64 cases, cases_read;
  gboolean has_case_count;
  guint32 first_label;
  PursuitGraph *previous;
} Input;

/* Sets the line that errors blame, and returns the input. */
static inline Input *input_at(Input *input, guint64 line) {
  input->line = line;
  return input;
}

/* Records "NAME:LINE: cause" and its remedies, unless there is an error already. Returns FALSE. */
gboolean input_refuse(Input *input, const char *remedies, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
#define input_fail(input, ...) input_refuse(input, NULL, __VA_ARGS__)
/* The same for an error made elsewhere, which it takes. */
gboolean input_fail_from(Input *input, GError *error);
gboolean input_fail_over_limit(Input *input, int limit, const char *unit);
gboolean input_fail_out_of_memory(Input *input);
/* Fails if the context is cancelled or out of time. */
gboolean input_check_context(Input *input);
/* For parsers that cannot survive running out of memory: fails unless there is room for one to hold
 * `bytes`, which then count against the limit. */
gboolean input_reserve(Input *input, double bytes);
gboolean input_check_size(Input *input, guint64 vertices, guint64 edges);
/* Fails unless the input has as many `things` as its header promises. */
gboolean input_check_count(Input *input, guint64 line, guint64 promised, guint64 found,
                           const char *things);
/* Takes a word of the current line as a vertex from 1 to `n`. After a failure it returns 1. */
VertexKey input_take_number(Input *input, Text *text, guint64 n);

/* Skips blank lines and comments, waiting for more if need be. FALSE at the end. */
gboolean input_skip_ignorable(Input *input);

/* Starts a graph, with a new builder under the reader's limits. */
void input_begin(Input *input, gboolean directed);
/* The key of the vertex so named. After a failure it is meaningless, but safe to use. */
VertexKey input_vertex(Input *input, Text name);
/* Says where the vertex is drawn, if both texts are numbers. A file with a bad drawing is still a
 * good graph. */
void input_point(Input *input, VertexKey vertex, Text x, Text y, gboolean y_grows_up);
/* An empty label is none. */
void input_edge(Input *input, Edge edge, Text label);

/* Builds the graph, unless that is done. NULL after any failure, or if it has no vertices. */
PursuitGraph *input_build(Input *input);
/* Builds the graph and gives it the title. An empty title is none. */
void input_title(Input *input, Text title);

/* Adjacency lists and matrices are built directed. Unless `directed`, this makes the graph
 * undirected. If only one end lists some edge, it stores that instead, and returns TRUE. */
gboolean input_find_one_sided(Input *input, gboolean directed, Edge *edge);
gboolean input_fail_one_sided(Input *input, Edge edge, const char *remark);

/* Builds the graph and hands it out, unless something failed. `reading` follows "read as". */
void input_yield(Input *input, guint64 line, const char *reading);
