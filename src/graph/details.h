/* What a graph has beside its edges. An edited copy shares this with its original. */
#pragma once

#include "graph/graph.h"

#define NO_ROW G_MININT
#define MARK_COUNT 128

typedef struct {
  int row, column;
  Vertex vertex;
} Cell;

/* Any array may be NULL. */
struct GraphDetails {
  GStringChunk *strings;
  Label *labels;        /* by vertex */
  Cell *coords;         /* by vertex; NO_ROW where it has none */
  PursuitPoint *points; /* by vertex: where the file draws it */
  const char *title;
  Cell *cells; /* in reading order */
  guint32 cell_count;
  int rows, columns;
  Vertex *marked; /* mark c is on marked[first_marked[c]] .. marked[first_marked[c + 1] - 1] */
  guint32 first_marked[MARK_COUNT + 1];
  GArray *params; /* of GraphParam */
};

/* The graph's details, made on first use. Only for a graph that is still being built. */
GraphDetails *graph_details(PursuitGraph *graph);
void details_unref(GraphDetails *details);

void graph_set_title(PursuitGraph *graph, const char *title, gsize length);
void graph_add_param(PursuitGraph *graph, const char *name, const char *value, gboolean optional);

/* The name in Unicode's composed form (NFC), in which all names are kept, for g_free(). NULL if the
 * name is ASCII, or is not UTF-8. */
char *label_compose(const char *name);

/* Reading order, for qsort() and bsearch(). */
int cell_compare(const void *a, const void *b);
