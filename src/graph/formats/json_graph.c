/* Adjacency lists, matrices, edge lists and node-link data in JSON. */
#include "graph/formats/grid.h"
#include "graph/formats/json.h"

#include <math.h>

/* Above this, a double no longer tells one integer from the next. */
#define EXACT_INTEGERS 9007199254740992.0

/* With as few digits as give the same number back. */
static char *real_to_text(double value) {
  if (fabs(value) < EXACT_INTEGERS && value == (gint64)value)
    return g_strdup_printf("%" G_GINT64_FORMAT, (gint64)value);
  static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], value), NULL) == value)
      break;
  return g_strdup(digits);
}

char *value_to_text(const json_t *value) {
  if (json_is_string(value)) return g_strdup(json_string_value(value));
  if (json_is_integer(value))
    return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
  if (json_is_real(value)) return real_to_text(json_real_value(value));
  gsize flags = JSON_ENCODE_ANY | JSON_COMPACT, length = json_dumpb(value, NULL, 0, flags);
  char *text = g_malloc0(length + 1);
  json_dumpb(value, text, length, flags);
  return text;
}

gboolean is_bit_matrix(json_t *rows) {
  gsize n = json_array_size(rows);
  for (gsize i = 0; i < n * n; i++) {
    json_t *row = json_array_get(rows, i / n), *entry = json_array_get(row, i % n);
    double value = json_is_number(entry) ? json_number_value(entry) : -1;
    if (json_array_size(row) != n || (value != 0 && value != 1)) return FALSE;
  }
  return n > 0;
}

static const char *advice_for(json_t *lists) {
  for (gsize i = 0; i < json_array_size(lists); i++)
    if (json_array_size(json_array_get(lists, i)) != 2) return "";
  return json_is_array(lists) ? " (if these pairs are edges, write {\"edges\": [...]})" : "";
}

static gboolean add_numbered_list(Input *input, json_t *lists, gsize v, gboolean is_matrix) {
  json_t *list = json_array_get(lists, v);
  gsize n = json_array_size(lists);
  if (!json_is_array(list))
    return input_fail(input, "expected an array of vertex %zu's neighbours, as in [[1],[0]]", v);
  for (gsize i = 0; i < json_array_size(list); i++) {
    json_t *entry = json_array_get(list, i);
    double w = json_number_value(entry);
    gboolean numeric =
        json_is_number(entry) ||
        (json_is_string(entry) && text_to_number(text_of(json_string_value(entry)), &w));
    if (is_matrix) {
      if (w != 0) graph_builder_add_edge(input->builder, v, i);
    } else if (numeric && w >= 0 && w < n && w == (Vertex)w) {
      graph_builder_add_edge(input->builder, v, (Vertex)w);
    } else {
      g_autofree char *text = value_to_text(entry);
      return input_fail(input, "vertex %zu lists %.*s, which is %s: the vertices are 0 to %zu%s", v,
                        SHOWN(text_of(text)),
                        json_is_integer(entry) ? "out of range" : "not a vertex number", n - 1,
                        advice_for(lists));
    }
  }
  return TRUE;
}

/* networkx names a grid's vertices by arrays, such as [0, 1]. */
static VertexKey add_vertex(Input *input, json_t *value) {
  if (json_is_integer(value))
    return graph_builder_vertex(input->builder, (Label){.number = json_integer_value(value)});
  if (fabs(json_real_value(value)) >= EXACT_INTEGERS)
    input_fail(input, "a vertex is too large to be exact; write it as an integer or a string");
  if (!json_is_string(value) && !json_is_number(value) && !json_is_array(value))
    input_fail(input, "a vertex must be a number or a string");
  g_autofree char *name = value_to_text(value);
  return input_vertex(input, text_of(name));
}

static json_t *either_key(json_t *object, const char *key, const char *other) {
  json_t *value = json_object_get(object, key);
  return value ? value : json_object_get(object, other);
}

json_t *link_of(json_t *from, json_t *to, json_t *data) {
  return json_pack("{sO*sO*sO*}", "source", from, "target", to, "attributes", data);
}

Direction direction_in(Input *input, json_t *object, Direction otherwise) {
  const char *key;
  json_t *value;
  json_object_foreach(object, key, value) {
    if (!text_among(text_of(key), ONE_WAY_KEYS "|" TWO_WAY_KEYS "|" KIND_KEYS) ||
        json_is_null(value) || json_is_array(value))
      continue;
    g_autofree char *text = value_to_text(value);
    Direction said = input_direction(input, text_of(key), text_of(text));
    if (said) return said;
  }
  return otherwise;
}

/* `data` is a label, or an object that may have one. */
static char *label_in(json_t *data) {
  json_t *label = json_is_object(data) ? either_key(data, "label", "weight") : data;
  return label && !json_is_null(label) ? value_to_text(label) : g_strdup("");
}

static void add_named_lists(Input *input, json_t *lists) {
  const char *name, *neighbour;
  json_t *list, *data;
  json_object_foreach(lists, name, list) {
    VertexKey from = input_vertex(input, text_of(name));
    for (gsize i = 0; i < json_array_size(list); i++)
      graph_builder_add_edge(input->builder, from, add_vertex(input, json_array_get(list, i)));
    json_object_foreach(list, neighbour, data) {
      g_autofree char *label = label_in(data);
      if (json_is_array(data) || json_object_get(data, "0") ||
          (!json_is_object(data) && text_among(text_of(label), "0 false")))
        input_fail(input,
                   "expected a weight other than 0, or one edge's attributes, from %.*s to %.*s",
                   SHOWN(text_of(name)), SHOWN(text_of(neighbour)));
      Edge edge = {from, input_vertex(input, text_of(neighbour))};
      input_edge(input, edge, text_of(label));
    }
  }
}

/* A square of zeros and ones with three or more rows is taken for a matrix, because as adjacency
 * lists each row would name a neighbour twice. */
const char *parse_json_lists(Input *input, json_t *lists) {
  input_begin(input, TRUE);
  gsize n = json_array_size(lists);
  gboolean is_matrix = input->detected && n > 1 && is_bit_matrix(lists);
  if (is_matrix && n == 2)
    input_refuse(input, "json matrix", "this could be adjacency lists or a matrix");
  if (n) graph_builder_add_range(input->builder, 0, n);
  for (gsize v = 0; v < n && !input->error; v++) add_numbered_list(input, lists, v, is_matrix);
  add_named_lists(input, lists);
  Edge edge;
  if (input_find_one_sided(input, input->directed, &edge))
    input_fail_one_sided(input, edge, advice_for(lists));
  return is_matrix ? "an adjacency matrix" : "a JSON adjacency list";
}

typedef struct {
  GHashTable *declared; /* of keys; NULL unless the vertices are declared */
  json_t *by_index;     /* the nodes, if an integer is a place among them */
} NodeList;

static json_t *node_id(json_t *node) {
  return json_is_object(node) ? either_key(node, "id", "key") : node;
}

static json_t *end_of(json_t *edge, gsize end) {
  if (!json_is_object(edge)) return json_array_get(edge, end);
  return end ? either_key(edge, "target", "to") : either_key(edge, "source", "from");
}

static VertexKey edge_end(Input *input, const NodeList *list, json_t *value) {
  json_t *node =
      json_is_integer(value) ? json_array_get(list->by_index, json_integer_value(value)) : NULL;
  VertexKey key = add_vertex(input, node ? node_id(node) : value);
  if (!list->declared || g_hash_table_contains(list->declared, GUINT_TO_POINTER(key))) return key;
  g_autofree char *name = value_to_text(value);
  return input_fail(input, "an edge names \"%.*s\", which is not among the nodes",
                    SHOWN(text_of(name)));
}

static gboolean add_edge(Input *input, const NodeList *list, json_t *edge, gsize index) {
  json_t *from = end_of(edge, 0), *to = end_of(edge, 1);
  json_t *data =
      json_is_object(edge) ? json_object_get(edge, "attributes") : json_array_get(edge, 2);
  if (!from || !to || json_array_size(edge) > 3)
    return input_fail(input,
                      "edge %zu must be [u, v], [u, v, label] or {\"source\": u, \"target\": v}",
                      index + 1);
  Edge ends = {edge_end(input, list, from), 0};
  ends.to = edge_end(input, list, to);
  g_autofree char *label = label_in(either_key(edge, "label", "weight") ? edge : data);
  Direction usual = input->directed ? FORWARD : TWO_WAY;
  input_edge_going(input, ends, text_of(label),
                   direction_in(input, json_object_size(edge) > 2 ? edge : NULL,
                                direction_in(input, data, usual)));
  return TRUE;
}

/* Nodes without an "id" are known by position, as D3 has it. D3 also links nodes by position, and
 * an integer can mean nothing else if every id is a word. */
static void declare_nodes(Input *input, NodeList *list, json_t *nodes) {
  input->has_roster = json_object_size(nodes) || json_array_size(nodes);
  for (void *at = json_object_iter(nodes); at; at = json_object_iter_next(nodes, at)) {
    VertexKey key = input_vertex(input, text_of(json_object_iter_key(at)));
    g_hash_table_add(list->declared, GUINT_TO_POINTER(key));
  }
  for (gsize i = 0; i < json_array_size(nodes) && !input->error; i++) {
    json_t *node = json_array_get(nodes, i), *id = node_id(node);
    g_autofree char *name = id ? value_to_text(id) : g_strdup_printf("%zu", i);
    if (!json_is_string(id) || text_is_number(text_of(name))) list->by_index = NULL;
    VertexKey key = id ? add_vertex(input, id) : input_vertex(input, text_of(name));
    if (!g_hash_table_add(list->declared, GUINT_TO_POINTER(key)))
      input_fail(input, "node \"%.*s\" is declared twice", SHOWN(text_of(name)));
    PursuitPoint point;
    if (json_unpack(node, "{sFsF}", "x", &point.x, "y", &point.y) == 0)
      graph_builder_set_point(input->builder, key, point);
  }
}

static gboolean add_cell(Input *input, const NodeList *list, json_t *cell, json_int_t rows,
                         json_int_t columns) {
  json_t *vertex;
  json_int_t row, column;
  const char *marks = "";
  if (json_unpack(cell, json_array_size(cell) == 3 ? "[oII]" : "[oIIs!]", &vertex, &row, &column,
                  &marks) != 0 ||
      row < 0 || row >= rows || column < 0 || column >= columns)
    return FALSE;
  VertexKey key = edge_end(input, list, vertex);
  graph_builder_set_coords(input->builder, key, row, column);
  for (; *marks && strchr(MARKS LEVEL_MARKS, *marks); marks++)
    graph_builder_mark(input->builder, key, *marks);
  return !*marks;
}

/* Any "board" without these three keys is somebody else's, and is ignored. */
static void add_board(Input *input, const NodeList *list, json_t *board) {
  json_t *cells;
  json_int_t rows, columns;
  if (json_unpack(board, "{sIsIso}", "rows", &rows, "columns", &columns, "cells", &cells) != 0 ||
      !input_check_size(input, MAX(MAX(rows, columns), 0), 0))
    return;
  graph_builder_set_extent(input->builder, rows, columns);
  for (gsize i = 0; i < json_array_size(cells) && !input->error; i++)
    if (!add_cell(input, list, json_array_get(cells, i), rows, columns))
      input_fail(input,
                 "cell %zu must be [vertex, row, column] within the board, and then any marks",
                 i + 1);
}

/* As in the judge format, N vertices are 0 to N - 1 unless an edge names N. */
static guint32 first_of_range(json_t *edges, json_int_t n) {
  for (gsize i = 0; i < 2 * json_array_size(edges); i++)
    if (json_integer_value(end_of(json_array_get(edges, i / 2), i % 2)) == n) return 1;
  return 0;
}

const char *parse_json_edges(Input *input, json_t *edges, json_t *nodes, json_t *board) {
  input_begin(input, input->directed);
  g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
  gboolean counted = json_is_integer(nodes), declared = nodes && !counted;
  json_int_t n = json_integer_value(nodes);
  NodeList list = {declared ? keys : NULL, nodes};
  declare_nodes(input, &list, nodes);
  if (n > 0) graph_builder_add_range(input->builder, first_of_range(edges, n), n);
  for (gsize i = 0; i < json_array_size(edges) && !input->error; i++)
    add_edge(input, &list, json_array_get(edges, i), i);
  add_board(input, &list, board);
  if (counted && input_build(input) && input->graph->n != n)
    input_fail(input, "an edge names a vertex that is out of range");
  return declared ? "node-link JSON" : "a JSON edge list";
}

const char *parse_json_adjacency(Input *input, json_t *lists, json_t *nodes) {
  g_autoptr(json_t) links = json_array();
  for (gsize i = 0; i < json_array_size(lists); i++)
    for (gsize j = 0; j < json_array_size(json_array_get(lists, i)); j++) {
      json_t *entry = json_array_get(json_array_get(lists, i), j);
      json_array_append_new(links,
                            link_of(node_id(json_array_get(nodes, i)), node_id(entry), entry));
    }
  return parse_json_edges(input, links, nodes, NULL);
}
