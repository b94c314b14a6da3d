#include "solve/value.h"

#include <string.h>

gboolean value_before_move(Value *value, guint plies, gint64 cost) {
  /* Placements cannot go round in a circle, so the chances alone rank them. */
  if (plies == 0) memset(value->guarantee, 0, sizeof value->guarantee);
  if (value->plies == NEVER) return TRUE;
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
  const double *first = a->guarantee[player], *second = b->guarantee[player];
  if (first[0] != second[0]) return first[0] > second[0];
  if (first[1] != second[1]) return first[1] > second[1];
  return (player ? b->chance - a->chance : a->chance - b->chance) > ESTIMATE_TIE;
}

gboolean value_is_better(const Rules *rules, guint player, const Value *a, const Value *b) {
  if (a->winner != b->winner)
    return a->winner == player || (a->winner == PURSUIT_DRAW && b->winner != player);
  if (a->winner == PURSUIT_DRAW && rules->has_chance) return is_likelier(player, a, b);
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
