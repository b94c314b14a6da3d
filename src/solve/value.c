#include "solve/value.h"

#include <string.h>

static double difference(const double a[2], const double b[2]) {
  return (a[0] - b[0]) + (a[1] - b[1]);
}

gboolean value_before_move(Value *value, guint plies, gint64 cost) {
  if (plies == 0) { /* placements cannot go round in a circle, so the estimates alone rank them */
    memset(value->guarantee, 0, sizeof value->guarantee);
    memset(value->cost_bound, 0, sizeof value->cost_bound);
  }
  if (value->plies == NEVER) {
    value->expected += (double)cost;
    value->cost_bound[1] += rounding_of_sum(value->cost_bound[0], (double)cost);
    value->cost_bound[0] += (double)cost;
    return TRUE;
  }
  value->plies += plies;
  return !__builtin_add_overflow(value->cost, cost, &value->cost);
}

/* Whether `a` ends the game sooner: at less cost, or else in fewer plies. */
static gboolean is_sooner(const Rules *rules, const Value *a, const Value *b) {
  return rules->has_chance ? a->expected + ESTIMATE_TIE * MAX(1, a->expected / 100) < b->expected
                           : depth_is_less((Depth){a->plies, a->cost}, (Depth){b->plies, b->cost});
}

/* A move that keeps the best chance may still lead round in a circle. One that keeps the best
 * guarantee cannot. */
static gboolean is_likelier(guint player, const Value *a, const Value *b) {
  double lead = difference(a->guarantee[player], b->guarantee[player]);
  if (lead != 0) return lead > 0;
  return (player ? b->chance - a->chance : a->chance - b->chance) > ESTIMATE_TIE;
}

gboolean value_is_better(const Rules *rules, guint player, const Value *a, const Value *b) {
  if (a->winner != b->winner)
    return a->winner == player || (a->winner == PURSUIT_DRAW && b->winner != player);
  if (a->winner == PURSUIT_DRAW && rules->has_chance) return is_likelier(player, a, b);
  /* Likewise, a move that keeps the least expected cost may be free and get nowhere. */
  double saving = difference(b->cost_bound, a->cost_bound);
  if (rules->has_chance && a->winner == player && MAX(a->expected, b->expected) < INFINITY &&
      saving != 0)
    return saving > 0;
  /* A draw is the win of the player who would lose endless play. */
  gboolean hurries = a->winner == player || (a->winner == PURSUIT_DRAW && rules->endless != player);
  return hurries ? is_sooner(rules, a, b) : is_sooner(rules, b, a);
}

gboolean values_agree(const Value *a, const Value *b) {
  return a->winner == b->winner && a->plies == b->plies && a->cost == b->cost &&
         fabs(a->chance - b->chance) <= CHANCE_TOLERANCE &&
         (a->expected == b->expected ||
          fabs(a->expected - b->expected) <= duration_tolerance(MIN(a->expected, b->expected)));
}

gboolean value_may_never_end(const Rules *rules, const Value *value) {
  if (!rules->has_chance) return TRUE;
  double first = value->guarantee[0][0], second = value->guarantee[1][0];
  return value->expected == INFINITY && MAX(first, second) == 0 &&
         MIN(first, second) >= -ESTIMATE_TIE;
}

void value_average_add(ValueAverage *average, const Value *value, double weight) {
  Value *sum = &average->sum;
  sum->winner = average->weight == 0 || sum->winner == value->winner ? value->winner : PURSUIT_DRAW;
  sum->chance += weight * value->chance;
  sum->expected += weight * value->expected;
  average->weight += weight;
}

Value value_average_get(const ValueAverage *average) {
  const Value *sum = &average->sum;
  gboolean is_certain = sum->winner != PURSUIT_DRAW;
  return (Value){.winner = sum->winner,
                 .plies = NEVER,
                 .chance = is_certain ? result_for(0, sum->winner)
                                      : uncertain_chance(sum->chance / average->weight),
                 .expected = is_certain ? sum->expected / average->weight : INFINITY};
}
