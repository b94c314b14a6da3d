#include "solve/symmetry/symmetry.h"

#include <math.h>

#include "base/error.h"
#include "solve/explicit/explicit.h"
#include "solve/symmetry/canonical.h"
#include "solve/symmetry/rows/moves.h"
#include "solve/symmetry/rows/rows.h"
#include "solve/symmetry/search.h"

static gboolean count_orbit(const State *state, gpointer data, G_GNUC_UNUSED GError **error) {
  Store *store = data;
  guint64 size = store_stands_for(store, state);
  Depths depths = NO_DEPTHS;
  store->kind->lookup(store, state, &depths);
  store->is_uncountable |= !add_orbits(&store->positions, 1, size);
  for (guint goal = 0; goal < GOAL_COUNT; goal++)
    add_orbits(&store->reached[goal], depths.of[goal] != NEVER, size);
  return TRUE;
}

/* The explicit solver counts orbits, and each is now weighed by its size. */
static Store *explore(Tables *tables, const Problem *problem, GError **error) {
  Store *store = explored_solve(tables, problem, error);
  if (!store || !store->is_complete) return store;
  store->positions = 0;
  memset(store->reached, 0, sizeof store->reached);
  store->kind->each_solved(store, count_orbit, store, NULL);
  return store;
}

static Store *solve_by_rows_or_explore(Tables *tables, const Problem *problem, GError **error) {
  int axis = rows_choose_axis(tables);
  if (axis == NO_PIECE || tables->game->context->solver == PURSUIT_SOLVER_EXPLICIT)
    return explore(tables, problem, error);
  GError *failure = NULL;
  Store *store = rows_solve(tables, axis, problem->group, &failure);
  if (failure) g_propagate_error(error, failure);
  return store || failure ? store : explore(tables, problem, error);
}

/* NULL without an error if no group suits the wish, and `obstacle` then says why. */
static Store *attempt(Tables *tables, const Problem *problem, SymmetryWish wish,
                      const char **obstacle, GError **error) {
  g_autoptr(SymmetryGroup) group = symmetry_search(tables, problem, wish, obstacle, error);
  if (!group) return NULL;
  Problem on_orbits = *problem;
  on_orbits.group = group;
  Store *store = solve_by_rows_or_explore(tables, &on_orbits, error);
  group->effort = INFINITY; /* queries may need more stabilisers */
  return store;
}

/* Whether another way of solving might still succeed. */
static gboolean is_too_large(const Tables *tables, const GError *failure) {
  return failure->code == PURSUIT_ERROR_LIMIT && context_check(tables->game->context, NULL);
}

static Store *solve_as_pays(Tables *tables, const Problem *problem, PlainSolver *plain,
                            gpointer data, GError **error) {
  const char *obstacle;
  g_autoptr(GError) with = NULL;
  g_autoptr(GError) without = NULL;
  Store *store = attempt(tables, problem, SYMMETRY_IF_FASTER, &obstacle, &with);
  if (!store && (!with || is_too_large(tables, with))) store = plain(data, &without);
  if (without && is_too_large(tables, without) && !with)
    store = attempt(tables, problem, SYMMETRY_IF_NEEDED, &obstacle, &with);
  GError **failure = !with || (without && !is_too_large(tables, without)) ? &without : &with;
  if (!store) g_propagate_error(error, g_steal_pointer(failure));
  return store;
}

Store *symmetry_solve(Tables *tables, const Problem *problem, PlainSolver *plain, gpointer data,
                      const char **obstacle, GError **error) {
  const PursuitContext *context = tables->game->context;
  *obstacle = NULL;
  if (context->symmetry == PURSUIT_SYMMETRY_AUTO && context->solver == PURSUIT_SOLVER_AUTO)
    return solve_as_pays(tables, problem, plain, data, error);
  if (context->symmetry != PURSUIT_SYMMETRY_ON) return plain(data, error);
  if (context->solver == PURSUIT_SOLVER_TILE) {
    fail_with(error, PURSUIT_ERROR_USAGE,
              "the tile solver cannot use symmetry (--solver tile with --symmetry on)");
    return NULL;
  }
  Store *store = attempt(tables, problem, SYMMETRY_IF_ANY, obstacle, error);
  return *obstacle ? plain(data, error) : store;
}

char *symmetry_describe(const SymmetryGroup *group) {
  double order = group->root->order;
  if (isinf(order)) return g_strdup("the game has over 1e+308 symmetries");
  return g_strdup_printf(
      order < 1e10 ? "the game has %.0f symmetries" : "the game has about %.3g symmetries", order);
}
