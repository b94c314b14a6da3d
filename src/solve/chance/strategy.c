#include "solve/chance/strategy.h"

#include <math.h>
#include <string.h>

/* A gain below this share of a value may be rounding. */
#define LEAST_GAIN (0x1p12 * WIDE_EPSILON)
/* Switches always improve, so this is met only if rounding makes them go round in a circle. */
#define MOST_SPARE_ROUNDS 1000

gboolean strategies_init(Strategies *strategies, const Model *model, const guint32 *nodes,
                         guint32 count, double term_budget, GError **error) {
  *strategies = (Strategies){.model = model, .nodes = nodes, .count = count};
  strategies->equations.memory = region_for(model->game->context, "solving a long game of chance");
  strategies->equations.term_budget = term_budget;
  Region *memory = &strategies->equations.memory;
  if (!(strategies->values = region_new(memory, Wide, model->node_count, error)) ||
      !(strategies->numbers = region_new(memory, guint32, model->node_count, error)) ||
      !(strategies->choices = region_new(memory, guint32, count, error)) ||
      !(strategies->undiscounted = region_new(memory, guint8, count, error)))
    return FALSE;
  for (guint32 i = 0; i < count; i++) strategies->numbers[nodes[i]] = i + 1;
  return TRUE;
}

void strategies_clear(Strategies *strategies) {
  region_clear(&strategies->equations.memory);
}

static Wide exit_value(const Strategies *strategies, const Exits *exits, guint32 i) {
  Wide value = strategies->values[exit_node(exits, i)];
  return strategies->counts_costs ? wide_add(value, wide(exit_cost(strategies->model, exits, i)))
                                  : value;
}

static gboolean write_equation(Strategies *strategies, guint32 unknown, GError **error) {
  Equation *equation = &strategies->equations.all.items[unknown];
  Exits exits = model_exits(strategies->model, strategies->nodes[unknown]);
  if (exits.owner != OWNER_CHANCE)
    exits = (Exits){exits.owner, 1, exits.base, exits.offsets + strategies->choices[unknown], NULL};
  Wide total = wide(0);
  for (guint32 i = 0; i < exits.count; i++) {
    guint32 next = exit_node(&exits, i), number = strategies->numbers[next];
    Wide weight = wide(exits.probabilities ? exits.probabilities[i] : 1);
    total = wide_add(total, weight);
    if (strategies->counts_costs)
      equation->constant = wide_add_product(equation->constant, weight,
                                            wide(exit_cost(strategies->model, &exits, i)));
    if (!number) {
      equation->leak = wide_add(equation->leak, weight);
      equation->constant = wide_add_product(equation->constant, weight, strategies->values[next]);
    } else if (!equations_add_term(&strategies->equations, unknown, number - 1, weight, error)) {
      return FALSE;
    }
  }
  equations_close(&strategies->equations, unknown);
  if (!strategies->undiscounted[unknown])
    equation->leak = wide_add_product(equation->leak, total, wide(strategies->discount));
  if (strategies->step > 0 && model_row_of(strategies->model, strategies->nodes[unknown])->scores)
    equation->constant = wide_add_product(equation->constant, total, wide(strategies->step));
  return TRUE;
}

static gboolean evaluate(Strategies *strategies, GError **error) {
  Equations *equations = &strategies->equations;
  if (!context_check(equations->memory.context, error) ||
      !equations_reset(equations, strategies->count, error))
    return FALSE;
  for (guint32 unknown = 0; unknown < strategies->count; unknown++)
    if (!write_equation(strategies, unknown, error)) return FALSE;
  if (!equations_solve(equations, error)) return FALSE;
  for (guint32 unknown = 0; unknown < strategies->count; unknown++)
    strategies->values[strategies->nodes[unknown]] = equations->all.items[unknown].constant;
  return TRUE;
}

/* Returns whether the player switched any move. */
static gboolean improve(Strategies *strategies, guint player) {
  gboolean maximises = player == strategies->maximiser, switched = FALSE;
  for (guint32 unknown = 0; unknown < strategies->count; unknown++) {
    Exits exits = model_exits(strategies->model, strategies->nodes[unknown]);
    if (exits.owner != player) continue;
    guint32 *choice = &strategies->choices[unknown];
    Wide best = exit_value(strategies, &exits, *choice);
    double margin = LEAST_GAIN * fabs(wide_round(best)) + strategies->noise;
    if (margin < INFINITY) best = wide_add(best, wide(maximises ? margin : -margin));
    for (guint32 i = 0; i < exits.count; i++) {
      Wide value = exit_value(strategies, &exits, i);
      if (maximises ? wide_is_less(best, value) : wide_is_less(value, best))
        best = value, *choice = i, switched = TRUE;
    }
    strategies->equations.term_budget -= exits.count / 4.0;
  }
  return switched;
}

gboolean strategies_solve(Strategies *strategies, GError **error) {
  guint maximiser = strategies->maximiser;
  improve(strategies, 0);
  improve(strategies, 1);
  for (guint64 round = 0; round < MOST_SPARE_ROUNDS + 2 * (guint64)strategies->count; round++) {
    context_progress(strategies->model->game->context, "improving strategies", (double)round, 0);
    if (!evaluate(strategies, error)) return FALSE;
    if (!improve(strategies, 1 - maximiser) && !improve(strategies, maximiser)) return TRUE;
  }
  return FALSE;
}

/* The discount pulls values toward 0, so the minimiser waives it on those below. Values only fall
 * from one round to the next, so it is never wanted back. */
static gboolean waive_discounts(Strategies *strategies) {
  gboolean waived = FALSE;
  for (guint32 unknown = 0; unknown < strategies->count; unknown++)
    if (!strategies->undiscounted[unknown] &&
        wide_is_less(strategies->values[strategies->nodes[unknown]], wide(0)))
      strategies->undiscounted[unknown] = waived = TRUE;
  return waived;
}

gboolean strategies_guarantee(Strategies *strategies, GError **error) {
  guint32 *kept = region_new(&strategies->equations.memory, guint32, strategies->count, error);
  if (!kept) return FALSE;
  memcpy(kept, strategies->choices, strategies->count * sizeof *kept);
  memset(strategies->undiscounted, FALSE, strategies->count);
  gboolean settled = FALSE;
  for (guint64 round = 0; !settled && round < MOST_SPARE_ROUNDS + 2 * (guint64)strategies->count &&
                          evaluate(strategies, error);
       round++) {
    gboolean waived = waive_discounts(strategies);
    settled = !improve(strategies, 1 - strategies->maximiser) && !waived;
  }
  region_release(&strategies->equations.memory, strategies->choices);
  strategies->choices = kept;
  return settled;
}

#define FIRST_PAUSE 64
#define MOVES_A_TERM 64       /* a sweep looks at so many moves in the time that one term takes */
#define FREE_TERMS 5e6        /* a fraction of a second */
#define LEAST_TERMS_A_MOVE 16 /* a try with less budget is hopeless */

/* Pauses come after 64, 256, 1024... sweeps. A try may take about as long as the sweeps have, and a
 * little more if they have far to go. */
double pace_next(SweepPace *pace, double error, double aim) {
  guint64 sweeps = ++pace->sweeps;
  gboolean is_power_of_four = !(sweeps & (sweeps - 1)) && __builtin_ctzll(sweeps) % 2 == 0;
  if (!is_power_of_four) return 0;
  double gained = log(pace->last_error / error);
  double to_go = gained > 0 ? (double)sweeps * log(error / aim) / gained : INFINITY;
  pace->last_error = error;
  if (sweeps < FIRST_PAUSE) return 0;
  double terms_a_sweep = pace->moves / MOVES_A_TERM;
  double term_budget = MIN(to_go / 4 * terms_a_sweep, (double)sweeps * terms_a_sweep + FREE_TERMS);
  return term_budget < LEAST_TERMS_A_MOVE * pace->moves ? 0 : term_budget;
}
