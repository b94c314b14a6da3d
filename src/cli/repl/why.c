/* The reason for a position's value, in words. */
#include "repl/commands.h"
#include "view/json.h"

#define MAX_LISTED 12 /* moves; `moves` gives the rest */

typedef struct {
  GString *out;
  const View *view;
  PursuitSolution *solution;
} Explainer;

/* One of the mover's moves, the reply, and where best play goes from there. */
static gboolean follow(const Explainer *explainer, const PursuitPosition *from,
                       const PursuitMove *move, GError **error) {
  g_autoptr(GPtrArray) line = pursuit_solution_line(explainer->solution, move->position, error);
  g_autofree char *ending = NULL;
  if (!line || !pursuit_position_ending(line->pdata[line->len - 1], &ending, error)) return FALSE;
  Evaluation value;
  if (!evaluate_move(explainer->view->game, explainer->solution, from, move, &value, error))
    return FALSE;
  GString *out = explainer->out;
  g_string_append(out, "  ");
  describe_move(out, explainer->view, from, move->position);
  if (line->len > 1) {
    gboolean is_reply = pursuit_position_player(move->position) != pursuit_position_player(from) &&
                        pursuit_position_placing(move->position) < 0 &&
                        view_hidden_piece(explainer->view) < 0;
    g_string_append(out, is_reply ? ", answered by " : ", then ");
    describe_move(out, explainer->view, move->position, line->pdata[1]);
  }
  g_string_append(out, ": ");
  describe_value(out, explainer->view, value);
  g_string_append_printf(out, ", when %s\n", ending ? ending : "a position repeats");
  return TRUE;
}

static gboolean follow_range(const Explainer *explainer, const PursuitPosition *from,
                             const GArray *moves, guint first, guint end, GError **error) {
  for (guint i = first; i < MIN(end, first + MAX_LISTED); i++)
    if (!follow(explainer, from, &g_array_index(moves, PursuitMove, i), error)) return FALSE;
  if (end - first > MAX_LISTED)
    g_string_append_printf(explainer->out, "  and %u more\n", end - first - MAX_LISTED);
  return TRUE;
}

/* How many of the moves, which come best first, keep the best result. */
static guint count_good(const GArray *moves) {
  guint good = 0;
  while (good < moves->len && g_array_index(moves, PursuitMove, good).value.winner ==
                                  g_array_index(moves, PursuitMove, 0).value.winner)
    good++;
  return good;
}

static gboolean explain_turn(const Explainer *explainer, const PursuitPosition *position,
                             const GArray *moves, GError **error) {
  GString *out = explainer->out;
  PursuitValue value = g_array_index(moves, PursuitMove, 0).value;
  guint mover = pursuit_position_player(position), good = count_good(moves);
  if (value.winner == mover && value.plies >= 0) {
    g_string_append_printf(out, "The winning move, against the %s defence:\n",
                           has_costs(explainer->view->game) ? "costliest" : "longest");
    return follow_range(explainer, position, moves, 0, 1, error);
  }
  if (value.winner == 1 - mover) {
    g_string_append_printf(out, "Every try by %s fails:\n", view_winner(explainer->view, mover));
    return follow_range(explainer, position, moves, 0, moves->len, error);
  }
  describe_act(out, explainer->view, mover, "hold");
  g_string_append(out, value.winner == mover ? " out for ever with:\n" : " the draw with:\n");
  if (!follow_range(explainer, position, moves, 0, good, error)) return FALSE;
  if (good < moves->len) g_string_append(out, "Any other move does worse:\n");
  return follow_range(explainer, position, moves, good, moves->len, error);
}

/* How the other side holds a draw, at its next turn along best play. */
static gboolean explain_other_side(const Explainer *explainer, const PursuitPosition *position,
                                   GError **error) {
  g_autoptr(GPtrArray) line = pursuit_solution_line(explainer->solution, position, error);
  if (!line) return FALSE;
  for (guint i = 1; i + 1 < line->len; i++) {
    if (pursuit_position_player(line->pdata[i]) == pursuit_position_player(position)) continue;
    g_autoptr(GArray) moves = pursuit_solution_moves(explainer->solution, line->pdata[i], error);
    if (!moves) return FALSE;
    g_string_append(explainer->out, "Then, at ");
    describe_fields(explainer->out, explainer->view, line->pdata[i]);
    g_string_append(explainer->out, ", ");
    return explain_turn(explainer, line->pdata[i], moves, error);
  }
  return TRUE;
}

/* With chance, a line of play would be only one of many. So each move is listed with its value, and
 * no line. */
static gboolean explain_odds(const Explainer *explainer, const PursuitPosition *position,
                             const GArray *moves, GError **error) {
  GString *out = explainer->out;
  const View *view = explainer->view;
  gboolean is_random = pursuit_position_is_random(position);
  g_string_append(out, ".\n");
  if (is_random)
    g_string_append(out, "That is the average over what the dice may bring:\n");
  else
    g_string_append_printf(out, "The best move for %s:\n", view_mover(view, position));
  for (guint i = 0; i < MIN(moves->len, MAX_LISTED); i++) {
    g_string_append(out, i == 1 && !is_random ? "No other move does better:\n  " : "  ");
    if (!describe_valued_move(out, view, explainer->solution, position,
                              &g_array_index(moves, PursuitMove, i), error))
      return FALSE;
  }
  if (moves->len > MAX_LISTED)
    g_string_append_printf(out, "  and %u more\n", moves->len - MAX_LISTED);
  return TRUE;
}

static gboolean explain(const Explainer *explainer, const PursuitPosition *position,
                        Evaluation value, GError **error) {
  g_autofree char *ending = NULL;
  g_autoptr(GArray) moves = pursuit_solution_moves(explainer->solution, position, error);
  if (!moves || !pursuit_position_ending(position, &ending, error)) return FALSE;
  if (!moves->len && is_uncertain(value))
    append_coloured(explainer->out, explainer->view, PURSUIT_DRAW, "draw");
  else
    describe_value(explainer->out, explainer->view, value);
  if (!moves->len) {
    g_string_append_printf(explainer->out, ": %s.\n", ending ? ending : "there is no move");
    return TRUE;
  }
  if (value.chance >= 0) return explain_odds(explainer, position, moves, error);
  g_string_append(explainer->out,
                  value.winner == PURSUIT_DRAW ? ": neither side can force a win.\n" : ".\n");
  return explain_turn(explainer, position, moves, error) &&
         (value.winner != PURSUIT_DRAW || explain_other_side(explainer, position, error));
}

gboolean run_why(Session *session, char **words G_GNUC_UNUSED, GError **error) {
  const PursuitPosition *here = session_position(session);
  g_autoptr(GString) text = g_string_new(NULL);
  Explainer explainer = {session->json ? text : session->out, &session->view, session->solution};
  Evaluation value;
  if (!session_evaluate(session, here, &value, error) || !explain(&explainer, here, value, error))
    return FALSE;
  if (!session->json) return TRUE;
  session_open_json(session);
  json_value_members(session->out, &session->view, value);
  json_text_member(session->out, "why", g_strchomp(text->str));
  session_close_json(session);
  return TRUE;
}
