#include "view/chart.h"

#include "base/error.h"

ChartEntry *chart_new(const PursuitGraph *graph, GError **error) {
  ChartEntry *chart = g_try_new0(ChartEntry, pursuit_graph_vertex_count(graph) + 1);
  if (!chart)
    g_set_error(error, PURSUIT_ERROR, PURSUIT_ERROR_LIMIT, "no memory for a value on each vertex");
  return chart;
}

static gboolean places_other_than(const PursuitPosition *position, int field) {
  return pursuit_position_placing(position) >= 0 && pursuit_position_placing(position) != field;
}

/* Takes the rolls from the line of play, so that the two agree. */
static PursuitPosition *roll_until(PursuitSolution *solution, const PursuitPosition *position,
                                   int field, GError **error) {
  g_autoptr(GPtrArray) line = pursuit_solution_line(solution, position, error);
  if (!line) return NULL;
  guint i = 0;
  while (i + 1 < line->len && places_other_than(line->pdata[i], field)) i++;
  return pursuit_position_copy(line->pdata[i]);
}

PursuitPosition *place_until(PursuitSolution *solution, const PursuitPosition *position, int field,
                             GError **error) {
  g_autoptr(PursuitPosition) placed = pursuit_position_copy(position);
  while (places_other_than(placed, field)) {
    if (pursuit_position_is_random(placed)) return roll_until(solution, placed, field, error);
    g_autoptr(GArray) moves = pursuit_solution_moves(solution, placed, error);
    if (!moves) return NULL;
    if (!moves->len) break;
    pursuit_position_free(placed);
    placed = pursuit_position_copy(g_array_index(moves, PursuitMove, 0).position);
  }
  return g_steal_pointer(&placed);
}

/* The copies of one piece that stay where they are, while one more tries each vertex. */
typedef struct {
  const View *view;
  PursuitSolution *solution;
  guint field;
  GArray *others; /* of PursuitVertex, ascending */
  ChartEntry *chart;
} Charter;

static gboolean find_others(Charter *charter, const PursuitPosition *position, const char *copy,
                            GError **error) {
  const View *view = charter->view;
  guint count;
  const PursuitVertex *vertices = pursuit_position_vertices(position, charter->field, &count);
  if (pursuit_game_field(view->game, charter->field)->hidden) return TRUE;
  g_array_append_vals(charter->others, vertices, count);
  for (guint i = 0; i < count; i++) {
    g_autofree char *label = pursuit_graph_label(pursuit_game_graph(view->game), vertices[i]);
    if (copy && !g_str_equal(label, copy)) continue;
    g_array_remove_index(charter->others, i);
    return TRUE;
  }
  if (!copy || (g_str_equal(copy, "off") && pursuit_position_has_off(position, charter->field)))
    return TRUE;
  g_autofree char *places = field_text(position, charter->field);
  const char *name = pursuit_game_field(view->game, charter->field)->name;
  return fail_with(error, PURSUIT_ERROR_USAGE, "there is no %s on %s: %s=%s", name, copy, name,
                   places);
}

/* The vertex of the copy that is not among the others; PURSUIT_NO_VERTEX unless there is just one.
 */
static PursuitVertex find_extra(const Charter *charter, const PursuitPosition *position) {
  guint count, first = 0;
  const PursuitVertex *vertices = pursuit_position_vertices(position, charter->field, &count);
  const PursuitVertex *others = (const PursuitVertex *)charter->others->data;
  if (count != charter->others->len + 1) return PURSUIT_NO_VERTEX;
  while (first + 1 < count && vertices[first] == others[first]) first++;
  for (guint i = first + 1; i < count; i++)
    if (vertices[i] != others[i - 1]) return PURSUIT_NO_VERTEX;
  return vertices[first];
}

static gboolean chart_placements(Charter *charter, const PursuitPosition *position,
                                 const char *copy, GError **error) {
  g_autoptr(GArray) moves = pursuit_solution_moves(charter->solution, position, error);
  if (!moves || (moves->len &&
                 !find_others(charter, g_array_index(moves, PursuitMove, 0).position, copy, error)))
    return FALSE;
  for (guint i = 0; i < moves->len; i++) {
    const PursuitMove *move = &g_array_index(moves, PursuitMove, i);
    PursuitVertex vertex = find_extra(charter, move->position);
    if (vertex == PURSUIT_NO_VERTEX) continue;
    charter->chart[vertex].kind = ENTRY_VALUED;
    if (!evaluate_move(charter->view->game, charter->solution, position, move,
                       &charter->chart[vertex].value, error))
      return FALSE;
  }
  return TRUE;
}

PursuitPosition *position_with_piece_on(const View *view, const PursuitPosition *position,
                                        guint field, PursuitVertex vertex,
                                        const PursuitVertex *others, guint other_count) {
  g_autoptr(GString) setting = g_string_new(pursuit_game_field(view->game, field)->name);
  append_quoted_label(g_string_append_c(setting, '='), view, vertex);
  for (guint i = 0; i < other_count; i++)
    append_quoted_label(g_string_append_c(setting, ','), view, others[i]);
  return pursuit_position_with(position, (const char *[]){setting->str, NULL}, NULL);
}

static gboolean chart_positions(Charter *charter, const PursuitPosition *position, const char *copy,
                                GError **error) {
  const View *view = charter->view;
  if (!find_others(charter, position, copy, error)) return FALSE;
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(pursuit_game_graph(view->game)); v++) {
    g_autoptr(PursuitPosition) moved =
        position_with_piece_on(view, position, charter->field, v,
                               (const PursuitVertex *)charter->others->data, charter->others->len);
    if (!moved) continue; /* the piece may not stand there */
    if (!evaluate(view->game, charter->solution, moved, &charter->chart[v].value, error))
      return FALSE;
    charter->chart[v].kind = ENTRY_VALUED;
  }
  return TRUE;
}

ChartEntry *chart_piece(const View *view, PursuitSolution *solution,
                        const PursuitPosition *position, guint field, const char *copy,
                        GArray *others, GError **error) {
  /* A hidden piece is not placed on a vertex, so it is tried as if the seeker saw it there. */
  int stop = pursuit_game_field(view->game, field)->hidden ? -1 : (int)field;
  g_autoptr(PursuitPosition) placed = place_until(solution, position, stop, error);
  if (!placed) return NULL;
  g_autofree ChartEntry *chart = chart_new(pursuit_game_graph(view->game), error);
  if (!chart) return NULL;
  Charter charter = {view, solution, field, others, chart};
  gboolean ok = pursuit_position_placing(placed) >= 0
                    ? chart_placements(&charter, placed, copy, error)
                    : chart_positions(&charter, placed, copy, error);
  return ok ? g_steal_pointer(&chart) : NULL;
}
