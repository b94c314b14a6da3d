#include "page/board.h"

#include "view/escape.h"
#include "view/layout.h"

/* Once for each of its labels. */
static void write_edge(GString *json, const PursuitGraph *graph, PursuitVertex from,
                       PursuitVertex to) {
  guint32 count;
  const char *const *labels = pursuit_graph_edge_labels(graph, from, to, &count);
  for (guint32 i = 0; i < MAX(count, 1); i++) {
    json_next(json);
    g_string_append_printf(json, "[%u,%u", from, to);
    if (count) {
      json_text_item(json, labels[i]);
    }
    g_string_append_c(json, ']');
  }
}

gboolean page_write_board(GString *json, const View *view, GError **error) {
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  guint32 n = pursuit_graph_vertex_count(graph);
  g_autofree LayoutPoint *points = g_new0(LayoutPoint, n);
  gboolean pinned = layout_from_coords(graph, points);
  if (!pinned && !layout_graph(view->game, points, error)) return FALSE;
  if (!pinned) layout_tighten(points, n);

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
    json_text_item(json, label);
  }
  g_string_append(json, "], \"goals\": [");
  gboolean marks_goals = has_few_goals(view);
  for (PursuitVertex v = 0; marks_goals && v < n; v++) {
    if (!pursuit_game_is_goal(view->game, v)) continue;
    json_next(json);
    append_integer(json, v);
  }
  g_string_append(json, "], \"edges\": [");
  for (Edge edge = {0}; next_edge(graph, &edge);) write_edge(json, graph, edge.from, edge.to);
  g_string_append(json, "]}");
  return TRUE;
}
