#include "view/evaluation.h"

gboolean has_costs(const PursuitGame *game) {
  return pursuit_game_score(game) == PURSUIT_SCORE_COST;
}

gint64 move_cost(const PursuitPosition *before, const PursuitPosition *after) {
  return pursuit_position_cost(after) - pursuit_position_cost(before);
}

gboolean evaluate_value(PursuitGame *game, PursuitSolution *solution,
                        const PursuitPosition *position, PursuitValue value, Evaluation *evaluation,
                        GError **error) {
  *evaluation = (Evaluation){value.winner, value.plies, value.rounds, -1};
  if (!has_costs(game) || value.plies < 0) return TRUE;
  g_autoptr(PursuitPosition) start = position ? NULL : pursuit_position_new(game);
  return pursuit_solution_cost(solution, position ? position : start, &evaluation->cost, error);
}

gboolean evaluate(PursuitGame *game, PursuitSolution *solution, const PursuitPosition *position,
                  Evaluation *evaluation, GError **error) {
  g_autoptr(PursuitPosition) start = position ? NULL : pursuit_position_new(game);
  if (start) position = start;
  PursuitValue value;
  return pursuit_solution_probe(solution, position, &value, error) &&
         evaluate_value(game, solution, position, value, evaluation, error);
}

gboolean evaluate_move(PursuitGame *game, PursuitSolution *solution, const PursuitPosition *before,
                       const PursuitMove *move, Evaluation *evaluation, GError **error) {
  if (!evaluate_value(game, solution, move->position, move->value, evaluation, error)) return FALSE;
  if (evaluation->cost < 0 ||
      !__builtin_add_overflow(evaluation->cost, move_cost(before, move->position),
                              &evaluation->cost))
    return TRUE;
  g_set_error(error, PURSUIT_ERROR, PURSUIT_ERROR_LIMIT, "a move's total cost is over 2^63 - 1");
  return FALSE;
}

gboolean evaluation_equal(Evaluation a, Evaluation b) {
  return a.winner == b.winner && a.plies == b.plies && a.cost == b.cost;
}
