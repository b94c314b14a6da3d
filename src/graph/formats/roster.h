/* For GML and GraphML, which declare their nodes, in any order among the edges. */
#pragma once

#include "graph/formats/formats.h"

/* The parser's values of a graph, a node or an edge. Any may be NULL. */
typedef enum { ID, SOURCE, TARGET, LABEL, WEIGHT, VALUE, DIRECTED, X, Y, ITEM_FIELDS } ItemField;

typedef struct {
  guint64 line;
  gboolean is_edge;
  Direction direction; /* unless the field DIRECTED says */
  const char *fields[ITEM_FIELDS];
} Item;

/* Checks that each node is declared once, and that edges name no others. Nodes are known by their
 * labels if each has its own, and otherwise by their ids. It empties `items`. */
void yield_items(Input *input, const Item *graph, GArray *items, gboolean y_grows_up,
                 const char *reading);
