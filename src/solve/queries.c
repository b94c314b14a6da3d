/* Questions about a solved game. */
#include <pursuit/chance.h>

#include "arena/reachable.h"
#include "base/error.h"
#include "game/placement.h"
#include "group/representatives.h"
#include "solve/solution.h"

PursuitValue value_to_public(const Rules *rules, Value value, guint turn) {
  if (value.winner == PURSUIT_DRAW || value.plies == NEVER)
    return (PursuitValue){value.winner, -1, -1};
  gint64 rounds = value.plies ? (turn + value.plies - 1) / rules->turn_count + 1 : 0;
  return (PursuitValue){value.winner, value.plies, rounds};
}

PursuitValue pursuit_solution_value(const PursuitSolution *solution) {
  return value_to_public(solution->game->rules, solution->start, 0);
}

PursuitPosition *pursuit_solution_placement(const PursuitSolution *solution) {
  const Rules *rules = solution->game->rules;
  int piece = placement_next(rules, &rules->start);
  if (piece == ALL_PLACED || rules->fields[piece].scattered) return NULL;
  return position_new(solution->game, &solution->placed, 0);
}

gboolean pursuit_solution_probe(PursuitSolution *solution, const PursuitPosition *position,
                                PursuitValue *value, GError **error) {
  Value found;
  if (!solution_evaluate(solution, &position->state, position->plies, &found, error)) return FALSE;
  *value = value_to_public(solution->game->rules, found, position->state.turn);
  return TRUE;
}

gboolean pursuit_solution_cost(PursuitSolution *solution, const PursuitPosition *position,
                               gint64 *cost, GError **error) {
  const Rules *rules = solution->game->rules;
  *cost = -1;
  if (rules->score != SCORE_COST) return TRUE;
  Value value;
  if (!solution_evaluate(solution, &position->state, position->plies, &value, error)) return FALSE;
  if (value_is_forced_win(value)) *cost = value.cost;
  return TRUE;
}

static PursuitOdds odds_without_chance(const Rules *rules, PursuitValue value) {
  return (PursuitOdds){result_for(0, value.winner),
                       (double)(rules->score == SCORE_ROUNDS ? value.rounds : value.plies)};
}

gboolean pursuit_solution_odds(PursuitSolution *solution, const PursuitPosition *position,
                               PursuitOdds *odds, GError **error) {
  const Rules *rules = solution->game->rules;
  Value value;
  if (!solution_evaluate(solution, &position->state, position->plies, &value, error)) return FALSE;
  *odds = rules->has_chance
              ? (PursuitOdds){value.chance, value.expected < INFINITY ? value.expected : -1}
              : odds_without_chance(rules, value_to_public(rules, value, position->state.turn));
  return TRUE;
}

gboolean pursuit_solution_move_odds(PursuitSolution *solution, const PursuitPosition *position,
                                    const PursuitMove *move, PursuitOdds *odds, GError **error) {
  const Rules *rules = solution->game->rules;
  if (!rules->has_chance) {
    *odds = odds_without_chance(rules, move->value);
    return TRUE;
  }
  if (!pursuit_solution_odds(solution, move->position, odds, error)) return FALSE;
  if (odds->expected < 0 || placement_next(rules, &position->state) != ALL_PLACED) return TRUE;
  gboolean round_is_counted =
      rules->score == SCORE_ROUNDS && move->position->state.turn > 0 && odds->expected > 0;
  odds->expected += rules->score == SCORE_COST ? (double)(move->position->cost - position->cost)
                                               : !round_is_counted;
  return TRUE;
}

/* Makes the solution hold the values of the counted positions. */
static gboolean require_counted(PursuitSolution *solution, GError **error) {
  if (!solution->counts_reachable)
    return solution_require(solution, PURSUIT_SOLVE_COUNTS | PURSUIT_SOLVE_DISTANCES, error);
  if (solution->reachable) return TRUE;
  StateIndex found;
  if (!reachable_find(&found, solution->game, error)) return FALSE;
  solution->reachable = g_memdup2(&found, sizeof found);
  return TRUE;
}

typedef struct {
  PursuitSolution *solution;
  guint64 *counts;
} Census;

static gboolean count_position(const State *state, gpointer data, GError **error) {
  const Census *census = data;
  Value value;
  if (!solution_evaluate(census->solution, state, 0, &value, error)) return FALSE;
  return context_check_at(census->solution->game->context, ++census->counts[value.winner], error);
}

gboolean pursuit_solution_count(PursuitSolution *solution, guint64 counts[3], GError **error) {
  if (solution->counts_reachable && !solution->store->is_reachable_part) {
    memset(counts, 0, 3 * sizeof *counts);
    return require_counted(solution, error) && state_index_each(solution->reachable, count_position,
                                                                &(Census){solution, counts}, error);
  }
  if (!solution->counts_reachable && !solution_require(solution, PURSUIT_SOLVE_COUNTS, error))
    return FALSE;
  if (solution->store->is_uncountable)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "the positions are too many to count in 64 bits");
  store_count(solution->store, solution->game->rules, counts);
  return TRUE;
}

gboolean solution_each_counted(PursuitSolution *solution, StateVisitor visit, gpointer data,
                               GError **error) {
  if (!require_counted(solution, error)) return FALSE;
  PursuitGame *game = solution->game;
  return solution->reachable
             ? reachable_each_in_order(solution->reachable, game, visit, data, error)
             : placement_each_state(game, solution->store->may_be_off, visit, data, error);
}

typedef struct {
  PursuitSolution *solution;
  PursuitVisitFunc visit;
  gpointer data;
  guint visited;
  gboolean stopped;
} Tour;

static gboolean visit_position(const State *state, gpointer data, GError **error) {
  Tour *tour = data;
  PursuitGame *game = tour->solution->game;
  if (!context_poll(game->context, &tour->visited, error)) return FALSE;
  PursuitPosition position = {.game = game, .state = *state};
  PursuitValue value;
  if (!pursuit_solution_probe(tour->solution, &position, &value, error)) return FALSE;
  tour->stopped = !tour->visit(&position, value, tour->data);
  g_free(position.unpacked);
  return !tour->stopped;
}

gboolean pursuit_solution_foreach(PursuitSolution *solution, PursuitVisitFunc visit, gpointer data,
                                  GError **error) {
  Tour tour = {solution, visit, data, 0, FALSE};
  return solution_each_counted(solution, visit_position, &tour, error) || tour.stopped;
}

typedef struct {
  PursuitSolution *solution;
  guint visited;
  gint64 plies; /* -1 until a win is found */
  State state;
} Longest;

static gboolean keep_longest(const State *state, gpointer data, GError **error) {
  Longest *longest = data;
  const PursuitGame *game = longest->solution->game;
  if (!context_poll(game->context, &longest->visited, error)) return FALSE;
  Value value;
  if (!solution_evaluate(longest->solution, state, 0, &value, error)) return FALSE;
  gint64 plies = value_to_public(game->rules, value, state->turn).plies;
  if (plies > longest->plies ||
      (plies == longest->plies && state_compare(game->rules, state, &longest->state) < 0)) {
    longest->plies = plies;
    longest->state = *state;
  }
  return TRUE;
}

/* The first longest win is the first position of its orbit, which need not be the one stored. */
static gboolean each_deepest(const PursuitSolution *solution, Longest *longest, GError **error) {
  const Store *store = solution->store;
  if (!store->group) return store->kind->each_deepest(store, keep_longest, longest, error);
  return representatives_each_position(store->group, solution->game,
                                       lowest_bits(solution->game->rules->field_count),
                                       store->may_be_off, keep_longest, longest, error);
}

gboolean pursuit_solution_longest(PursuitSolution *solution, PursuitPosition **position,
                                  GError **error) {
  Longest longest = {.solution = solution, .plies = -1};
  if (!require_counted(solution, error) ||
      !(solution->reachable ? state_index_each(solution->reachable, keep_longest, &longest, error)
                            : each_deepest(solution, &longest, error)))
    return FALSE;
  *position = longest.plies < 0 ? NULL : position_new(solution->game, &longest.state, 0);
  return TRUE;
}
