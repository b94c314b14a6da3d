#include "view/describe.h"

void describe_rounds(GString *out, Evaluation value) {
  if (value.rounds < 0) return;
  g_string_append(out, " (");
  append_quantity(out, value.rounds, "round)", "rounds)");
}

const char *counted_name(const View *view, guint winner) {
  return winner == PURSUIT_DRAW && view->game && pursuit_game_has_chance(view->game)
             ? "neither"
             : view_winner(view, winner);
}

void describe_value(GString *out, const View *view, Evaluation value) {
  if (value.chance >= 0) {
    describe_odds(out, view, value);
    return;
  }
  if (value.winner == PURSUIT_DRAW) {
    append_coloured(out, view, PURSUIT_DRAW, "draw");
    return;
  }
  describe_act(out, view, value.winner, "win");
  g_string_append(out, value.plies < 0 ? " by endless play" : " in ");
  if (value.plies < 0) return;
  append_quantity(out, value.plies, "ply", "plies");
  if (value.cost >= 0) g_string_append_printf(out, " at cost %" G_GINT64_FORMAT, value.cost);
  if (pursuit_game_score(view->game) == PURSUIT_SCORE_ROUNDS) describe_rounds(out, value);
}

void describe_size(GString *out, const PursuitGraph *graph) {
  gboolean directed = pursuit_graph_is_directed(graph);
  append_quantity(out, pursuit_graph_vertex_count(graph), "vertex", "vertices");
  g_string_append(out, " and ");
  append_quantity(out, pursuit_graph_edge_count(graph), directed ? "directed edge" : "edge",
                  directed ? "directed edges" : "edges");
}

void describe_counts(GString *out, const View *view, const guint64 counts[3]) {
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++)
    g_string_append_printf(out, "%s %s %" G_GUINT64_FORMAT,
                           winner ? "," : "positions:", counted_name(view, winner), counts[winner]);
}

char *turn_text(const View *view, const PursuitPosition *position) {
  const char *player = view_mover(view, position);
  guint turn = pursuit_position_turn(position);
  if ((turn == 0 && !pursuit_position_is_pending(position)) ||
      pursuit_position_placing(position) >= 0)
    return g_strdup(player);
  /* While an observation is pending, the turn may be the other player's, whose name would mislead.
   */
  g_autofree char *name = pursuit_game_turn_name(view->game, turn);
  return g_str_equal(name, player) ? g_steal_pointer(&name) : g_strdup_printf("%u", turn + 1);
}

void describe_fields(GString *out, const View *view, const PursuitPosition *position) {
  gsize start = out->len;
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(view->game, i)); i++) {
    if (!pursuit_position_is_placed(position, i)) continue;
    g_autofree char *text = field_text(position, i);
    g_string_append_printf(out, "%s%s=%s", out->len > start ? " " : "", field->name, text);
  }
}

void describe_position(GString *out, const View *view, const PursuitPosition *position) {
  gsize start = out->len;
  describe_fields(out, view, position);
  g_autofree char *turn = turn_text(view, position);
  g_string_append_printf(out, "%sturn=%s", out->len > start ? " " : "", turn);
}

gboolean describe_valued_move(GString *out, const View *view, PursuitSolution *solution,
                              const PursuitPosition *before, const PursuitMove *move,
                              GError **error) {
  Evaluation value;
  if (!evaluate_move(view->game, solution, before, move, &value, error)) return FALSE;
  describe_move(out, view, before, move->position);
  describe_value(g_string_append(out, ": "), view, value);
  g_string_append_c(out, '\n');
  return TRUE;
}

guint line_first_placed(GPtrArray *line) {
  guint first = 0;
  while (first + 1 < line->len && (pursuit_position_placing(line->pdata[first]) >= 0 ||
                                   pursuit_position_is_pending(line->pdata[first])))
    first++;
  return first;
}

static gboolean has_rolls(GPtrArray *line) {
  for (guint i = 0; i < line->len; i++)
    if (pursuit_position_is_random(line->pdata[i])) return TRUE;
  return FALSE;
}

char *line_ending(GPtrArray *line, GError **error) {
  const PursuitPosition *last = line->pdata[line->len - 1];
  char *ending = NULL;
  if (!pursuit_position_ending(last, &ending, error)) return NULL;
  if (ending) return ending;
  guint first = line_first_placed(line), ply = 0;
  while (!pursuit_position_equal(line->pdata[first + ply], last)) ply++;
  if (line->len == PURSUIT_LONGEST_ROLLED_LINE && has_rolls(line))
    return g_strdup("the line is cut short");
  return ply ? g_strdup_printf("the position after ply %u repeats", ply)
             : g_strdup("the first position repeats");
}

gboolean describe_line(GString *out, const View *view, GPtrArray *line, const char *indent,
                       GError **error) {
  g_autofree char *ending = line_ending(line, error);
  if (!ending) return FALSE;
  guint first = line_first_placed(line);
  for (guint i = 0; i < line->len; i++) {
    if (i > 0) {
      g_string_append(out, indent);
      if (i > first) g_string_append_printf(out, "%u. ", i - first);
      describe_move(out, view, line->pdata[i - 1], line->pdata[i]);
      g_string_append_c(out, '\n');
    }
    if (i != first) continue;
    g_string_append_printf(out, "%sfrom ", indent);
    describe_position(out, view, line->pdata[i]);
    g_string_append_c(out, '\n');
  }
  g_string_append_printf(out, "%s%s\n", indent, ending);
  return TRUE;
}
