#include "saved/graph_json.h"

#include <math.h>

#include "graph/builder.h"
#include "graph/details.h"

json_t *text_to_json(const char *text) {
  if (!text) return json_null();
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return json_string(valid);
}

json_t *real_to_json(double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return json_string(g_ascii_dtostr(text, sizeof text, number));
}

gboolean real_from_json(const json_t *value, double *number) {
  char *end = NULL;
  if (json_is_string(value)) *number = g_ascii_strtod(json_string_value(value), &end);
  return end && !*end && !isnan(*number);
}

json_t *label_to_json(Label label) {
  return label.name ? text_to_json(label.name) : json_integer(label.number);
}

static json_t *vertex_to_json(const PursuitGraph *graph, Vertex vertex) {
  return label_to_json(graph_label(graph, vertex));
}

static void add_edge(json_t *edges, const PursuitGraph *graph, Vertex from, Vertex to) {
  guint32 count;
  const char *const *labels = graph_edge_labels(graph, from, to, &count);
  for (guint32 i = 0; i < MAX(count, 1); i++)
    json_array_append_new(edges, json_pack("[ooo*]", vertex_to_json(graph, from),
                                           vertex_to_json(graph, to),
                                           count ? text_to_json(labels[i]) : NULL));
}

json_t *graph_to_json(const PursuitGraph *graph) {
  json_t *vertices = json_array(), *edges = json_array(), *coords = json_array();
  for (Vertex v = 0; v < graph->n; v++) {
    json_array_append_new(vertices, vertex_to_json(graph, v));
    for (guint32 arc = graph->out.first[v]; arc < graph->out.first[v + 1]; arc++)
      if (graph->directed || v <= graph->out.next[arc])
        add_edge(edges, graph, v, graph->out.next[arc]);
    int row, column;
    if (pursuit_graph_coords(graph, v, &row, &column))
      json_array_append_new(coords, json_pack("[oii]", vertex_to_json(graph, v), row, column));
  }
  return json_pack("{sbsososo}", "directed", graph->directed, "vertices", vertices, "edges", edges,
                   "coords", coords);
}

json_t *graph_display_to_json(const PursuitGraph *graph) {
  json_t *marks = json_array(), *points = json_array(), *params = json_array();
  guint32 count;
  for (int mark = 1; mark < MARK_COUNT; mark++) {
    const Vertex *marked = graph_marked(graph, (char)mark, &count);
    for (guint32 i = 0; i < count; i++)
      json_array_append_new(marks, json_pack("[oi]", vertex_to_json(graph, marked[i]), mark));
  }
  for (Vertex v = 0; graph->details && graph->details->points && v < graph->n; v++)
    json_array_append_new(points, json_pack("[ooo]", vertex_to_json(graph, v),
                                            real_to_json(graph->details->points[v].x),
                                            real_to_json(graph->details->points[v].y)));
  const GraphParam *given = graph_params(graph, &count);
  for (guint32 i = 0; i < count; i++)
    json_array_append_new(params, json_pack("[oob]", text_to_json(given[i].name),
                                            text_to_json(given[i].value), given[i].optional));
  int rows = 0, columns = 0;
  pursuit_graph_extent(graph, &rows, &columns);
  return json_pack("{sososIsos[ii]sososo}", "title", text_to_json(pursuit_graph_title(graph)),
                   "source", text_to_json(graph->source), "line", (json_int_t)graph->line,
                   "reading", text_to_json(graph->reading), "extent", rows, columns, "marks", marks,
                   "points", points, "params", params);
}

/* Each reads one item of a list, and fails if it is malformed. */
typedef gboolean (*ItemReader)(GraphBuilder *builder, json_t *item);

static gboolean read_label(GraphBuilder *builder, const json_t *label, VertexKey *key) {
  if (!json_is_integer(label) && !json_is_string(label)) return FALSE;
  *key =
      graph_builder_vertex(builder, (Label){json_string_value(label), json_integer_value(label)});
  return TRUE;
}

static gboolean read_vertex(GraphBuilder *builder, json_t *item) {
  return read_label(builder, item, &(VertexKey){0});
}

static gboolean read_edge(GraphBuilder *builder, json_t *item) {
  VertexKey from, to;
  if (!read_label(builder, json_array_get(item, 0), &from) ||
      !read_label(builder, json_array_get(item, 1), &to))
    return FALSE;
  graph_builder_add_labelled_edge(builder, from, to, json_string_value(json_array_get(item, 2)));
  return TRUE;
}

static gboolean read_cell(GraphBuilder *builder, json_t *item) {
  VertexKey vertex;
  json_t *label;
  int row, column;
  if (json_unpack(item, "[oii]", &label, &row, &column) || !read_label(builder, label, &vertex) ||
      MIN(row, column) < 0 || MAX(row, column) == G_MAXINT)
    return FALSE;
  graph_builder_set_coords(builder, vertex, row, column);
  return TRUE;
}

static gboolean read_mark(GraphBuilder *builder, json_t *item) {
  VertexKey vertex;
  json_t *label;
  int mark;
  if (json_unpack(item, "[oi]", &label, &mark) || !read_label(builder, label, &vertex) ||
      mark < 1 || mark >= MARK_COUNT)
    return FALSE;
  graph_builder_mark(builder, vertex, (char)mark);
  return TRUE;
}

static gboolean read_point(GraphBuilder *builder, json_t *item) {
  VertexKey vertex;
  PursuitPoint point;
  if (!read_label(builder, json_array_get(item, 0), &vertex) ||
      !real_from_json(json_array_get(item, 1), &point.x) ||
      !real_from_json(json_array_get(item, 2), &point.y) || !isfinite(point.x + point.y))
    return FALSE;
  graph_builder_set_point(builder, vertex, point);
  return TRUE;
}

static gboolean read_list(GraphBuilder *builder, const json_t *list, ItemReader read) {
  for (gsize i = 0; i < json_array_size(list); i++)
    if (!read(builder, json_array_get(list, i))) return FALSE;
  return json_is_array(list);
}

static gboolean read_origin(PursuitGraph *graph, json_t *display) {
  const char *title = json_string_value(json_object_get(display, "title")),
             *source = json_string_value(json_object_get(display, "source")), *name, *value;
  if (title) graph_set_title(graph, title, strlen(title));
  if (source) graph->source = g_ref_string_new(source);
  if (source) graph->line = json_integer_value(json_object_get(display, "line"));
  graph->reading = g_intern_string(json_string_value(json_object_get(display, "reading")));
  json_t *params = json_object_get(display, "params");
  for (gsize i = 0; i < json_array_size(params); i++) {
    int is_optional;
    if (json_unpack(json_array_get(params, i), "[ssb]", &name, &value, &is_optional)) return FALSE;
    graph_add_param(graph, name, value, is_optional);
  }
  return TRUE;
}

PursuitGraph *graph_from_json(json_t *given, json_t *display, const PursuitContext *context,
                              GError **error) {
  g_autoptr(GraphBuilder) builder =
      graph_builder_new(json_is_true(json_object_get(given, "directed")));
  graph_builder_set_context(builder, context, 0);
  int rows, columns;
  if (!read_list(builder, json_object_get(given, "vertices"), read_vertex) ||
      !read_list(builder, json_object_get(given, "edges"), read_edge) ||
      !read_list(builder, json_object_get(given, "coords"), read_cell) ||
      !read_list(builder, json_object_get(display, "marks"), read_mark) ||
      !read_list(builder, json_object_get(display, "points"), read_point) ||
      json_unpack(display, "{s[ii]}", "extent", &rows, &columns))
    return NULL;
  if (rows > 0 && columns > 0) graph_builder_set_extent(builder, rows, columns);
  g_autoptr(PursuitGraph) graph = graph_builder_finish(builder, error);
  return graph && read_origin(graph, display) ? g_steal_pointer(&graph) : NULL;
}
