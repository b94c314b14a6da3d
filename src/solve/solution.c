/* Chooses a solver, and runs it again when a query needs more than it kept. */
#include "solve/solution.h"

#include "base/error.h"
#include "game/placement.h"
#include "solve/chance/chance.h"
#include "solve/explicit/explicit.h"
#include "solve/tile/tile.h"
#include "solve/verify.h"

/* Enough for a game that reaches few of its positions, and quick to give up on any other. */
#define TRIAL_MOVES (1u << 21)
/* A lone piece makes a table of one row, which the tile solver would sweep whole at every ply. */
#define LONG_ROW 1024

static Store *explore_from(PursuitGame *game, const State *root, gint64 played, GError **error) {
  return game->rules->has_chance ? chance_solve(game, root, played, error)
                                 : explicit_solve(game, root, EXPLICIT_MAX_MOVES, error);
}

static Store *run_solver(PursuitSolution *solution, PursuitSolveFlags flags, GError **error) {
  PursuitGame *game = solution->game;
  if (solution->solver == PURSUIT_SOLVER_TILE)
    return tile_solve(game, &solution->plan, flags, error);
  const State *root = flags & PURSUIT_SOLVE_COUNTS ? NULL : &game->rules->start;
  return explore_from(game, root, 0, error);
}

/* The tile solver pays for every position, reachable or not. When it cannot, see if few are. */
static Store *run_tile_or_trial(PursuitSolution *solution, PursuitSolveFlags flags,
                                GError **error) {
  PursuitGame *game = solution->game;
  g_autoptr(GError) failure = NULL;
  Store *store = tile_solve(game, &solution->plan, flags, &failure);
  if (store) return store;
  if (failure->code == PURSUIT_ERROR_LIMIT && !(flags & PURSUIT_SOLVE_COUNTS) &&
      (store = explicit_solve(game, &game->rules->start, TRIAL_MOVES, NULL))) {
    solution->solver = PURSUIT_SOLVER_EXPLICIT;
    solution->detour = g_strdup("few positions are reachable, and tables of all would not fit");
    return store;
  }
  g_propagate_error(error, g_steal_pointer(&failure));
  return NULL;
}

static gboolean suits_tiles(const Condition *condition) {
  gboolean suits = condition->kind <= CONDITION_TEST;
  for (guint i = 0; i < condition->part_count; i++) suits &= suits_tiles(&condition->parts[i]);
  return suits;
}

static gboolean has_only_plain_pieces(const Rules *rules) {
  gboolean plain = !rules_may_be_off(rules);
  for (guint i = 0; i < rules->turn_count; i++) plain &= rules->turns[i].kind != TURN_ACT;
  for (guint i = 0; i < rules->ending_count; i++)
    plain &= suits_tiles(&rules->endings[i].condition);
  return plain;
}

static char *find_detour(PursuitSolution *solution, PursuitSolver wish) {
  const PursuitGame *game = solution->game;
  Plan *plan = &solution->plan;
  if (game->rules->has_chance) return g_strdup("the rules have P.random or P.scatter");
  if (!has_only_plain_pieces(game->rules))
    return g_strdup("the rules have a capture, an action, P.turn, P.stuck or P.fewer");
  if (!plan_make(plan, game))
    return g_strdup_printf("%s: %s %s", plan->obstacle->where, plan->obstacle->about.name,
                           plan->reason);
  if (wish == PURSUIT_SOLVER_AUTO && game->rules->slot_count == 1 && game->graph->n > LONG_ROW)
    return g_strdup("one piece alone has too few positions to fill tables");
  return NULL;
}

static Store *run_first(PursuitSolution *solution, PursuitSolveFlags flags, GError **error) {
  PursuitSolver wish = solution->game->context->solver;
  if (wish != PURSUIT_SOLVER_EXPLICIT) solution->detour = find_detour(solution, wish);
  if (wish == PURSUIT_SOLVER_TILE && solution->detour) {
    fail_with(error, PURSUIT_ERROR_INPUT, "%s, so the tile solver cannot run this game",
              solution->detour);
    return NULL;
  }
  gboolean on_tiles = wish != PURSUIT_SOLVER_EXPLICIT && !solution->detour;
  solution->solver = on_tiles ? PURSUIT_SOLVER_TILE : PURSUIT_SOLVER_EXPLICIT;
  return on_tiles && wish == PURSUIT_SOLVER_AUTO ? run_tile_or_trial(solution, flags, error)
                                                 : run_solver(solution, flags, error);
}

PursuitSolution *pursuit_solve(PursuitGame *game, PursuitSolveFlags flags, GError **error) {
  g_autoptr(PursuitSolution) solution = g_new(PursuitSolution, 1);
  *solution = (PursuitSolution){.game = game_ref(game)};
  if (!(solution->store = run_first(solution, flags, error))) return NULL;
  if (solution->store->has_start)
    solution->start = solution->store->start;
  else if (!store_evaluate(solution->store, game, &game->rules->start, 0, &solution->start, error))
    return NULL;
  return g_steal_pointer(&solution);
}

void pursuit_solution_free(PursuitSolution *solution) {
  g_clear_pointer(&solution->store, store_free);
  g_clear_pointer(&solution->side, store_free);
  g_free(solution->detour);
  pursuit_game_unref(solution->game);
  g_free(solution);
}

gboolean solution_require(PursuitSolution *solution, PursuitSolveFlags flags, GError **error) {
  PursuitSolveFlags held = (solution->store->is_complete ? PURSUIT_SOLVE_COUNTS : 0) |
                           (solution->store->has_depths ? PURSUIT_SOLVE_DISTANCES : 0);
  if (!(flags & ~held)) return TRUE;
  Store *store = run_solver(solution, flags | held, error);
  if (!store) return FALSE;
  store_free(solution->store);
  solution->store = store;
  return TRUE;
}

gboolean solution_evaluate(PursuitSolution *solution, const State *state, gint64 played,
                           Start *result, GError **error) {
  PursuitGame *game = solution->game;
  if (!solution_require(solution, PURSUIT_SOLVE_DISTANCES, error)) return FALSE;
  g_autoptr(GError) failure = NULL;
  gboolean known = store_evaluate(solution->store, game, state, played, result, &failure);
  if (!known && !failure && solution->side)
    known = store_evaluate(solution->side, game, state, played, result, &failure);
  if (!known && !failure) {
    g_clear_pointer(&solution->side, store_free);
    solution->side = explore_from(game, state, played, &failure);
    known = solution->side && store_evaluate(solution->side, game, state, played, result, &failure);
  }
  if (!known) g_propagate_error(error, g_steal_pointer(&failure));
  return known;
}

PursuitSolver pursuit_solution_solver(const PursuitSolution *solution, const char **reason) {
  if (reason && solution->solver == PURSUIT_SOLVER_TILE)
    *reason = "every move fits a table";
  else if (reason)
    *reason = solution->detour ? solution->detour : "it was asked for";
  return solution->solver;
}

gboolean pursuit_solution_covers(const PursuitSolution *solution, const PursuitGame *game) {
  return game_plays_like(solution->game, game);
}

gboolean pursuit_solution_verify(PursuitSolution *solution, GError **error) {
  return solution_require(solution, PURSUIT_SOLVE_DISTANCES, error) &&
         verify_store(solution->store, solution->game, &solution->start, error);
}
