/* A graph in a statement. Its "graph" is all that the rules can learn, and its "display" the rest.
 */
#pragma once

#include <jansson.h>

#include "base/context.h"
#include "graph/graph.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Bytes that are not UTF-8 are replaced. NULL gives null. */
json_t *text_to_json(const char *text);
/* A statement's numbers are all integers, so any other is a string. */
json_t *real_to_json(double number);
gboolean real_from_json(const json_t *value, double *number);

json_t *label_to_json(Label label);

json_t *graph_to_json(const PursuitGraph *graph);
json_t *graph_display_to_json(const PursuitGraph *graph);

/* NULL without an error if they are malformed. */
PursuitGraph *graph_from_json(json_t *given, json_t *display, const PursuitContext *context,
                              GError **error);
