/* The value of a position with best play, in any kind of game, and how a player ranks two values.
 */
#pragma once

#include <math.h>

#include "solve/depths.h"

typedef struct {
  guint winner; /* with chance: for certain, and otherwise PURSUIT_DRAW */
  gint64 plies; /* NEVER for endless play and with chance; a draw has them only if it is forced */
  gint64 cost;  /* 0 where there are no plies */

  /* The rest is 0 in a game without chance. */
  double chance;   /* the first player's expected result */
  double expected; /* plies, rounds or cost; INFINITY unless the winner can force an ending */
  double guarantee[2][2]; /* by player, as the sum of two doubles: see chance/interval.h */
  double cost_bound[2];   /* likewise: the upper bound of chance/cost.h */
} Value;

/* The most by which a reported chance may be wrong. */
#define CHANCE_TOLERANCE 1e-9

/* Estimates that differ by less than this are taken to be equal. It is within the tolerance. */
#define ESTIMATE_TIE 2e-10

/* The tolerance of an expected length. Doubles have too few digits to keep a long one within 1e-9.
 */
static inline double duration_tolerance(double expected) {
  return 1e-9 * MAX(1, expected / 100);
}

/* What rounding loses of a + b, exactly (Knuth). */
static inline double rounding_of_sum(double a, double b) {
  double sum = a + b, part_of_b = sum - a;
  return isinf(sum) ? 0 : (a - (sum - part_of_b)) + (b - part_of_b);
}

/* A player's result, as a share of a win. */
static inline double result_for(guint player, guint winner) {
  return winner == PURSUIT_DRAW ? 0.5 : winner == player;
}

/* Keeps 0 and 1 for the results that are certain. */
static inline double uncertain_chance(double chance) {
  return CLAMP(chance, 0x1p-1022, 1 - 0x1p-53);
}

static inline gboolean value_is_forced_win(Value value) {
  return value.winner != PURSUIT_DRAW && value.plies != NEVER;
}

/* The value when `played` plies of the limit are already spent. */
static inline void value_set_from_depths(Value *value, const Rules *rules, const Depths *depths,
                                         gint64 played) {
  gint64 left = MIN(rules->limit, NEVER - 1) - played;
  guint goal = 0;
  while (goal < GOAL_COUNT && depths->of[goal] > left) goal++;
  memset(value, 0, sizeof *value);
  value->winner = goal == GOAL_COUNT ? rules->endless : goal == GOAL_ESCAPE ? PURSUIT_DRAW : goal;
  value->plies = goal < GOAL_COUNT ? depths->of[goal] : NEVER;
  if (goal < GOAL_COUNT) value->cost = depths->cost[goal];
}

/* Under a limit: the most plies that could already have been played without spoiling this forced
 * win. Valuing moves as if that many were spent saves a solver from searching for slower wins. */
static inline gint64 value_horizon(const Rules *rules, Value value, gint64 played) {
  return value_is_forced_win(value) ? MIN(rules->limit, NEVER - 1) - value.plies : played;
}

/* Steps back along a move. A placement is a move of no plies. FALSE if the cost overflows. */
gboolean value_before_move(Value *value, guint plies, gint64 cost);

/* Whether `player` likes `a` better. The winner hurries and the loser delays. */
gboolean value_is_better(const Rules *rules, guint player, const Value *a, const Value *b);

/* Whether they are equal, or could be estimates of one value. */
gboolean values_agree(const Value *a, const Value *b);

/* Whether best play may go on for ever from here, as one player can do no better. */
gboolean value_may_never_end(const Rules *rules, const Value *value);

/* The average of the values that a roll leads to. It starts as zeros. */
typedef struct {
  Value sum;
  double weight;
} ValueAverage;

void value_average_add(ValueAverage *average, const Value *value, double weight);
Value value_average_get(const ValueAverage *average);
