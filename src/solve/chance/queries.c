/* The public functions of pursuit/chance.h. */
#include <pursuit/chance.h>

#include "game/placement.h"
#include "solve/chance/interval.h"
#include "solve/solution.h"

gboolean pursuit_game_has_chance(const PursuitGame *game) {
  return game->rules->has_chance;
}

gboolean pursuit_position_is_random(const PursuitPosition *position) {
  const Rules *rules = position->game->rules;
  int placing = placement_next(rules, &position->state);
  return placing == ALL_PLACED ? rules->turns[position->state.turn].is_random
                               : rules->fields[placing].scattered;
}

double pursuit_position_probability(const PursuitPosition *position) {
  return position->probability > 0 ? position->probability : 1;
}

void pursuit_context_set_seed(PursuitContext *context, guint32 seed) {
  context->seed = seed;
}

static PursuitOdds odds_of_value(const Rules *rules, PursuitValue value) {
  return (PursuitOdds){result_for(0, value.winner),
                       (double)(rules->score == SCORE_ROUNDS ? value.rounds : value.plies)};
}

gboolean pursuit_solution_odds(PursuitSolution *solution, const PursuitPosition *position,
                               PursuitOdds *odds, GError **error) {
  const Rules *rules = solution->game->rules;
  Start result = solution->start;
  gboolean is_start =
      position->plies == 0 && !state_compare(rules, &position->state, &rules->start);
  if (!is_start && !solution_evaluate(solution, &position->state, position->plies, &result, error))
    return FALSE;
  if (rules->has_chance)
    *odds = (PursuitOdds){result.odds.chance,
                          result.odds.expected < INFINITY ? result.odds.expected : -1};
  else
    *odds = odds_of_value(rules, verdict_to_value(rules, result.verdict, position->state.turn));
  return TRUE;
}

gboolean pursuit_solution_move_odds(PursuitSolution *solution, const PursuitPosition *position,
                                    const PursuitMove *move, PursuitOdds *odds, GError **error) {
  const Rules *rules = solution->game->rules;
  if (!rules->has_chance) {
    *odds = odds_of_value(rules, move->value);
    return TRUE;
  }
  if (!pursuit_solution_odds(solution, move->position, odds, error)) return FALSE;
  if (odds->expected >= 0 && placement_next(rules, &position->state) == ALL_PLACED)
    odds->expected = odds_expected_before(rules, odds->expected, move->position->state.turn);
  return TRUE;
}
