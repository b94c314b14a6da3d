#include "graph/formats/json_graph.h"

#include "graph/formats/roster.h"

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
  for (gsize i = 0; i < n; i++) {
    json_t *row = json_array_get(rows, i);
    if (json_array_size(row) != n) return FALSE;
    for (gsize j = 0; j < n; j++) {
      json_t *entry = json_array_get(row, j);
      if (!json_is_number(entry) ||
          (json_number_value(entry) != 0 && json_number_value(entry) != 1))
        return FALSE;
    }
  }
  return n > 0;
}

static gboolean is_all_pairs(json_t *lists) {
  for (gsize i = 0; i < json_array_size(lists); i++)
    if (json_array_size(json_array_get(lists, i)) != 2) return FALSE;
  return json_is_array(lists);
}

static const char *advice_for(json_t *lists) {
  return is_all_pairs(lists) ? " (if these pairs are edges, write {\"edges\": [...]})" : "";
}

static gboolean add_numbered_list(JsonGraph *record, json_t *lists, gsize v, gboolean is_matrix,
                                  GraphBuilder *builder) {
  json_t *list = json_array_get(lists, v);
  gsize n = json_array_size(lists);
  if (!json_is_array(list))
    return input_fail(record->input, record->line,
                      "expected an array of vertex %zu's neighbours, as in [[1],[0]]", v);
  for (gsize i = 0; i < json_array_size(list); i++) {
    json_t *entry = json_array_get(list, i);
    double w = json_number_value(entry);
    gboolean numeric =
        json_is_number(entry) ||
        (json_is_string(entry) && text_to_number(text_of(json_string_value(entry)), &w));
    if (is_matrix) {
      if (w != 0) graph_builder_add_edge(builder, v, i);
    } else if (numeric && w >= 0 && w < n && w == (Vertex)w) {
      graph_builder_add_edge(builder, v, (Vertex)w);
    } else {
      g_autofree char *text = value_to_text(entry);
      return input_fail(record->input, record->line,
                        "vertex %zu lists %.*s, which is %s: the vertices are 0 to %zu%s", v,
                        SHOWN(text_of(text)),
                        json_is_integer(entry) ? "out of range" : "not a vertex number", n - 1,
                        advice_for(lists));
    }
  }
  return TRUE;
}

/* A square of zeros and ones with three or more rows is taken for a matrix, because as adjacency
 * lists each row would name a neighbour twice. */
static void add_numbered_lists(JsonGraph *record, json_t *lists, GraphBuilder *builder) {
  Input *input = record->input;
  gsize n = json_array_size(lists);
  gboolean is_matrix = input->detected && n > 1 && is_bit_matrix(lists);
  if (is_matrix && n == 2)
    input_fail_ambiguous(input, record->line, "adjacency lists", "json", "an adjacency matrix",
                         "matrix");

  if (is_matrix) record->reading = "an adjacency matrix";
  graph_builder_add_range(builder, 0, n);
  for (gsize v = 0; v < n && !input->error; v++)
    add_numbered_list(record, lists, v, is_matrix, builder);
}

/* networkx names a grid's vertices by arrays, such as [0, 1]. */
static char *vertex_name(JsonGraph *record, json_t *value) {
  if (fabs(json_real_value(value)) >= EXACT_INTEGERS)
    input_fail(record->input, record->line,
               "the vertex %g is too large to be exact; write it as an integer or a string",
               json_real_value(value));
  if (json_is_string(value) || json_is_number(value) || json_is_array(value))
    return value_to_text(value);
  input_fail(record->input, record->line, "a vertex must be a number or a string");
  return g_strdup("");
}

static VertexKey add_vertex(JsonGraph *record, GraphBuilder *builder, json_t *value) {
  if (json_is_integer(value))
    return graph_builder_vertex(builder, (Label){.number = json_integer_value(value)});
  g_autofree char *name = vertex_name(record, value);
  return input_vertex(record->input, record->line, builder, text_of(name));
}

static void add_named_lists(JsonGraph *record, json_t *lists, GraphBuilder *builder) {
  const char *name;
  json_t *list;
  json_object_foreach(lists, name, list) {
    VertexKey from = input_vertex(record->input, record->line, builder, text_of(name));
    for (gsize i = 0; i < json_array_size(list); i++)
      graph_builder_add_edge(builder, from, add_vertex(record, builder, json_array_get(list, i)));
  }
}

PursuitGraph *parse_json_lists(JsonGraph *record, json_t *lists) {
  g_autoptr(GraphBuilder) builder = input_builder(record->input, TRUE);
  record->reading = "a JSON adjacency list";
  (json_is_array(lists) ? add_numbered_lists : add_named_lists)(record, lists, builder);
  g_autoptr(PursuitGraph) graph = input_build(record->input, record->line, builder);
  Edge edge;
  if (!graph || graph_settle_direction(graph, record->directed, &edge))
    return g_steal_pointer(&graph);
  input_fail_one_sided(record->input, record->line, graph, edge, advice_for(lists));
  return NULL;
}

static json_t *either_key(json_t *object, const char *key, const char *other) {
  json_t *value = json_object_get(object, key);
  return value ? value : json_object_get(object, other);
}

/* `nodes` is NULL unless the vertices are declared. If `by_index`, an end is a place among them. */
typedef struct {
  Roster *roster;
  json_t *nodes;
  gboolean by_index;
} NodeList;

static json_t *node_id(json_t *node) {
  return json_is_object(node) ? json_object_get(node, "id") : node;
}

static VertexKey edge_end(JsonGraph *record, const NodeList *list, json_t *value) {
  Roster *roster = list->roster;
  if (!list->nodes) return add_vertex(record, roster->builder, value);
  json_t *node = list->by_index && json_is_integer(value)
                     ? json_array_get(list->nodes, json_integer_value(value))
                     : NULL;
  if (node) value = node_id(node);
  g_autofree char *name = vertex_name(record, value);
  return roster_use(roster, record->line, name);
}

static void add_edge(JsonGraph *record, const NodeList *list, json_t *edge, gsize index) {
  gboolean is_link = json_is_object(edge);
  json_t *from = is_link ? either_key(edge, "source", "from") : json_array_get(edge, 0);
  json_t *to = is_link ? either_key(edge, "target", "to") : json_array_get(edge, 1);
  json_t *label = is_link ? edge : json_array_get(edge, 2);
  if (json_is_object(label)) label = either_key(label, "label", "weight");
  if (!from || !to || json_array_size(edge) > 3) {
    input_fail(record->input, record->line,
               "edge %zu must be [u, v], [u, v, label] or {\"source\": u, \"target\": v}",
               index + 1);
    return;
  }
  Edge ends = {edge_end(record, list, from), 0};
  ends.to = edge_end(record, list, to);
  g_autofree char *text = label && !json_is_null(label) ? value_to_text(label) : NULL;
  input_edge(record->input, record->line, list->roster->builder, ends, text_of(text ? text : ""));
}

/* Nodes without an "id" are known by position, as D3 has it. */
static void declare_nodes(JsonGraph *record, Roster *roster, json_t *nodes) {
  for (gsize i = 0; i < json_array_size(nodes) && !record->input->error; i++) {
    json_t *id = node_id(json_array_get(nodes, i));
    g_autofree char *name = id ? vertex_name(record, id) : g_strdup_printf("%zu", i);
    roster_declare(roster, record->line, name);
  }
}

/* D3 also links nodes by position. An integer can mean nothing else if every id is a word. */
static gboolean all_ids_are_words(json_t *nodes) {
  for (gsize i = 0; i < json_array_size(nodes); i++) {
    const char *id = json_string_value(node_id(json_array_get(nodes, i)));
    if (!id || text_is_number(text_of(id))) return FALSE;
  }
  return TRUE;
}

/* As in the judge format, N vertices are 0 to N - 1 unless an edge names N. */
static guint32 first_of_range(json_t *edges, json_int_t n) {
  for (gsize i = 0; i < json_array_size(edges); i++) {
    json_t *edge = json_array_get(edges, i);
    json_t *ends[] = {json_array_get(edge, 0), json_array_get(edge, 1),
                      either_key(edge, "source", "from"), either_key(edge, "target", "to")};
    for (gsize j = 0; j < G_N_ELEMENTS(ends); j++)
      if (json_is_integer(ends[j]) && json_integer_value(ends[j]) == n) return 1;
  }
  return 0;
}

PursuitGraph *parse_json_edges(JsonGraph *record, json_t *edges, json_t *nodes) {
  Input *input = record->input;
  g_autoptr(Roster) roster = roster_new(input, record->directed);
  gboolean declared = json_is_array(nodes), counted = json_is_integer(nodes);
  json_int_t n = json_integer_value(nodes);
  record->reading = declared ? "node-link JSON" : "a JSON edge list";
  NodeList list = {roster, declared ? nodes : NULL, all_ids_are_words(nodes)};
  declare_nodes(record, roster, nodes);
  if (n > 0) graph_builder_add_range(roster->builder, first_of_range(edges, n), n);
  for (gsize i = 0; i < json_array_size(edges) && !input->error; i++)
    add_edge(record, &list, json_array_get(edges, i), i);
  g_autoptr(PursuitGraph) graph = roster_build(roster, record->line);
  if (graph && counted && graph->n != n)
    input_fail(input, record->line,
               "the record says that there are %" JSON_INTEGER_FORMAT
               " vertices, but an edge names one that is out of range",
               n);

  return input->error ? NULL : g_steal_pointer(&graph);
}
