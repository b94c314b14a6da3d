/* A stochastic shortest path game with free moves. Value iteration from below would stop at 0 on a
 * free cycle, so both bounds come down from above, where it finds the best play that ends
 * (Bertsekas, "Proper policies in infinite-state stochastic shortest path problems", 2018).
 * Strategy iteration takes over where that is slow, or where doubles have too few digits. */
#include "solve/chance/cost.h"

#include "base/error.h"
#include "solve/chance/certain.h"
#include "solve/chance/strategy.h"

/* It is added to the upper bound at each ply, so that no cycle is free. A lower bound below it
 * becomes 0. */
#define TINY 1e-18
/* The same for strategy iteration, as a share of the highest value. It is a thousand times the
 * least gain for which a strategy switches. */
#define TINY_SHARE (0x1p22 * WIDE_EPSILON)

typedef struct {
  Model *model;
  guint winner;
  CostBounds *bounds;
  guint32 *nodes, count; /* those to be solved, in the order of a sweep */
  double highest;        /* no bound is above it */
} CostSolver;

/* What the next nodes give, moved outward by more than rounding could move it inward. */
static double next_bound(const CostSolver *solver, guint32 node, guint bound) {
  const double *values = solver->bounds->plain[bound];
  Exits exits = model_exits(solver->model, node);
  double least = INFINITY, most = 0, sum = 0;
  for (guint32 i = 0; i < exits.count; i++) {
    double value = exit_cost(solver->model, &exits, i) + values[exit_node(&exits, i)];
    if (bound == LOWER && exit_cost(solver->model, &exits, i) > 0) value *= 1 - 2 * DBL_EPSILON;
    least = MIN(least, value);
    most = MAX(most, value);
    sum += exits.probabilities ? exits.probabilities[i] * value : value / exits.count;
  }
  gboolean rolls = exits.owner == OWNER_CHANCE;
  double value = rolls ? sum : exits.owner == solver->winner ? least : most;
  double rounding = (rolls ? exits.count + 2 : 2) * DBL_EPSILON * value;
  if (bound == UPPER) return value + rounding + TINY;
  /* A free cycle must not wear a lower bound away. */
  if (rolls) value = MAX(value - rounding, least);
  return value < TINY ? 0 : value;
}

/* Returns the largest fall. */
static double sweep(const CostSolver *solver, guint bound) {
  double *values = solver->bounds->plain[bound], fall = 0;
  for (const guint32 *node = solver->nodes; node < solver->nodes + solver->count; node++) {
    double value = next_bound(solver, *node, bound);
    fall = MAX(fall, values[*node] - value);
    values[*node] = MIN(values[*node], value);
  }
  return fall;
}

static gboolean are_close(const CostSolver *solver) {
  for (const guint32 *node = solver->nodes; node < solver->nodes + solver->count; node++) {
    Wide lower = cost_bound(solver->bounds, LOWER, *node);
    if (!(wide_difference(cost_bound(solver->bounds, UPPER, *node), lower) <=
          duration_tolerance(wide_round(lower))))
      return FALSE;
  }
  return TRUE;
}

/* The upper bound is the value of the game in which each ply costs a little more. The lower is what
 * the loser's moves in that game guarantee in this one. */
static gboolean bound_by_strategies(const CostSolver *solver, Strategies *strategies,
                                    GError **error) {
  Model *model = solver->model;
  for (guint32 node = 0; node < model->node_count; node++)
    strategies->values[node] = wide(solver->bounds->plain[UPPER][node]);
  strategies->maximiser = 1 - solver->winner;
  strategies->counts_costs = TRUE;
  strategies->discount = DURATION_DISCOUNT;
  for (guint bound = UPPER; bound <= LOWER; bound++) {
    strategies->step = bound == UPPER ? TINY_SHARE * solver->highest : 0;
    if (!(bound == UPPER ? strategies_solve : strategies_guarantee)(strategies, error) ||
        !(solver->bounds->wide[bound] = region_new(model->memory, Wide, model->node_count, error)))
      return FALSE;
    memcpy(solver->bounds->wide[bound], strategies->values, model->node_count * sizeof(Wide));
  }
  return TRUE;
}

/* Sets `finished` unless the budget runs out. With an infinite budget it finishes or fails. */
static gboolean try_strategies(const CostSolver *solver, double term_budget, gboolean *finished,
                               GError **error) {
  CostBounds *bounds = solver->bounds;
  g_autoptr(GError) failure = NULL;
  g_auto(Strategies) strategies;
  *finished = strategies_init(&strategies, solver->model, solver->nodes, solver->count, term_budget,
                              &failure) &&
              bound_by_strategies(solver, &strategies, &failure) && are_close(solver);
  /* It keeps the wide bounds on success, and otherwise the plain ones. */
  for (guint bound = UPPER; bound <= LOWER; bound++)
    region_release(solver->model->memory, *finished
                                              ? (gpointer)g_steal_pointer(&bounds->plain[bound])
                                              : (gpointer)g_steal_pointer(&bounds->wide[bound]));
  if (*finished || term_budget < INFINITY) return TRUE;
  if (failure)
    g_propagate_error(error, g_steal_pointer(&failure));
  else
    fail_with(error, PURSUIT_ERROR_LIMIT,
              "from some position, a win for %s is certain, but it takes too long, or its costs "
              "differ too much in size, for the expected cost to be bounded",
              solver->model->game->rules->players[solver->winner]);
  return FALSE;
}

/* The lower bound starts at the upper, and holds once a sweep lowers nothing. */
static gboolean iterate(const CostSolver *solver, GError **error) {
  const Model *model = solver->model;
  double **plain = solver->bounds->plain;
  SweepPace pace = {.moves = model_move_count(model), .last_error = solver->highest};
  gboolean finished = FALSE;
  for (guint bound = UPPER; bound <= LOWER && !finished; bound++) {
    if (bound == LOWER) memcpy(plain[LOWER], plain[UPPER], model->node_count * sizeof(double));
    for (double fall; !finished && (fall = sweep(solver, bound)) > 0;) {
      context_progress(model->game->context, "finding the expected cost", (double)pace.sweeps, 0);
      double term_budget = pace_next(&pace, fall, MIN(fall, DBL_EPSILON));
      if (!context_check(model->game->context, error) ||
          (term_budget > 0 && !try_strategies(solver, term_budget, &finished, error)))
        return FALSE;
    }
  }
  return finished || are_close(solver) || try_strategies(solver, INFINITY, &finished, error);
}

/* A winner who hurries pays no more than the dearest move at every ply. The 2 allows for the error
 * in the durations, and the 1 keeps the bound strict where all moves are free. */
static gboolean start_from_above(CostSolver *solver, const guint8 *certainty,
                                 const Durations *durations, GError **error) {
  Model *model = solver->model;
  double **plain = solver->bounds->plain, dearest = 0;
  if (!(plain[LOWER] = region_new(model->memory, double, model->node_count, error)) ||
      !(plain[UPPER] = region_new(model->memory, double, model->node_count, error)))
    return FALSE;
  for (guint32 arc = 0; arc < model_arc_count(model); arc++)
    dearest = MAX(dearest, (double)model->costs[arc]);
  for (guint32 node = model->node_count; node-- > 0;) {
    plain[UPPER][node] = 2 * (dearest + 1) * wide_round(duration_estimate(durations, node));
    if (certainty[node] != (CERTAIN_WIN(solver->winner) | CERTAIN_END)) continue;
    solver->nodes[solver->count++] = node;
    solver->highest = MAX(solver->highest, plain[UPPER][node]);
  }
  return TRUE;
}

gboolean cost_solve(Model *model, const guint8 *certainty, guint winner, Durations *durations,
                    CostBounds *bounds, GError **error) {
  if (!durations->plain && !durations->wide) return TRUE;
  g_auto(Region) memory = region_like(model->memory);
  CostSolver solver = {model, winner, bounds,
                       .nodes = region_new(&memory, guint32, model->node_count, error)};
  if (!solver.nodes || !start_from_above(&solver, certainty, durations, error)) return FALSE;
  region_release(model->memory, g_steal_pointer(&durations->plain));
  region_release(model->memory, g_steal_pointer(&durations->wide));
  return iterate(&solver, error);
}
