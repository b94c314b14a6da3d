#include "view/chart.h"

#include "console.h"

ChartEntry *chart_new(const PursuitGraph *graph, GError **error) {
  ChartEntry *chart = g_try_new0(ChartEntry, pursuit_graph_vertex_count(graph) + 1);
  if (!chart)
    g_set_error(error, PURSUIT_ERROR, PURSUIT_ERROR_LIMIT, "no memory for a value on each vertex");
  return chart;
}

PursuitPosition *place_until(PursuitSolution *solution, const PursuitPosition *position, int field,
                             GError **error) {
  g_autoptr(PursuitPosition) placed = pursuit_position_copy(position);
  while (pursuit_position_placing(placed) >= 0 && pursuit_position_placing(placed) != field) {
    g_autoptr(GArray) moves = pursuit_solution_moves(solution, placed, error);
    if (!moves) return NULL;
    if (!moves->len) break;
    pursuit_position_free(placed);
    placed = pursuit_position_copy(g_array_index(moves, PursuitMove, 0).position);
  }
  return g_steal_pointer(&placed);
}

static gboolean check_alone(const View *view, const PursuitPosition *position, guint field,
                            GError **error) {
  guint copies;
  pursuit_position_vertices(position, field, &copies);
  return copies == 1 ||
         refuse(error, PURSUIT_ERROR_USAGE, "%s is a team of %u; name a piece that stands alone",
                pursuit_game_field(view->game, field)->name, copies);
}

static gboolean chart_placements(ChartEntry *chart, const View *view, PursuitSolution *solution,
                                 const PursuitPosition *position, guint field, GError **error) {
  g_autoptr(GArray) moves = pursuit_solution_moves(solution, position, error);
  if (!moves) return FALSE;
  for (guint i = 0; i < moves->len; i++) {
    const PursuitMove *move = &g_array_index(moves, PursuitMove, i);
    if (!check_alone(view, move->position, field, error)) return FALSE;
    guint copies;
    chart[*pursuit_position_vertices(move->position, field, &copies)] =
        (ChartEntry){ENTRY_VALUED, move->value};
  }
  return TRUE;
}

static gboolean chart_positions(ChartEntry *chart, const View *view, PursuitSolution *solution,
                                const PursuitPosition *position, guint field, GError **error) {
  if (!check_alone(view, position, field, error)) return FALSE;
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  const char *piece = pursuit_game_field(view->game, field)->name;
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(graph); v++) {
    g_autofree char *label = pursuit_graph_label(graph, v);
    g_autofree char *setting = g_strconcat(piece, "=", label, NULL);
    g_autoptr(PursuitPosition) moved =
        pursuit_position_with(position, (const char *[]){setting, NULL}, NULL);
    if (!moved) continue; /* the piece may not stand there */
    if (!pursuit_solution_probe(solution, moved, &chart[v].value, error)) return FALSE;
    chart[v].kind = ENTRY_VALUED;
  }
  return TRUE;
}

ChartEntry *chart_piece(const View *view, PursuitSolution *solution,
                        const PursuitPosition *position, guint field, GError **error) {
  g_autoptr(PursuitPosition) placed = place_until(solution, position, (int)field, error);
  if (!placed) return NULL;
  g_autofree ChartEntry *chart = chart_new(pursuit_game_graph(view->game), error);
  if (!chart) return NULL;
  gboolean ok = pursuit_position_placing(placed) >= 0
                    ? chart_placements(chart, view, solution, placed, field, error)
                    : chart_positions(chart, view, solution, placed, field, error);
  return ok ? g_steal_pointer(&chart) : NULL;
}
