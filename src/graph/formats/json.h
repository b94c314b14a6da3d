/* What the readers of JSON and of Python's literals share. */
#pragma once

#include "graph/formats/formats.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A string's text, or any other value as JSON. */
char *value_to_text(const json_t *value);
/* Whether the value is a square array of arrays, of zeros and ones. */
gboolean is_bit_matrix(json_t *rows);

/* An edge as an object. `data`, which may be NULL, is its label or an object of attributes. */
json_t *link_of(json_t *from, json_t *to, json_t *data);
/* What the object's keys say, or else `otherwise`. */
Direction direction_in(Input *input, json_t *object, Direction otherwise);

/* Each reads a graph, and returns the words to follow "read as". `lists` is an array of arrays, or
 * an object of arrays or objects. `nodes` is an array, an object, a count, or NULL. `board` gives
 * the cells of the nodes, or is NULL. */
const char *parse_json_lists(Input *input, json_t *lists);
const char *parse_json_edges(Input *input, json_t *edges, json_t *nodes, json_t *board);
/* networkx's adjacency data, which has a list of neighbours for each of the nodes. */
const char *parse_json_adjacency(Input *input, json_t *lists, json_t *nodes);

/* Whether the value is an array of a map's rows. */
gboolean is_map_array(json_t *value);
/* The keys to which a record gives a meaning of its own. */
#define RECORD_KEYS "graph edges links map grid maze nodes vertices directed params"
/* Yields the graph that the value holds, or each of an array of them. */
void read_json_value(Input *input, json_t *value);

/* A pattern for the start of a call such as "EdgeView([" or "array([". */
#define PYTHON_CALL "[\\w.]+\\([[{<]"
/* Whether the value at the source's position is Python and not JSON. It consumes nothing. */
gboolean is_python(Source *source);
/* Turns a literal into the JSON that means the same, and leaves the source just after the value.
 * NULL after a failure. */
json_t *take_python(Input *input);
/* Takes an entry from the text of a dict, without quotes or a call such as np.float64() round its
 * key and value. Those may be anything that Python prints. FALSE at the end. */
gboolean take_python_entry(Text *dict, Text *key, Text *value);
