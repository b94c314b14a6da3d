#include "proof/proof.h"

#include "console.h"
#include "proof/line.h"
#include "proof/strategy.h"
#include "view/json.h"

#define FORMAT_VERSION 1

/* All of a ruleset's own files are in one folder, whose name is of no use to a reader. */
static void append_files(GString *out, const PursuitRuleset *ruleset) {
  const char *name, *text;
  g_string_append(out, ", \"files\": [");
  for (guint i = 0; (name = pursuit_ruleset_file(ruleset, i, &text)); i++) {
    g_autofree char *base = g_path_get_basename(name);
    json_open(out, NULL, '{');
    json_text_member(out, "name", g_str_has_prefix(name, "<bundled>/") ? name : base);
    json_text_member(out, "text", text);
    g_string_append_c(out, '}');
  }
  g_string_append_c(out, ']');
}

/* `setting` holds labels between commas, quoted as in CSV where they must be. */
static void append_vertex_list(GString *out, const char *setting) {
  g_string_append_c(out, '[');
  while (*setting) {
    g_autofree char *label = csv_take_item(&setting);
    json_next(out);
    json_label(out, label);
  }
  g_string_append_c(out, ']');
}

static void append_params(GString *out, const View *view) {
  const PursuitParam *param;
  g_string_append(out, ", \"params\": {");
  for (guint i = 0; (param = pursuit_ruleset_param(view->ruleset, i)); i++) {
    const char *value = pursuit_game_param(view->game, i);
    json_key(out, param->name);
    if (param->kind == PURSUIT_PARAM_VERTICES)
      append_vertex_list(out, value);
    else if (param->kind == PURSUIT_PARAM_VERTEX)
      json_label(out, value);
    else if (param->kind == PURSUIT_PARAM_CHOICE)
      json_text(out, value);
    else
      g_string_append(out, value);
  }
  g_string_append_c(out, '}');
}

static void append_edge(GString *out, const View *view, PursuitVertex from, PursuitVertex to) {
  guint32 count;
  const char *const *labels =
      pursuit_graph_edge_labels(pursuit_game_graph(view->game), from, to, &count);
  for (guint32 i = 0; i < MAX(count, 1); i++) {
    json_open(out, NULL, '[');
    json_vertex(out, view, from);
    json_next(out);
    json_vertex(out, view, to);
    if (count) {
      json_text_item(out, labels[i]);
    }
    g_string_append_c(out, ']');
  }
}

static void append_coords(GString *out, const View *view, PursuitVertex vertex) {
  int row, column;
  if (!pursuit_graph_coords(pursuit_game_graph(view->game), vertex, &row, &column)) return;
  json_open(out, NULL, '[');
  json_vertex(out, view, vertex);
  g_string_append_printf(out, ", %d, %d]", row, column);
}

static void append_graph(GString *out, const View *view) {
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  gboolean directed = pursuit_graph_is_directed(graph);
  guint32 n = pursuit_graph_vertex_count(graph);
  g_string_append_printf(out, ", \"graph\": {\"directed\": %s, \"vertices\": [",
                         directed ? "true" : "false");
  for (PursuitVertex v = 0; v < n; v++) {
    json_next(out);
    json_vertex(out, view, v);
  }
  g_string_append(out, "], \"edges\": [");
  for (Edge edge = {0}; next_edge(graph, &edge);) append_edge(out, view, edge.from, edge.to);
  g_string_append(out, "], \"coords\": [");
  for (PursuitVertex v = 0; v < n; v++) append_coords(out, view, v);
  g_string_append(out, "]}");
}

/* With costs, the loser may choose play that is longer but cheaper, so only the cost is a bound. */
static void append_claim(GString *out, const View *view, Evaluation value) {
  g_string_append(out, ", \"claim\": {\"winner\": ");
  json_text(out, view_winner(view, value.winner));
  if (value.plies >= 0) {
    json_key(out, value.cost >= 0 ? "cost" : "plies");
    append_integer(out, value.cost >= 0 ? value.cost : value.plies);
  }
  g_string_append_c(out, '}');
}

gboolean proof_check_game(const View *view, GError **error) {
  if (pursuit_game_has_chance(view->game))
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "%s has chance (P.random or P.scatter), and proofs cover only games without it",
                  pursuit_ruleset_title(view->ruleset));
  /* The best move then depends on the plies left, and a proof has one line for a position. */
  g_autoptr(PursuitPosition) start = pursuit_position_new(view->game);
  if (has_costs(view->game) && pursuit_position_plies_left(start) >= 0)
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "%s has both costs and a limit, and proofs cover only games with one of them",
                  pursuit_ruleset_title(view->ruleset));
  return TRUE;
}

gboolean proof_check_result(const ProofSubject *subject, GError **error) {
  guint winner = pursuit_solution_value(subject->solution).winner;
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(subject->view.game, i)); i++)
    if (field->hidden && winner != 1 - field->player)
      return refuse(error, PURSUIT_ERROR_USAGE, "%s is hidden, so only a win for %s has a proof",
                    field->name, view_winner(&subject->view, 1 - field->player));
  return TRUE;
}

gboolean proof_write(Lines *lines, const ProofSubject *subject, gboolean more,
                     guint64 *moves_written, GError **error) {
  const View *view = &subject->view;
  Evaluation value;
  if (!proof_check_game(view, error) || !proof_check_result(subject, error) ||
      !evaluate_start(view->game, subject->solution, &value, error))
    return FALSE;

  g_autoptr(GString) line = g_string_new(NULL);
  g_string_printf(line, "{\"format\": \"pursuit-proof\", \"version\": %d, \"engine\": \"%s\"",
                  FORMAT_VERSION, PURSUIT_VERSION);
  append_claim(line, view, value);
  append_params(line, view);
  if (!subject->on_own_board) append_graph(line, view);
  append_files(line, view->ruleset);
  g_string_append_c(line, '}');
  lines_write(lines, line);

  for (guint player = 0; player < PURSUIT_DRAW; player++)
    if ((value.winner == player || value.winner == PURSUIT_DRAW) &&
        !strategy_write(lines, subject, player, moves_written, error))
      return FALSE;
  g_string_append(line, more ? "{\"end\":true,\"more\":true}" : "{\"end\":true}");
  lines_write(lines, line);
  return TRUE;
}
