/* Writes a graph so that it reads back the same: as a maze, or as a JSON record. */
#include "graph/details.h"
#include "graph/formats/json.h"
#include "graph/read/text.h"

#include <stdlib.h>

#define LEAST_CELL_WIDTH 2 /* characters */

/* For each vertex, the marks on it, or NULL. */
static GPtrArray *marks_by_vertex(const PursuitGraph *graph) {
  GPtrArray *texts = g_ptr_array_new_full(graph->n, g_free);
  g_ptr_array_set_size(texts, (gint)graph->n);
  for (int mark = 1; mark < MARK_COUNT; mark++) {
    guint32 count;
    const Vertex *marked = graph_marked(graph, (char)mark, &count);
    for (guint32 i = 0; i < count; i++) {
      g_autofree char *earlier = texts->pdata[marked[i]];
      texts->pdata[marked[i]] = g_strdup_printf("%s%c", earlier ? earlier : "", mark);
    }
  }
  return texts;
}

/* Whether the line would be read as a title, and not as a comment or the start of another format.
 */
static gboolean is_plain_title(const char *title) {
  Text text = text_of(title);
  return g_unichar_isalpha(g_utf8_get_char(title)) && text_contains(text, " ") &&
         !text_ends(text, ' ') && !text_has_any(text, "\n\r\t=[{(");
}

/* A record's title is also a parameter, like any key that the reader does not know. */
static gboolean is_title(const PursuitGraph *graph, const GraphParam *param) {
  return param->optional && pursuit_graph_title(graph) && g_str_equal(param->name, "title");
}

static gboolean has_params(const PursuitGraph *graph) {
  guint32 count;
  const GraphParam *params = graph_params(graph, &count);
  return count > 1 || (count == 1 && !is_title(graph, params));
}

/* A level's marks, such as pellets, have no place in a maze, and a word would pass for a table's.
 */
static gboolean fits_a_cell(const char *marks) {
  return !marks || text_matches(text_of(marks), "(?-i)(?!.*[a-z]{3})[a-zA-Z0-9]+$");
}

static gboolean fits_a_maze(const PursuitGraph *graph, const GPtrArray *marks) {
  const GraphDetails *details = graph->details;
  if (!details || details->cell_count != graph->n || has_params(graph) || details->points ||
      graph->directed || graph->edge_labels.first ||
      (gint64)details->rows * details->columns > GRAPH_MAX_VERTICES ||
      (details->title && !is_plain_title(details->title)))
    return FALSE;
  for (Vertex v = 0; v < graph->n; v++) {
    Cell cell = details->coords[v];
    Label label = graph_label(graph, v);
    if (label.name || label.number != (gint64)cell.row * details->columns + cell.column ||
        !fits_a_cell(marks->pdata[v]))
      return FALSE;
    for (guint32 arc = graph->out.first[v]; arc < graph->out.first[v + 1]; arc++) {
      Cell next = details->coords[graph->out.next[arc]];
      if (abs(next.row - cell.row) + abs(next.column - cell.column) != 1) return FALSE;
    }
  }
  return TRUE;
}

static gboolean joins(const PursuitGraph *graph, Vertex from, Vertex to) {
  return from != PURSUIT_NO_VERTEX && to != PURSUIT_NO_VERTEX && graph_has_edge(graph, from, to);
}

static void append_repeated(GString *out, char c, gsize times) {
  while (times--) g_string_append_c(out, c);
}

static void write_walls_above(GString *out, const PursuitGraph *graph, int row, gsize width) {
  for (int column = 0; column < graph->details->columns; column++) {
    gboolean is_open =
        joins(graph, graph_cell(graph, row - 1, column), graph_cell(graph, row, column));
    append_repeated(g_string_append_c(out, '+'), is_open ? ' ' : '-', width);
  }
  g_string_append(out, "+\n");
}

static void write_cells(GString *out, const PursuitGraph *graph, int row, gsize width,
                        const GPtrArray *marks) {
  for (int column = 0; column < graph->details->columns; column++) {
    Vertex v = graph_cell(graph, row, column);
    g_string_append_c(out, joins(graph, graph_cell(graph, row, column - 1), v) ? ' ' : '|');
    const char *text = v != PURSUIT_NO_VERTEX && marks->pdata[v] ? marks->pdata[v] : "";
    append_repeated(g_string_append(out, text), v == PURSUIT_NO_VERTEX ? '#' : ' ',
                    width - strlen(text));
  }
  g_string_append(out, "|\n");
}

static void write_maze(GString *out, const PursuitGraph *graph, const GPtrArray *marks) {
  gsize width = LEAST_CELL_WIDTH;
  for (Vertex v = 0; v < graph->n; v++)
    if (marks->pdata[v]) width = MAX(width, strlen(marks->pdata[v]));
  if (graph->details->title) g_string_append_printf(out, "%s\n", graph->details->title);
  for (int row = 0; row < graph->details->rows; row++) {
    write_walls_above(out, graph, row, width);
    write_cells(out, graph, row, width, marks);
  }
  write_walls_above(out, graph, graph->details->rows, width);
}

static int append_dump(const char *bytes, size_t length, void *out) {
  g_string_append_len(out, bytes, (gssize)length);
  return 0;
}

/* Takes the value. The record is written piece by piece, so that it has a line for each item, and
 * a large graph is never held as JSON values. */
static void append_json(GString *out, json_t *value) {
  json_dump_callback(value, append_dump, out, JSON_ENCODE_ANY);
  json_decref(value);
}

static void append_member(GString *out, const char *key, json_t *value) {
  append_json(g_string_append(out, ",\n  "), json_string(key));
  append_json(g_string_append(out, ": "), value);
}

static void append_item(GString *out, json_t *item) {
  append_json(g_string_append(out, out->str[out->len - 1] == '[' ? "\n    " : ",\n    "), item);
}

static json_t *vertex_to_json(const PursuitGraph *graph, Vertex vertex) {
  Label label = graph_label(graph, vertex);
  return label.name ? json_string(label.name) : json_integer(label.number);
}

static void write_nodes(GString *out, const PursuitGraph *graph) {
  g_autofree PursuitPoint *points = pursuit_graph_drawing(graph);
  g_string_append(out, ",\n  \"nodes\": [");
  for (Vertex v = 0; v < graph->n; v++) {
    json_t *id = vertex_to_json(graph, v);
    append_item(out,
                points ? json_pack("{sosfsf}", "id", id, "x", points[v].x, "y", points[v].y) : id);
  }
  g_string_append(out, "\n  ]");
}

static void write_edges(GString *out, const PursuitGraph *graph) {
  g_string_append(out, ",\n  \"edges\": [");
  for (Vertex v = 0; v < graph->n; v++)
    for (guint32 arc = graph->out.first[v]; arc < graph->out.first[v + 1]; arc++) {
      Vertex w = graph->out.next[arc];
      guint32 count;
      const char *const *labels = graph_edge_labels(graph, v, w, &count);
      for (guint32 i = 0; i < MAX(count, 1) && (graph->directed || v <= w); i++)
        append_item(out, json_pack("[oos*]", vertex_to_json(graph, v), vertex_to_json(graph, w),
                                   labels ? labels[i] : NULL));
    }
  g_string_append(out, "\n  ]");
}

static void write_board(GString *out, const PursuitGraph *graph, const GPtrArray *marks) {
  int row, column;
  if (!pursuit_graph_extent(graph, &row, &column)) return;
  g_string_append_printf(out, ",\n  \"board\": {\"rows\": %d, \"columns\": %d, \"cells\": [", row,
                         column);
  for (Vertex v = 0; v < graph->n; v++)
    if (pursuit_graph_coords(graph, v, &row, &column))
      append_item(out,
                  json_pack("[oiis*]", vertex_to_json(graph, v), row, column, marks->pdata[v]));
  g_string_append(out, "\n  ]}");
}

/* A parameter that a ruleset may ignore stands outside "params", as it did when it was read. */
static void write_params(GString *out, const PursuitGraph *graph) {
  g_autoptr(json_t) required = json_object();
  const char *title = pursuit_graph_title(graph);
  guint32 count;
  const GraphParam *params = graph_params(graph, &count);
  for (guint32 i = 0; i < count; i++) {
    if (!params[i].optional)
      json_object_set_new(required, params[i].name, json_string(params[i].value));
    else if (!is_title(graph, &params[i]))
      append_member(out, params[i].name, json_string(params[i].value));
  }
  if (title) append_member(out, "title", json_string(title));
  if (json_object_size(required)) append_member(out, "params", json_incref(required));
}

char *pursuit_graph_to_text(const PursuitGraph *graph, gboolean may_be_maze) {
  GString *out = g_string_new(NULL);
  g_autoptr(GPtrArray) marks = marks_by_vertex(graph);
  if (may_be_maze && fits_a_maze(graph, marks)) {
    write_maze(out, graph, marks);
  } else {
    g_string_append_printf(out, "{\n  \"directed\": %s", graph->directed ? "true" : "false");
    write_params(out, graph);
    write_nodes(out, graph);
    write_edges(out, graph);
    write_board(out, graph, marks);
    g_string_append(out, "\n}\n");
  }
  return g_string_free(out, FALSE);
}
