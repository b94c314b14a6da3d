#include "view/evaluation.h"

gboolean has_costs(const PursuitGame *game) {
  return pursuit_game_score(game) == PURSUIT_SCORE_COST;
}

gint64 move_cost(const PursuitPosition *before, const PursuitPosition *after) {
  return pursuit_position_cost(after) - pursuit_position_cost(before);
}

double result_for_player(Evaluation value, guint player) {
  if (value.winner != PURSUIT_DRAW) return value.winner == player;
  if (value.chance < 0) return 0.5;
  return player == 0 ? value.chance : MIN(1 - value.chance, 1 - DBL_EPSILON);
}

static int compare_within(double a, double b, double tolerance) {
  return (a > b + tolerance) - (a < b - tolerance);
}

int compare_chances(double a, double b) {
  return compare_within(a, b, MIN(a, b) == 0 || MAX(a, b) == 1 ? 0 : 1e-9);
}

int compare_expected(double a, double b) {
  return compare_within(a, b, 1e-9 * MAX(1, a / 100));
}

static Evaluation from_value(PursuitValue value, PursuitOdds odds) {
  return (Evaluation){value.winner, value.plies, value.rounds, -1, odds.chance, odds.expected};
}

gboolean evaluate_value(PursuitGame *game, PursuitSolution *solution,
                        const PursuitPosition *position, PursuitValue value, Evaluation *evaluation,
                        GError **error) {
  PursuitOdds odds = {-1, -1};
  gboolean has_chance = pursuit_game_has_chance(game),
           is_paid = has_costs(game) && value.plies >= 0;
  g_autoptr(PursuitPosition) start =
      !position && (has_chance || is_paid) ? pursuit_position_new(game) : NULL;
  if (start) position = start;
  if (has_chance && !pursuit_solution_odds(solution, position, &odds, error)) return FALSE;
  *evaluation = from_value(value, odds);
  return !is_paid || pursuit_solution_cost(solution, position, &evaluation->cost, error);
}

gboolean evaluate(PursuitGame *game, PursuitSolution *solution, const PursuitPosition *position,
                  Evaluation *evaluation, GError **error) {
  g_autoptr(PursuitPosition) start = position ? NULL : pursuit_position_new(game);
  if (start) position = start;
  PursuitValue value;
  return pursuit_solution_probe(solution, position, &value, error) &&
         evaluate_value(game, solution, position, value, evaluation, error);
}

gboolean evaluate_start(PursuitGame *game, PursuitSolution *solution, Evaluation *evaluation,
                        GError **error) {
  return evaluate_value(game, solution, NULL, pursuit_solution_value(solution), evaluation, error);
}

gboolean evaluate_move(PursuitGame *game, PursuitSolution *solution, const PursuitPosition *before,
                       const PursuitMove *move, Evaluation *evaluation, GError **error) {
  if (pursuit_game_has_chance(game)) {
    PursuitOdds odds;
    if (!pursuit_solution_move_odds(solution, before, move, &odds, error)) return FALSE;
    *evaluation = from_value(move->value, odds);
    return TRUE;
  }
  if (!evaluate_value(game, solution, move->position, move->value, evaluation, error)) return FALSE;
  if (evaluation->cost < 0 ||
      !__builtin_add_overflow(evaluation->cost, move_cost(before, move->position),
                              &evaluation->cost))
    return TRUE;
  g_set_error(error, PURSUIT_ERROR, PURSUIT_ERROR_LIMIT, "a move's total cost is over 2^63 - 1");
  return FALSE;
}

gboolean pursuit_solution_evaluate(PursuitSolution *solution, const PursuitPosition *position,
                                   const PursuitMove *move, PursuitEvaluation *evaluation,
                                   GError **error) {
  PursuitGame *game = pursuit_position_game(position);
  return move ? evaluate_move(game, solution, position, move, evaluation, error)
              : evaluate(game, solution, position, evaluation, error);
}

gboolean evaluation_equal(Evaluation a, Evaluation b) {
  return a.winner == b.winner && a.plies == b.plies && a.cost == b.cost &&
         compare_chances(a.chance, b.chance) == 0 && compare_expected(a.expected, b.expected) == 0;
}

gboolean count_best_moves(PursuitGame *game, PursuitSolution *solution,
                          const PursuitPosition *position, const GArray *moves, guint *count,
                          GError **error) {
  Evaluation best = {0}, value;
  for (*count = 0; *count < moves->len; ++*count) {
    if (!evaluate_move(game, solution, position, &g_array_index(moves, PursuitMove, *count), &value,
                       error))
      return FALSE;
    if (!*count) best = value;
    if (!evaluation_equal(value, best)) break;
  }
  return TRUE;
}
