#include "solve/chance/bounds.h"

#include "solve/chance/certain.h"

static gboolean is_settled(guint8 certainty) {
  return certainty != 0;
}

Bounds bounds_of_node(const ChanceStore *store, guint32 node, guint turn) {
  const Rules *rules = store->model.game->rules;
  guint8 certainty = store->certainty[node];
  Bounds bounds = {.winner = certain_winner(certainty), .can_end = (certainty & CERTAIN_END) != 0};
  for (guint player = 0; player < 2; player++)
    if (is_settled(certainty))
      bounds.guarantee[player] = wide(gain_for(rules, player, bounds.winner));
    else if (store->guarantees.wide[player])
      bounds.guarantee[player] = store->guarantees.wide[player][node];
    else
      bounds.guarantee[player] = wide(store->guarantees.plain[player][node]);
  if (!bounds.can_end || certainty & CERTAIN_OVER) return bounds;

  if (store->model.costs) {
    bounds.least = cost_bound(&store->costs[bounds.winner], LOWER, node);
    bounds.most = cost_bound(&store->costs[bounds.winner], UPPER, node);
    return bounds;
  }
  /* A round scores at its first ply, but each of its plies needs a part of the slack. */
  const Durations *durations = &store->durations[bounds.winner];
  Wide estimate = duration_estimate(durations, node);
  double rest_of_round = rules->score == SCORE_ROUNDS && turn > 0
                             ? (double)(rules->turn_count - turn) / rules->turn_count
                             : 0;
  Wide slack = wide_multiply(wide(durations->slack), wide_add(estimate, wide(rest_of_round)));
  bounds.least = wide_subtract(estimate, slack);
  bounds.most = wide_add(estimate, slack);
  return bounds;
}

static void estimate_chance(const ChanceStore *store, guint32 node, Value *value) {
  for (guint player = 0; player < 2; player++) {
    double *parts = value->guarantee[player];
    const Wide *precise = store->guarantees.wide[player];
    parts[0] = precise ? wide_round(precise[node]) : store->guarantees.plain[player][node];
    if (precise) parts[1] = wide_difference(precise[node], wide(parts[0]));
  }
  value->chance = uncertain_chance(result_for(0, store->model.game->rules->endless) +
                                   (value->guarantee[0][0] - value->guarantee[1][0]) / 2);
}

static Value value_of_node(const ChanceStore *store, guint32 node, guint turn) {
  const Rules *rules = store->model.game->rules;
  guint8 certainty = store->certainty[node];
  Value value = {.winner = certain_winner(certainty), .plies = NEVER, .expected = INFINITY};
  if (!is_settled(certainty)) {
    estimate_chance(store, node, &value);
    return value;
  }
  value.chance = result_for(0, value.winner);
  value.guarantee[0][0] = gain_for(rules, 0, value.winner);
  value.guarantee[1][0] = -value.guarantee[0][0];
  if (!(certainty & CERTAIN_END)) return value;
  if (certainty & CERTAIN_OVER) {
    value.expected = 0;
  } else if (store->model.costs) {
    Wide upper = cost_bound(&store->costs[value.winner], UPPER, node);
    value.expected = wide_round(cost_bound(&store->costs[value.winner], LOWER, node));
    value.cost_bound[0] = wide_round(upper);
    value.cost_bound[1] = wide_difference(upper, wide(value.cost_bound[0]));
  } else {
    value.expected = wide_round(duration_estimate(&store->durations[value.winner], node)) +
                     (rules->score == SCORE_ROUNDS && turn > 0);
  }
  return value;
}

gboolean bounds_probe(Store *store, const PursuitGame *game G_GNUC_UNUSED, const State *state,
                      gint64 played, Value *value, GError **error G_GNUC_UNUSED) {
  const ChanceStore *self = (const ChanceStore *)store;
  ArenaNode node;
  if (!arena_find(&self->base.arena, state, played, &node)) return FALSE;
  *value = value_of_node(self, model_node(&self->model, node), state->turn);
  return TRUE;
}
