/* Decides what a JSON value is, and reads a record's parameters. */
#pragma once

#include "graph/formats/json_graph.h"

/* Whether the value is an array of a map's rows. */
gboolean is_map_array(json_t *value);
/* Whether a record gives the key a meaning of its own, as it does "edges". */
gboolean is_record_key(const char *key);

/* Yields the graph that the value holds, or each of an array of them. */
void read_json_value(Input *input, guint64 line, json_t *value);
