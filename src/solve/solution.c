/* Solves a game, and solves it again when a query needs more than was kept. */
#include "solve/solution.h"

#include "base/checkpoint_file.h"
#include "base/error.h"
#include "game/survey.h"
#include "saved/statement.h"
#include "saved/store.h"
#include "solve/verify.h"
#include "tables/workers.h"

/* Passes a failure on, unless it came of answers that depend on earlier calls. Returns NULL. */
static Store *blame(PursuitGame *game, GError *failure, GError **error) {
  gboolean may_follow =
      failure->code == PURSUIT_ERROR_INPUT || failure->code == PURSUIT_ERROR_CHECK;
  g_propagate_error(!may_follow || game_check_answers(game, error) ? error : NULL, failure);
  return NULL;
}

static Store *solve_from(PursuitGame *game, Problem problem, SolverChoice *choice, GError **error) {
  for (GError *failure = NULL;;) {
    Account before = account_read(game->context);
    guint findings = game_findings(game);
    g_autoptr(Store) store = plan_and_solve(game, problem, choice, &failure);
    if (store) return game_check_answers(game, error) ? g_steal_pointer(&store) : NULL;
    if (!game_should_retry(game, findings, &failure) &&
        !workers_retry_with_fewer(game, before, &failure))
      return blame(game, failure, error);
  }
}

/* The solution's start is checked too, unless the store was solved from elsewhere. */
static gboolean verify(PursuitSolution *solution, Store *store, GError **error) {
  PursuitGame *game = solution->game;
  const Value *start = store == solution->side ? NULL : &solution->start;
  store->is_verified = FALSE;
  for (GError *failure = NULL;;) {
    Account before = account_read(game->context);
    if (verify_store(store, game, start, &solution->placed, &failure))
      return store->is_verified = game_check_answers(game, error);
    if (!workers_retry_with_fewer(game, before, &failure))
      return blame(game, failure, error) != NULL;
  }
}

static Store *run_solver(PursuitSolution *solution, PursuitSolveFlags flags, GError **error) {
  PursuitGame *game = solution->game;
  Problem problem = {.root = flags & PURSUIT_SOLVE_COUNTS ? NULL : &game->rules->start,
                     .keeps_depths = flags & PURSUIT_SOLVE_DISTANCES || solution->verifies_all,
                     .wants_all = solution->counts_reachable ||
                                  (game->saved && flags & PURSUIT_SOLVE_VERIFIED)};
  if (!(flags & PURSUIT_SOLVE_TO_SAVE)) return solve_from(game, problem, &solution->choice, error);
  const char *checkpoint = game->context->checkpoint;
  if (checkpoint && checkpoint_file_is_foreign(checkpoint)) {
    fail_with(error, PURSUIT_ERROR_INPUT,
              "%s: a solve that is to be saved keeps its progress under this name, but something "
              "else has it; move that, or save under another name",
              checkpoint);
    return NULL;
  }
  g_autofree char *digest = checkpoint ? statement_digest(game) : NULL;
  problem.keeps_depths = problem.wants_all = problem.is_to_save = TRUE;
  problem.digest = digest;
  return solve_from(game, problem, &solution->choice, error);
}

/* The flags that the store serves without solving again. */
static PursuitSolveFlags flags_held(const Store *store) {
  gboolean can_save = store->has_values && (store->kind->rows || store->kind->is_saved);
  return (store->is_complete ? PURSUIT_SOLVE_COUNTS : 0) |
         (store->has_values ? PURSUIT_SOLVE_DISTANCES : 0) | PURSUIT_SOLVE_REACHABLE |
         (store->has_values && store->kind->verify ? PURSUIT_SOLVE_VERIFIED : 0) |
         (can_save ? PURSUIT_SOLVE_TO_SAVE : 0);
}

typedef struct {
  PursuitSolution *solution;
  const Store *file;
} Comparison;

static gboolean compare_value(const State *state, gint64 played, const Value *saved, gpointer data,
                              GError **error) {
  const Comparison *comparison = data;
  Value value;
  return solution_evaluate(comparison->solution, state, played, &value, error) &&
         ((comparison->file->has_values ? values_agree(saved, &value)
                                        : saved->winner == value.winner) ||
          verify_reject(comparison->solution->game, state,
                        "the file's value differs from that of a new solve", error));
}

/* A file that could not serve has been solved again, but must be checked all the same. Unless it
 * has what proves its values, they are compared with the new ones. */
static gboolean verify_replaced_file(PursuitSolution *solution, GError **error) {
  PursuitGame *game = solution->game;
  if (!game->saved || solution->store->kind->is_saved) return TRUE;
  g_autoptr(Store) file = saved_store_new(game, &(SolverChoice){0}, error);
  if (!file) return FALSE;
  if (flags_held(file) & PURSUIT_SOLVE_VERIFIED)
    return verify_store(file, game, file->has_start ? &file->start : NULL, &file->placed, error);
  if (!solution_require(solution, flags_held(file) & PURSUIT_SOLVE_COUNTS, error)) return FALSE;
  Store *store = solution->store;
  gboolean counts_alike =
      file->is_complete || (file->is_reachable_part && store->is_reachable_part);
  return (!file->has_start || verify_start(store, game, &file->start, &file->placed, error)) &&
         (!counts_alike || verify_counts(file, store->positions, store->reached, error)) &&
         saved_store_each_value(file, compare_value, &(Comparison){solution, file}, error);
}

/* NULL without an error if the game's saved file does not have what is asked for. A solve that
 * is to verify the file must cover as much, so it may add to the flags. */
static Store *open_saved(PursuitSolution *solution, PursuitSolveFlags *flags, GError **error) {
  g_autoptr(Store) store = saved_store_new(solution->game, &solution->choice, error);
  if (store && solution->verifies_all) *flags |= flags_held(store) & PURSUIT_SOLVE_COUNTS;
  return store && !(*flags & ~flags_held(store)) &&
                 (store->has_start ||
                  (store->has_start = store_evaluate_start(store, solution->game, error)))
             ? g_steal_pointer(&store)
             : NULL;
}

PursuitSolution *pursuit_solve(PursuitGame *game, PursuitSolveFlags flags, GError **error) {
  g_autoptr(PursuitSolution) solution = g_new(PursuitSolution, 1);
  *solution = (PursuitSolution){.game = game_ref(game),
                                .verifies_all = (flags & PURSUIT_SOLVE_VERIFIED) != 0,
                                .counts_reachable =
                                    flags & PURSUIT_SOLVE_REACHABLE && !game->rules->hidden};
  if (solution->counts_reachable && flags & PURSUIT_SOLVE_COUNTS)
    flags = (flags & ~PURSUIT_SOLVE_COUNTS) | PURSUIT_SOLVE_DISTANCES;
  GError *failure = NULL;
  Store *store = game->saved ? open_saved(solution, &flags, &failure) : NULL;
  if (failure) g_propagate_error(error, failure);
  if (!store && !failure) store = run_solver(solution, flags, error);
  solution->store = store;
  if (!store || (!store->has_start && !store_evaluate_start(store, game, error))) return NULL;
  solution->start = store->start;
  solution->placed = store->placed;
  if (solution->verifies_all &&
      !(verify(solution, store, error) && verify_replaced_file(solution, error)))
    return NULL;
  return g_steal_pointer(&solution);
}

gboolean pursuit_estimate(PursuitGame *game, PursuitSolveFlags flags, PursuitEstimate *estimate,
                          GError **error) {
  gboolean is_counted = flags & PURSUIT_SOLVE_COUNTS && !(flags & PURSUIT_SOLVE_REACHABLE);
  gboolean keeps_depths =
      flags & (PURSUIT_SOLVE_DISTANCES | PURSUIT_SOLVE_VERIFIED | PURSUIT_SOLVE_TO_SAVE) ||
      (flags & PURSUIT_SOLVE_COUNTS && !is_counted);
  game_survey(game); /* that brings the guards to light */
  for (GError *failure = NULL;;) {
    guint findings = game_findings(game);
    if (plan_estimate(game, is_counted ? NULL : &game->rules->start, keeps_depths, estimate,
                      &failure))
      return TRUE;
    if (!game_should_retry(game, findings, &failure)) return blame(game, failure, error) != NULL;
  }
}

PursuitSolution *solution_lend(const PursuitSolution *solution, PursuitGame *game) {
  PursuitSolution *loan = g_new(PursuitSolution, 1);
  *loan = (PursuitSolution){
      .game = game, .start = solution->start, .placed = solution->placed, .store = solution->store};
  return loan;
}

void solution_end_loan(PursuitSolution *loan) {
  g_clear_pointer(&loan->side, store_free);
  g_clear_pointer(&loan->finder, move_finder_free);
  g_clear_pointer(&loan->sorted_moves, sorted_moves_free);
  g_clear_pointer(&loan->candidates, g_array_unref);
  g_free(loan);
}

void pursuit_solution_free(PursuitSolution *solution) {
  PursuitGame *game = solution->game;
  g_clear_pointer(&solution->store, store_free);
  if (solution->reachable) state_index_clear(solution->reachable);
  g_free(solution->reachable);
  g_free(solution->choice.own_reason);
  solution_end_loan(solution); /* it frees what any solution has for itself */
  pursuit_game_unref(game);
}

gboolean solution_require(PursuitSolution *solution, PursuitSolveFlags flags, GError **error) {
  PursuitSolveFlags held = flags_held(solution->store);
  if (!(flags & ~held)) return TRUE;
  flags |= held & (PURSUIT_SOLVE_COUNTS | PURSUIT_SOLVE_DISTANCES);
  g_autoptr(Store) store = run_solver(solution, flags, error);
  if (!store || (solution->verifies_all && !verify(solution, store, error))) return FALSE;
  store_free(solution->store);
  solution->store = g_steal_pointer(&store);
  return TRUE;
}

gboolean solution_starts_at(const PursuitSolution *solution, const State *state, gint64 played) {
  const Rules *rules = solution->game->rules;
  return played == 0 && state_compare(rules, state, &rules->start) == 0;
}

gboolean solution_evaluate(PursuitSolution *solution, const State *state, gint64 played,
                           Value *value, GError **error) {
  PursuitGame *game = solution->game;
  if (solution_starts_at(solution, state, played)) {
    *value = solution->start;
    return TRUE;
  }
  if (!solution_require(solution, PURSUIT_SOLVE_DISTANCES, error)) return FALSE;
  g_autoptr(GError) failure = NULL;
  State placed;
  gboolean known = store_evaluate(solution->store, game, state, played, value, &placed, &failure);
  if (!known && !failure && solution->side)
    known = store_evaluate(solution->side, game, state, played, value, &placed, &failure);
  if (!known && !failure) {
    solution->lost_unverified |= solution->side && !solution->side->is_verified;
    g_clear_pointer(&solution->side, store_free);
    SolverChoice choice = {0};
    solution->side = solve_from(game, (Problem){state, TRUE, .played = played}, &choice, &failure);
    g_free(choice.own_reason);
    if (solution->side && solution->verifies_all && !verify(solution, solution->side, &failure))
      g_clear_pointer(&solution->side, store_free);
    known = solution->side &&
            store_evaluate(solution->side, game, state, played, value, &placed, &failure);
  }
  if (!known) g_propagate_error(error, g_steal_pointer(&failure));
  return known;
}

PursuitGame *pursuit_solution_game(const PursuitSolution *solution) {
  return solution->game;
}

PursuitSolver pursuit_solution_solver(const PursuitSolution *solution, const char **reason) {
  if (reason) *reason = solution->choice.reason;
  return solution->choice.solver;
}

gboolean pursuit_solution_covers(const PursuitSolution *solution, const PursuitGame *game) {
  return game_plays_like(solution->game, game);
}

gboolean pursuit_solution_verify(PursuitSolution *solution, GError **error) {
  return solution_require(solution, PURSUIT_SOLVE_DISTANCES | PURSUIT_SOLVE_VERIFIED, error) &&
         verify_replaced_file(solution, error) && verify(solution, solution->store, error) &&
         (!solution->side || verify(solution, solution->side, error));
}

gboolean pursuit_solution_is_verified(const PursuitSolution *solution) {
  return solution->store->is_verified && !solution->lost_unverified &&
         (!solution->side || solution->side->is_verified);
}
