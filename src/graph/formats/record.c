/* Decides what a JSON value is, and reads a record's parameters. */
#include "graph/details.h"
#include "graph/formats/json.h"

/* A record's own keys may be in any case. */
static json_t *member(json_t *object, const char *key) {
  json_t *exact = json_object_get(object, key), *value;
  const char *name;
  json_object_foreach(exact ? NULL : object, name, value) {
    if (g_ascii_strcasecmp(name, key) == 0) return value;
  }
  return exact;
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

static const char *parse_json_map(Input *input, json_t *rows) {
  g_autoptr(GString) text = g_string_new(json_string_value(rows));
  for (gsize i = 0; i < json_array_size(rows); i++) {
    if (!append_map_row(text, json_array_get(rows, i)))
      input_fail(input, "row %zu of the map is not a string of cells", i + 1);
    g_string_append_c(text, '\n');
  }
  g_string_append_c(text, '\n');
  gboolean is_maze = text->str[strspn(text->str, " \n")] == '+';
  /* Quotes show that a space at a row's end is floor, and not stray. */
  if (!is_maze && json_is_array(rows)) g_strdelimit(text->str, " ", '.');
  (is_maze ? parse_maze : parse_map)(input, (Lines){text->str, text->str + text->len, 0});
  return is_maze ? "a maze" : "a map";
}

/* Rows of single characters are a map if they show walls or floor, and otherwise edges. */
gboolean is_map_array(json_t *value) {
  json_t *first = json_array_get(value, 0);
  if (json_string_length(json_array_get(first, 0)) != 1) return json_is_string(first);
  for (gsize i = 0; i < json_array_size(value); i++)
    for (gsize j = 0; j < json_array_size(json_array_get(value, i)); j++) {
      const char *cell = json_string_value(json_array_get(json_array_get(value, i), j));
      if (cell && text_among(text_of(cell), json_array_size(value) > 1 ? "# ." : "# . c m f"))
        return TRUE;
    }
  return FALSE;
}

static const char *parse_record(Input *input, json_t *object);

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
static const char *parse_graph(Input *input, json_t *value) {
  if (json_is_object(value)) return parse_record(input, value);
  json_t *first = json_array_get(value, 0);
  if (is_map_array(value)) return parse_json_map(input, value);
  if (is_link(first) || is_named_pairs(value)) return parse_json_edges(input, value, NULL, NULL);
  if (json_is_array(value)) return parse_json_lists(input, value);
  parse_graph6(input, text_of(json_string_value(value)));
  return "graph6";
}

static gboolean add_param(Input *input, const char *name, json_t *value, gboolean optional) {
  g_autoptr(GString) text = g_string_new(NULL);
  gboolean is_list = json_is_array(value);
  for (gsize i = 0; i < (is_list ? json_array_size(value) : 1); i++) {
    json_t *item = is_list ? json_array_get(value, i) : value;
    if (json_is_array(item) || json_is_object(item) || json_is_null(item))
      return optional ||
             input_fail(input,
                        "parameter \"%s\" must be a number, a string, a boolean or a list of those",
                        name);
    g_autofree char *part = value_to_text(item);
    g_string_append_printf(text, "%s%s", i ? "," : "", part);
  }
  graph_add_param(input->graph, name, text->str, optional);
  return TRUE;
}

static void add_params(Input *input, json_t *object) {
  json_t *params = member(object, "params"), *value;
  const char *name;
  if (params && !json_is_object(params) && !json_is_null(params))
    input_fail(input, "\"params\" must be an object, such as {\"cat\": 3}");
  json_object_foreach(params, name, value) add_param(input, name, value, FALSE);
  json_object_foreach(object, name, value) {
    if (!text_among(text_of(name), RECORD_KEYS) && !json_object_get(params, name))
      add_param(input, name, value, TRUE);
  }
}

/* Such as {"a": ["b"], "b": ["a"]}, or a dict of dicts. */
static gboolean is_object_of_lists(json_t *object) {
  const char *name;
  json_t *value;
  json_object_foreach(object, name, value) {
    if (!(json_is_array(value) || json_is_object(value)) ||
        json_is_array(json_array_get(value, 0)) || json_is_object(json_array_get(value, 0)) ||
        text_among(text_of(name), "graph edges links map grid maze nodes vertices"))
      return FALSE;
  }
  return json_object_size(object) > 0;
}

static json_t *find_nodes(json_t *object) {
  static const char *const keys[] = {"nodes", "vertices", "n"};
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    json_t *nodes = member(object, keys[i]);
    if (json_is_array(nodes) || json_is_object(nodes) || json_is_integer(nodes)) return nodes;
  }
  return NULL;
}

/* The one key that holds the graph. Beside it, "edges" may be a count and "graph" a name or
 * networkx's attributes. */
static const char *find_graph_key(Input *input, json_t *object) {
  static const char *const keys[] = {"graph", "edges", "links", "map", "grid", "maze"};
  const char *found = NULL, *fallback = NULL;
  if (json_is_array(member(object, "adjacency")) && json_is_array(find_nodes(object)) &&
      !member(object, "edges") && !member(object, "links"))
    return "adjacency";
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    json_t *value = member(object, keys[i]);
    gboolean is_edges = i == 1 || i == 2;
    if ((json_is_string(value) && !is_edges) || (json_is_object(value) && i == 0))
      fallback = keys[i];
    if (!json_is_array(value) || (i == 0 && !json_array_size(value) && find_nodes(object)))
      continue;
    if (found) input_fail(input, "the record has both \"%s\" and \"%s\"; keep one", found, keys[i]);
    found = keys[i];
  }
  if (!found && !g_strcmp0(json_string_value(member(object, "format")), "pursuit-solution"))
    input_fail(input, "a saved solution must be a regular file, and takes the ruleset's place");
  else if (!found && !fallback)
    input_fail(input,
               "the record has no graph: it needs an array under \"graph\", \"edges\" or \"map\"");
  return found ? found : fallback;
}

static const char *parse_record(Input *input, json_t *object) {
  if (is_object_of_lists(object)) return parse_json_lists(input, object);
  /* Gephi's "mixed" makes an edge one-way unless it says otherwise. */
  json_t *options = member(object, "options");
  input->directed |= !g_strcmp0(json_string_value(member(options, "type")), "mixed");
  Direction usual =
      direction_in(input, member(object, "graph"), input->directed ? FORWARD : TWO_WAY);
  input->directed = direction_in(input, object, direction_in(input, options, usual)) == FORWARD;
  const char *key = find_graph_key(input, object);
  if (!key) return NULL;
  json_t *value = member(object, key), *nodes = find_nodes(object);
  const char *reading = g_str_equal(key, "graph")       ? parse_graph(input, value)
                        : g_str_equal(key, "adjacency") ? parse_json_adjacency(input, value, nodes)
                        : text_among(text_of(key), "edges links")
                            ? parse_json_edges(input, value, nodes, member(object, "board"))
                            : parse_json_map(input, value);
  json_t *title = member(object, "title");
  input_title(input, (Text){json_string_value(title), json_string_length(title)});
  if (input_build(input)) add_params(input, object);
  return reading;
}

void read_json_value(Input *input, json_t *value) {
  json_t *first = json_array_get(value, 0);
  gboolean is_batch =
      json_is_object(first) ? !is_link(first) : json_is_array(json_array_get(first, 0));
  gboolean directed = input->directed; /* a record may change it for itself */
  for (gsize i = 0; i < (is_batch ? json_array_size(value) : 1) && !input->error; i++) {
    json_t *item = is_batch ? json_array_get(value, i) : value;
    if (json_is_array(item) || json_is_object(item))
      input_yield(input, input->line, parse_graph(input, item));
    else
      input_fail(input, "expected a JSON array or object that holds a graph; a parameter needs its "
                        "name, as in -p NAME=VALUE");
    input->directed = directed;
  }
}
