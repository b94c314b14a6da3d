/* Adjacency lists, matrices, edge lists and node-link data in JSON. */
#pragma once

#include "graph/read/input.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* One graph that is being read from a JSON value. */
typedef struct {
  Input *input;
  guint64 line;
  gboolean directed;
  const char *reading; /* set by the parser, to follow "read as" */
} JsonGraph;

/* A string's text, or any other value as JSON. */
char *value_to_text(const json_t *value);
/* Whether the value is a square array of arrays, of zeros and ones. */
gboolean is_bit_matrix(json_t *rows);

/* Each is NULL after a failure. `lists` is an array of arrays, or an object of them. `nodes` is an
 * array, a count, or NULL. */
PursuitGraph *parse_json_lists(JsonGraph *record, json_t *lists);
PursuitGraph *parse_json_edges(JsonGraph *record, json_t *edges, json_t *nodes);
