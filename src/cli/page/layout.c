#include "page/layout.h"

#include <stdlib.h>

#include "console.h"
#include "view/escape.h"
#include "view/graphviz.h"

#define UNITS_PER_INCH 100

typedef struct {
  int x, y;
} LayoutPoint;

static gboolean take_coords(const PursuitGraph *graph, LayoutPoint *points) {
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(graph); v++)
    if (!pursuit_graph_coords(graph, v, &points[v].y, &points[v].x)) return FALSE;
  return TRUE;
}

/* Nodes are a little larger than the page's, to leave room for their rings and labels. */
static void write_dot(GString *dot, const PursuitGraph *graph) {
  guint32 n = pursuit_graph_vertex_count(graph);
  g_string_append_printf(dot,
                         "strict graph {\n"
                         "  graph [layout=%s, overlap=scale, sep=\"+0\", pack=20, splines=false];\n"
                         "  node [shape=circle, fixedsize=true, width=0.8, label=\"\"];\n"
                         "  edge [len=1.7];\n",
                         graphviz_layout_for(n));
  for (PursuitVertex v = 0; v < n; v++) {
    guint32 count;
    const PursuitVertex *next = pursuit_graph_neighbours(graph, v, &count);
    g_string_append_printf(dot, "  %u;\n", v);
    for (guint32 i = 0; i < count; i++) g_string_append_printf(dot, "  %u -- %u;\n", v, next[i]);
  }
  g_string_append(dot, "}\n");
}

/* Reads lines such as "node 7 1.25 3.5 ...", in inches from the bottom left. */
static void read_plain(const char *plain, LayoutPoint *points, guint32 n) {
  for (const char *line = plain; (line = strstr(line, "\nnode "));) {
    char *rest;
    guint64 v = g_ascii_strtoull(line + strlen("\nnode "), &rest, 10);
    double x = g_ascii_strtod(rest, &rest), y = g_ascii_strtod(rest, &rest);
    if (v < n) points[v] = (LayoutPoint){(int)(x * UNITS_PER_INCH), (int)(-y * UNITS_PER_INCH)};
    line = rest;
  }
}

static gboolean ask_graphviz(const PursuitGraph *graph, LayoutPoint *points, GError **error) {
  g_autoptr(GString) dot = g_string_new(NULL);
  write_dot(dot, graph);
  char *plain = NULL;
  size_t length;
  FILE *stream = open_memstream(&plain, &length);
  if (!stream) return refuse(error, PURSUIT_ERROR_LIMIT, "no memory for the layout");
  gboolean ok = graphviz_render(dot->str, "-Tplain", stream, error);
  fclose(stream);
  if (ok) read_plain(plain, points, pursuit_graph_vertex_count(graph));
  free(plain);
  return ok;
}

static void write_edges(GString *json, const PursuitGraph *graph) {
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(graph); v++) {
    guint32 count;
    const PursuitVertex *next = pursuit_graph_neighbours(graph, v, &count);
    for (guint32 i = 0; i < count; i++) {
      if (next[i] < v && !pursuit_graph_is_directed(graph)) continue;
      json_next(json);
      g_string_append_printf(json, "[%u,%u]", v, next[i]);
    }
  }
}

gboolean page_write_board(GString *json, const View *view, GError **error) {
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  guint32 n = pursuit_graph_vertex_count(graph);
  g_autofree LayoutPoint *points = g_new0(LayoutPoint, n);
  gboolean pinned = take_coords(graph, points);
  if (!pinned && !ask_graphviz(graph, points, error)) return FALSE;

  g_string_append_printf(json, "{\"pinned\": %s, \"directed\": %s, \"points\": [",
                         pinned ? "true" : "false",
                         pursuit_graph_is_directed(graph) ? "true" : "false");
  for (PursuitVertex v = 0; v < n; v++) {
    json_next(json);
    g_string_append_printf(json, "[%d,%d]", points[v].x, points[v].y);
  }
  g_string_append(json, "], \"labels\": [");
  for (PursuitVertex v = 0; v < n; v++) {
    g_autofree char *label = pursuit_graph_label(graph, v);
    json_next(json);
    json_text(json, label);
  }
  g_string_append(json, "], \"goals\": [");
  gboolean marks_goals = has_few_goals(view);
  for (PursuitVertex v = 0; marks_goals && v < n; v++) {
    if (!pursuit_game_is_goal(view->game, v)) continue;
    json_next(json);
    append_integer(json, v);
  }
  g_string_append(json, "], \"edges\": [");
  write_edges(json, graph);
  g_string_append(json, "]}");
  return TRUE;
}
