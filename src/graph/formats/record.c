#include "graph/formats/record.h"

#include "graph/details.h"
#include "graph/formats/formats.h"

#define GRAPH_KEYS "graph edges links map grid maze nodes vertices directed params"

/* A record's own keys may be in any case. */
static json_t *member(json_t *object, const char *key) {
  json_t *exact = json_object_get(object, key), *value;
  const char *name;
  json_object_foreach(exact ? NULL : object, name, value) {
    if (g_ascii_strcasecmp(name, key) == 0) return value;
  }
  return exact;
}

gboolean is_record_key(const char *key) {
  return text_among(text_of(key), GRAPH_KEYS);
}

/* A row is a string, or an array of one-character strings. */
static gboolean append_map_row(GString *text, json_t *row) {
  if (json_is_string(row)) g_string_append(text, json_string_value(row));
  for (gsize i = 0; i < json_array_size(row); i++) {
    if (json_string_length(json_array_get(row, i)) != 1) return FALSE;
    g_string_append(text, json_string_value(json_array_get(row, i)));
  }
  return json_string_length(row) || json_array_size(row);
}

static PursuitGraph *parse_json_map(JsonGraph *record, json_t *rows) {
  g_autoptr(GString) text = g_string_new(json_string_value(rows));
  for (gsize i = 0; i < json_array_size(rows); i++) {
    if (!append_map_row(text, json_array_get(rows, i))) {
      input_fail(record->input, record->line, "row %zu of the map is not a string of cells", i + 1);
      return NULL;
    }
    g_string_append_c(text, '\n');
  }
  g_string_append_c(text, '\n');
  gboolean is_maze = text->str[strspn(text->str, " \n")] == '+';
  /* Quotes show that a space at a row's end is floor, and not stray. */
  if (!is_maze && json_is_array(rows)) g_strdelimit(text->str, " ", '.');
  record->reading = is_maze ? "a maze" : "a map";
  return (is_maze ? parse_maze : parse_map)(record->input, record->line,
                                            (Lines){text->str, text->str + text->len, 0});
}

/* Rows of single characters are a map if they show walls or floor, and otherwise edges. */
gboolean is_map_array(json_t *value) {
  json_t *first = json_array_get(value, 0);
  if (json_string_length(json_array_get(first, 0)) != 1) return json_is_string(first);
  for (gsize i = 0; i < json_array_size(value); i++)
    for (gsize j = 0; j < json_array_size(json_array_get(value, i)); j++) {
      const char *cell = json_string_value(json_array_get(json_array_get(value, i), j));
      if (cell && text_among(text_of(cell), json_array_size(value) > 1 ? "# ." : "# . C M F"))
        return TRUE;
    }
  return FALSE;
}

static PursuitGraph *parse_record(JsonGraph *record, json_t *object);

static gboolean is_link(json_t *value) {
  return json_object_get(value, "source") || json_object_get(value, "from");
}

/* Such as [["a", "b"], ["b", "c"]], which cannot be the lists of numbered vertices. */
static gboolean is_named_pairs(json_t *value) {
  for (gsize i = 0; i < json_array_size(value); i++) {
    json_t *pair = json_array_get(value, i);
    const char *name = json_string_value(json_array_get(pair, 0));
    if (!name || json_array_size(pair) < 2 || text_is_number(text_of(name))) return FALSE;
  }
  return json_array_size(value) > 0;
}

/* What stands alone, or under the key "graph". */
static PursuitGraph *parse_graph(JsonGraph *record, json_t *value) {
  if (json_is_object(value)) return parse_record(record, value);
  json_t *first = json_array_get(value, 0);
  if (is_map_array(value)) return parse_json_map(record, value);
  if (is_link(first) || is_named_pairs(value)) return parse_json_edges(record, value, NULL);
  if (json_is_array(value)) return parse_json_lists(record, value);
  record->reading = "graph6";
  return parse_graph6(record->input, record->line, text_of(json_string_value(value)));
}

static gboolean add_param(JsonGraph *record, PursuitGraph *graph, const char *name, json_t *value,
                          gboolean optional) {
  g_autoptr(GString) text = g_string_new(NULL);
  gboolean is_list = json_is_array(value);
  for (gsize i = 0; i < (is_list ? json_array_size(value) : 1); i++) {
    json_t *item = is_list ? json_array_get(value, i) : value;
    if (json_is_array(item) || json_is_object(item) || json_is_null(item))
      return optional || input_fail(record->input, record->line,
                                    "parameter \"%s\" must be a number, a string, true, false or a "
                                    "list of those",
                                    name);
    g_autofree char *part = value_to_text(item);
    g_string_append_printf(text, "%s%s", i ? "," : "", part);
  }
  graph_add_param(graph, name, text->str, optional);
  return TRUE;
}

static gboolean add_params(JsonGraph *record, PursuitGraph *graph, json_t *object) {
  json_t *params = member(object, "params"), *value;
  const char *name;
  if (params && !json_is_object(params) && !json_is_null(params))
    return input_fail(record->input, record->line,
                      "\"params\" must be an object, such as {\"cat\": 3}");
  json_object_foreach(params, name, value) {
    if (!add_param(record, graph, name, value, FALSE)) return FALSE;
  }
  json_object_foreach(object, name, value) {
    if (!is_record_key(name) && !json_object_get(params, name))
      add_param(record, graph, name, value, TRUE);
  }
  return TRUE;
}

/* Such as {"a": ["b"], "b": ["a"]}. */
static gboolean is_object_of_lists(json_t *object) {
  const char *name;
  json_t *value;
  json_object_foreach(object, name, value) {
    if (!json_is_array(value) || json_is_array(json_array_get(value, 0)) ||
        json_is_object(json_array_get(value, 0)) ||
        text_among(text_of(name), "graph edges links map grid maze nodes vertices"))
      return FALSE;
  }
  return json_object_size(object) > 0;
}

static json_t *find_nodes(json_t *object) {
  static const char *const keys[] = {"nodes", "vertices", "n"};
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    json_t *nodes = member(object, keys[i]);
    if (json_is_array(nodes) || json_is_integer(nodes)) return nodes;
  }
  return NULL;
}

/* The one key that holds the graph. Beside it, "edges" may be a count and "graph" a name or
 * networkx's attributes. */
static const char *find_graph_key(JsonGraph *record, json_t *object) {
  static const char *const keys[] = {"graph", "edges", "links", "map", "grid", "maze"};
  const char *found = NULL, *fallback = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    json_t *value = member(object, keys[i]);
    gboolean is_edges = i == 1 || i == 2;
    if ((json_is_string(value) && !is_edges) || (json_is_object(value) && i == 0))
      fallback = keys[i];
    if (!json_is_array(value) || (i == 0 && !json_array_size(value) && find_nodes(object)))
      continue;
    if (found) {
      input_fail(record->input, record->line, "the record has both \"%s\" and \"%s\"; keep one",
                 found, keys[i]);
      return NULL;
    }
    found = keys[i];
  }
  if (!found && !fallback)
    input_fail(record->input, record->line,
               "the record has no graph: it needs an array under \"graph\", \"edges\" or \"map\"");
  return found ? found : fallback;
}

static PursuitGraph *parse_record(JsonGraph *record, json_t *object) {
  if (is_object_of_lists(object)) return parse_json_lists(record, object);
  json_t *directed = member(object, "directed");
  if (directed && !json_is_boolean(directed)) {
    input_fail(record->input, record->line, "\"directed\" must be true or false");
    return NULL;
  }
  if (directed) record->directed = json_is_true(directed);
  const char *key = find_graph_key(record, object);
  if (!key) return NULL;
  json_t *value = member(object, key);
  g_autoptr(PursuitGraph) graph = g_str_equal(key, "graph") ? parse_graph(record, value)
                                  : text_among(text_of(key), "edges links")
                                      ? parse_json_edges(record, value, find_nodes(object))
                                      : parse_json_map(record, value);
  return graph && add_params(record, graph, object) ? g_steal_pointer(&graph) : NULL;
}

static void read_one(Input *input, guint64 line, json_t *value) {
  JsonGraph record = {input, line, input->directed, NULL};
  if (!json_is_array(value) && !json_is_object(value)) {
    input_fail(input, line,
               "expected a JSON array or object that holds a graph; a parameter needs its name, "
               "as in -p NAME=VALUE");
    return;
  }
  PursuitGraph *graph = parse_graph(&record, value);
  input_yield(input, line, graph, record.reading);
}

static gboolean is_batch(json_t *value) {
  json_t *first = json_array_get(value, 0);
  return json_is_object(first) ? !is_link(first) : json_is_array(json_array_get(first, 0));
}

void read_json_value(Input *input, guint64 line, json_t *value) {
  if (!is_batch(value)) {
    read_one(input, line, value);
    return;
  }
  for (gsize i = 0; i < json_array_size(value) && !input->error; i++)
    read_one(input, line, json_array_get(value, i));
}
