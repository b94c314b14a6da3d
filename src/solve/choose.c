/* The tile solver pays a little for every position, reachable or not. The explicit solver pays far
 * more for each, but only for those that play can reach. Which is cheaper cannot always be known
 * beforehand, so in doubtful cases each is tried with a limit on its work. */
#include "solve/choose.h"

#include "base/error.h"
#include "solve/explicit/explicit.h"
#include "solve/symmetry/symmetry.h"
#include "solve/tile/tile.h"
#include "tables/product/product.h"

/* With fewer columns than this, most bits of each word would be wasted, which matters only if there
 * are many rows. */
#define FEW_COLUMNS 8
#define RANKED_COLUMNS 32 /* ranks are padded to whole tiles too */
#define FEW_ROWS 65536
#define LONG_ROW 1024 /* the same, for a game of one piece, whose table is one row */

/* Limits on the work of a trial: the table rows that a game with a few variables needs, and the
 * positions that are worth exploring. */
#define ROWS_AN_EDGE 16
#define LEAST_ROWS 512
#define LEAST_TRIAL 1024
#define LAST_TRIAL (1u << 19)
#define QUESTIONS_A_POSITION 16
#define POSITIONS_A_POSITION 8192

#define FEW_REACHABLE "few positions are reachable"

typedef struct {
  Tables *tables;
  const Problem *problem;
  SolverChoice choice;
  GError *error; /* of the latest attempt */
} SolverChooser;

static Store *attempt(SolverChooser *chooser, Solver *solver, double effort, const char *reason) {
  Problem problem = *chooser->problem;
  problem.effort = effort < (double)problem.effort ? (gsize)effort : problem.effort;
  chooser->choice.solver = solver == tile_solve ? PURSUIT_SOLVER_TILE : PURSUIT_SOLVER_EXPLICIT;
  chooser->choice.reason = solver == tile_solve ? "every move fits a table" : reason;
  chooser->tables->gave_up = FALSE;
  g_clear_error(&chooser->error);
  return solver(chooser->tables, &problem, &chooser->error);
}

/* Takes over `reason`. It also tells whoever watches the progress which line to blame. */
static Store *explore_because(SolverChooser *chooser, char *reason) {
  g_autofree char *activity = g_strdup_printf("exploring, since %s", reason);
  chooser->tables->activity = activity;
  return attempt(chooser, explored_solve, G_MAXDOUBLE, chooser->choice.own_reason = reason);
}

/* The tables failed. They may be too large, or have met an error in a row that play never reaches.
 * Exploring shows which errors are real. */
static Store *explore_instead(SolverChooser *chooser, double effort) {
  if (chooser->error->code == PURSUIT_ERROR_CANCELLED) return NULL;
  g_autoptr(GError) first = g_steal_pointer(&chooser->error);
  gboolean was_mistake = first->code == PURSUIT_ERROR_INPUT;
  Store *store = attempt(chooser, explored_solve, effort,
                         was_mistake ? "a function of the ruleset fails where play never goes"
                                     : FEW_REACHABLE ", and tables of all would not fit");
  if (!store && chooser->error->code == PURSUIT_ERROR_LIMIT &&
      (was_mistake || chooser->tables->gave_up || !chooser->problem->root)) {
    g_error_free(chooser->error);
    chooser->error = g_steal_pointer(&first);
  }
  return store;
}

static gboolean is_settled(const SolverChooser *chooser, const Store *store) {
  return store || !chooser->tables->gave_up;
}

/* `solver` works on a product. */
static Store *solve_by_cost(SolverChooser *chooser, Solver *solver,
                            const ProductEstimate *estimate) {
  const Tables *tables = chooser->tables;
  Store *store = NULL;
  if (chooser->problem->root) {
    double placements = tables_count_values(tables, lowest_bits(tables->rules->piece_count));
    double trial = placements / (estimate->watches ? QUESTIONS_A_POSITION * QUESTIONS_A_POSITION
                                                   : POSITIONS_A_POSITION);
    if (trial >= LEAST_TRIAL &&
        is_settled(chooser,
                   store = attempt(chooser, explored_solve, MIN(trial, LAST_TRIAL), FEW_REACHABLE)))
      return store;

    double rows = ROWS_AN_EDGE * ((double)tables->n + tables->game->graph->out.first[tables->n]);
    if (is_settled(chooser, store = attempt(chooser, solver, LEAST_ROWS + rows, NULL)))
      return store ? store : explore_instead(chooser, G_MAXDOUBLE);
    trial = estimate->questions / QUESTIONS_A_POSITION;
    if (is_settled(chooser, store = attempt(chooser, explored_solve, trial, FEW_REACHABLE)))
      return store;
  }
  store = attempt(chooser, solver, G_MAXDOUBLE, NULL);
  return store ? store : explore_instead(chooser, G_MAXDOUBLE);
}

static Store *solve_explicitly(SolverChooser *chooser) {
  ProductEstimate estimate = product_estimate(chooser->tables);
  Store *store = chooser->tables->has_costs || estimate.columns < RANKED_COLUMNS
                     ? attempt(chooser, explored_solve, G_MAXDOUBLE, NULL)
                     : solve_by_cost(chooser, ranked_solve, &estimate);
  chooser->choice.reason = "it was asked for";
  return store;
}

static Store *solve_freely(SolverChooser *chooser) {
  const Tables *tables = chooser->tables;
  if (tables->has_costs) return attempt(chooser, explored_solve, G_MAXDOUBLE, "moves have costs");
  if (tables->rules->slot_count == 1 && tables->n > LONG_ROW)
    return attempt(chooser, explored_solve, G_MAXDOUBLE,
                   "one piece alone has too few positions to fill tables");
  if (tile_can_sweep(tables)) {
    Store *store = attempt(chooser, tile_solve, G_MAXDOUBLE, NULL);
    return store || !chooser->problem->root ? store : explore_instead(chooser, LAST_TRIAL);
  }

  ProductEstimate estimate = product_estimate(tables);
  if (estimate.columns >= FEW_COLUMNS || estimate.rows <= FEW_ROWS)
    return solve_by_cost(chooser, tile_solve, &estimate);
  const Step *step = estimate.obstacle;
  return explore_because(
      chooser,
      step ? g_strdup_printf("%s: %s is tied to the other player's pieces", step->where, step->name)
           : g_strdup("one player has too few positions of its own to fill tables"));
}

static Store *solve_tables(SolverChooser *chooser) {
  switch (chooser->tables->game->context->solver) {
  case PURSUIT_SOLVER_TILE:
    if (!chooser->tables->has_costs) return attempt(chooser, tile_solve, G_MAXDOUBLE, NULL);
    fail_with(&chooser->error, PURSUIT_ERROR_INPUT,
              "moves have costs, so the tile solver cannot run this game");
    return NULL;
  case PURSUIT_SOLVER_EXPLICIT:
    return solve_explicitly(chooser);
  default:
    return solve_freely(chooser);
  }
}

static Store *solve_plainly(gpointer data, GError **error) {
  SolverChooser *chooser = data;
  Store *store = solve_tables(chooser);
  if (!store) g_propagate_error(error, g_steal_pointer(&chooser->error));
  return store;
}

static Store *solve_with_or_without_symmetry(SolverChooser *chooser, GError **error) {
  const char *obstacle;
  SolverChoice *choice = &chooser->choice;
  Store *store =
      symmetry_solve(chooser->tables, chooser->problem, solve_plainly, chooser, &obstacle, error);
  if (!store || (!store->group && !obstacle)) return store;
  char *reason = obstacle
                     ? g_strdup_printf("%s; symmetry was not used: %s", choice->reason, obstacle)
                     : symmetry_describe(store->group);
  g_free(choice->own_reason);
  *choice = (SolverChoice){obstacle ? choice->solver : PURSUIT_SOLVER_SYMMETRY, reason, reason};
  return store;
}

/* Takes over `failure`, which is the last method's. Another may have asked for less. */
static void report(Tables *tables, GError *failure, GError **error) {
  if (failure->code != PURSUIT_ERROR_LIMIT || !tables->least_refusal ||
      !context_check(tables->game->context, NULL)) {
    g_propagate_error(error, failure);
    return;
  }
  if (refusal_was_growing(failure))
    g_prefix_error(&tables->least_refusal, "%s. By another method, ", failure->message);
  g_error_free(failure);
  g_propagate_error(error, g_steal_pointer(&tables->least_refusal));
}

Store *solve_game(PursuitGame *game, const Problem *problem, SolverChoice *choice, GError **error) {
  Tables tables;
  SolverChooser chooser = {&tables, problem, {0}, NULL};
  Store *store = NULL;
  GError *failure = NULL;
  if (tables_lower(&tables, game, &failure)) {
    if (problem->root) tables.may_be_off |= pieces_off(game->rules, problem->root);
    store = solve_with_or_without_symmetry(&chooser, &failure);
  }
  if (failure) report(&tables, failure, error);
  tables_clear(&tables);
  if (store) {
    g_free(choice->own_reason);
    *choice = chooser.choice;
  } else {
    g_free(chooser.choice.own_reason);
  }
  return store;
}
