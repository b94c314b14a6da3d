/* Makes graphs of JSON values. */
#pragma once

#include "graph/read/input.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Yields the graph that the value holds, or each of an array of them. */
void read_json_value(Input *input, guint64 line, json_t *value);

typedef struct {
  Input *input;
  guint64 line;
  gboolean directed;
  const char *reading;
} Record;

/* A string's text, or any other value as JSON. */
char *value_to_text(const json_t *value);

/* Each is NULL after a failure. `lists` is an array of arrays, or an object of them. `nodes` is an
 * array, a count, or NULL. */
PursuitGraph *parse_json_lists(Record *record, json_t *lists);
PursuitGraph *parse_json_edges(Record *record, json_t *edges, json_t *nodes);
