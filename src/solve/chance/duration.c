/* A stochastic shortest path game (Patek and Bertsekas, 1999), solved by value iteration. Strategy
 * iteration takes over where that is slow. */
#include "solve/chance/duration.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "solve/chance/certain.h"
#include "solve/chance/duration_sweep.h"
#include "solve/chance/strategy.h"

typedef struct {
  Model *model;
  Region memory;
  Durations *durations;
  DurationSweep sweep;
  double steps; /* the most nodes that play passes for each 1 that it scores */
} Timing;

static void timing_clear(Timing *timing) {
  region_clear(&timing->memory);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Timing, timing_clear)

/* Any start will do. From below, a winner who may wait would count up by only 1 a sweep, so the
 * guess is the time to cross the board. */
static gboolean make_first_guess(Timing *timing, GError **error) {
  Model *model = timing->model;
  DurationSweep *sweep = &timing->sweep;
  gsize bytes = model->node_count * sizeof(double);
  double *values = region_table(model->memory, (double)bytes, error);
  if (!values) return FALSE;
  table_use_huge_pages(values, bytes);
  double guess = (double)model->game->graph->n * model->game->rules->turn_count;
  guint8 wanted = sweep->wanted, won = wanted | CERTAIN_OVER;
  const guint8 *certainty = sweep->certainty;
  for (gsize node = 0, end = model->node_count; node < end; node++)
    values[node] = certainty[node] == wanted ? guess : certainty[node] == won ? 0 : INFINITY;
  sweep->values = timing->durations->plain = values;
  return TRUE;
}

static double find_longest(const Timing *timing) {
  const double *values = timing->sweep.values;
  double longest = 0;
  for (guint32 node = 0; node < timing->model->node_count; node++)
    if (values[node] > longest && values[node] < INFINITY) longest = values[node];
  return longest;
}

/* Keeps the slack that follows from the largest residual. Returns whether that is small enough. */
static gboolean accept_residual(Timing *timing, double residual, double longest) {
  double slack = timing->durations->slack = timing->steps * residual;
  return slack * (longest + 1) <= duration_tolerance(longest) &&
         slack * (MIN(longest, 100) + 1) <= duration_tolerance(0);
}

static double residual_of(const Strategies *strategies, guint32 node) {
  const Wide *values = strategies->values;
  Exits exits = model_exits(strategies->model, node);
  Wide value = exits.owner == OWNER_CHANCE ? wide(0) : values[exit_node(&exits, 0)],
       total = wide(0);
  for (guint32 i = 0; i < exits.count; i++) {
    Wide next = values[exit_node(&exits, i)];
    Wide weight = wide(exits.probabilities ? exits.probabilities[i] : 1);
    if (exits.owner == OWNER_CHANCE)
      value = wide_add_product(value, weight, next), total = wide_add(total, weight);
    else
      value = exits.owner == strategies->maximiser ? wide_max(value, next) : wide_min(value, next);
  }
  if (exits.owner == OWNER_CHANCE) value = wide_divide(value, total);
  value = wide_add(value, wide(model_row_of(strategies->model, node)->scores));
  return fabs(wide_difference(value, values[node])) +
         (exits.count + 4) * WIDE_EPSILON * wide_round(values[node]);
}

static gboolean fail_too_long(const Timing *timing, GError **error) {
  return fail_with(error, PURSUIT_ERROR_LIMIT,
                   "from some position, a win for %s is certain, but it takes too long for its "
                   "expected length to be bounded",
                   timing->model->game->rules->players[timing->sweep.winner]);
}

static gboolean solve_by_strategies(Timing *timing, Strategies *strategies, GError **error) {
  for (guint32 node = 0; node < timing->model->node_count; node++)
    strategies->values[node] = wide(timing->sweep.values[node]);
  strategies->maximiser = 1 - timing->sweep.winner;
  strategies->step = 1;
  strategies->discount = DURATION_DISCOUNT;
  return strategies_solve(strategies, error);
}

static gboolean keep_wide_values(Timing *timing, Strategies *strategies, GError **error) {
  double residual = 0, longest = 0;
  for (guint32 i = 0; i < strategies->count; i++) {
    double own = residual_of(strategies, strategies->nodes[i]);
    residual = MAX(residual, own);
    longest = MAX(longest, wide_round(strategies->values[strategies->nodes[i]]));
  }
  Region *kept = timing->model->memory;
  region_release(kept, g_steal_pointer(&timing->durations->plain));
  timing->durations->wide = region_give(&strategies->equations.memory, strategies->values, kept);
  return accept_residual(timing, residual, longest) || fail_too_long(timing, error);
}

/* Sets `finished` unless the budget runs out. With an infinite budget it finishes or fails. */
static gboolean try_strategies(Timing *timing, double term_budget, gboolean *finished,
                               GError **error) {
  const Model *model = timing->model;
  g_auto(Region) memory = region_like(model->memory);
  g_autoptr(GError) failure = NULL;
  guint32 *nodes = region_new(&memory, guint32, model->node_count, &failure);
  guint32 count = 0;
  for (guint32 node = 0; nodes && node < model->node_count; node++)
    if (timing->sweep.certainty[node] == timing->sweep.wanted) nodes[count++] = node;
  g_auto(Strategies) strategies = {0};
  *finished = nodes && strategies_init(&strategies, model, nodes, count, term_budget, &failure) &&
              solve_by_strategies(timing, &strategies, &failure);
  if (*finished) return keep_wide_values(timing, &strategies, error);
  if (term_budget < INFINITY) return TRUE;
  if (!failure) return fail_too_long(timing, error);
  g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

/* After a sweep, no residual is above its largest change, rounding apart. */
static gboolean iterate(Timing *timing, GError **error) {
  const PursuitContext *context = timing->model->game->context;
  double aim =
      timing->sweep.moves < SMALL_GAME_MOVES ? SMALL_GAME_ERROR : duration_tolerance(0) / 2;
  double longest = 0, enough = aim / timing->steps;
  SweepPace pace = {.moves = timing->sweep.moves, .last_error = 1};
  for (gboolean finished = FALSE; !finished;) {
    double change = duration_sweep_run(&timing->sweep);
    if (change <= enough) longest = find_longest(timing);
    double rounding = (timing->sweep.most_terms + 4) * DBL_EPSILON / 2 * longest;
    enough = MAX(aim / timing->steps / (longest + 1), rounding / 4);
    if (change <= enough && accept_residual(timing, change + rounding, longest)) return TRUE;

    context_progress(context, "finding the expected length", -log(CLAMP(change, enough, 1)),
                     -log(enough));
    double term_budget = change <= rounding / 4 ? INFINITY : pace_next(&pace, change, enough);
    if (!context_check(context, error) ||
        (term_budget > 0 && !try_strategies(timing, term_budget, &finished, error)))
      return FALSE;
  }
  return TRUE;
}

gboolean duration_solve(Model *model, const guint8 *certainty, guint winner, Durations *durations,
                        GError **error) {
  const Rules *rules = model->game->rules;
  g_auto(Timing) timing = {
      .model = model,
      .memory = region_like(model->memory),
      .durations = durations,
      .sweep = {model, certainty, CERTAIN_WIN(winner) | CERTAIN_END, winner, .values = NULL}};
  if (!duration_sweep_init(&timing.sweep, &timing.memory, error)) return FALSE;
  timing.steps = (timing.sweep.has_stages ? model->arena->stage_count : 1) *
                 (rules->score == SCORE_ROUNDS ? rules->turn_count : 1);
  return timing.sweep.row_count == 0 ||
         (make_first_guess(&timing, error) && iterate(&timing, error));
}
