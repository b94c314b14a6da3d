/* Questions about a solved game. */
#include "game/placement.h"
#include "solve/solution.h"

#define CHECK_INTERVAL 4096

PursuitValue verdict_to_value(const Rules *rules, Verdict verdict, guint turn) {
  if (verdict.winner == PURSUIT_DRAW || verdict.plies == NEVER)
    return (PursuitValue){verdict.winner, -1, -1};
  gint64 rounds = verdict.plies ? (turn + verdict.plies - 1) / rules->turn_count + 1 : 0;
  return (PursuitValue){verdict.winner, verdict.plies, rounds};
}

PursuitValue pursuit_solution_value(const PursuitSolution *solution) {
  return verdict_to_value(solution->game->rules, solution->start.verdict, 0);
}

PursuitPosition *pursuit_solution_placement(const PursuitSolution *solution) {
  const Rules *rules = solution->game->rules;
  if (placement_next(rules, &rules->start) == ALL_PLACED) return NULL;
  return position_new(solution->game, &solution->start.placed, 0);
}

gboolean pursuit_solution_probe(PursuitSolution *solution, const PursuitPosition *position,
                                PursuitValue *value, GError **error) {
  Verdict verdict;
  if (!solution_verdict(solution, &position->state, position->plies, &verdict, error)) return FALSE;
  *value = verdict_to_value(solution->game->rules, verdict, position->state.turn);
  return TRUE;
}

gboolean pursuit_solution_count(PursuitSolution *solution, guint64 counts[3], GError **error) {
  if (!solution_require(solution, PURSUIT_SOLVE_COUNTS, error)) return FALSE;
  store_count(solution->store, solution->game->rules, counts);
  return TRUE;
}

typedef struct {
  PursuitSolution *solution;
  PursuitVisitFunc visit;
  gpointer data;
  guint64 visited;
  gboolean stopped;
} Tour;

static gboolean visit_position(const State *state, gpointer data, GError **error) {
  Tour *tour = data;
  PursuitGame *game = tour->solution->game;
  if (tour->visited++ % CHECK_INTERVAL == 0 && !context_check(game->context, error)) return FALSE;
  PursuitPosition position = {game, *state, 0};
  PursuitValue value;
  if (!pursuit_solution_probe(tour->solution, &position, &value, error)) return FALSE;
  tour->stopped = !tour->visit(&position, value, tour->data);
  return !tour->stopped;
}

gboolean pursuit_solution_foreach(PursuitSolution *solution, PursuitVisitFunc visit, gpointer data,
                                  GError **error) {
  if (!solution_require(solution, PURSUIT_SOLVE_COUNTS | PURSUIT_SOLVE_DISTANCES, error))
    return FALSE;
  Tour tour = {solution, visit, data, 0, FALSE};
  return placement_each_position(solution->game, visit_position, &tour, error) || tour.stopped;
}
