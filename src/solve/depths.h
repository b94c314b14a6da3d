/* What the solvers of games without chance compute.
 *
 * A goal is a set of endings that one player tries to force. A solver finds each position's depth
 * for each goal: the plies within which the player can force it. Goals 0 and 1 are those players'
 * wins. When endless play is a win for one player and the rules also have draws, the other player
 * has a third goal, a draw or better; only what lies outside it belongs to the endless player. */
#pragma once

#include "game/game.h"
#include "game/state.h"

#define GOAL_ESCAPE 2
#define GOAL_COUNT 3
#define NEVER G_MAXINT64

typedef struct {
  gint64 of[GOAL_COUNT];
  gint64 cost[GOAL_COUNT]; /* 0 unless the rules score by cost, which then counts before plies */
} Depths;

#define NO_DEPTHS ((Depths){.of = {NEVER, NEVER, NEVER}})

/* One goal's depth. The cost is unsigned, so that the sum of two costs cannot wrap. */
typedef struct {
  gint64 plies;
  guint64 cost;
} Depth;

#define NO_DEPTH ((Depth){NEVER, 0})

static inline gboolean depth_is_less(Depth a, Depth b) {
  return a.plies != NEVER && b.plies != NEVER && a.cost != b.cost ? a.cost < b.cost
                                                                  : a.plies < b.plies;
}

static inline gboolean goal_exists(const Rules *rules, guint goal) {
  return goal != GOAL_ESCAPE || (rules->endless != PURSUIT_DRAW && rules_have_draws(rules));
}

static inline guint goal_player(const Rules *rules, guint goal) {
  return goal == GOAL_ESCAPE ? 1 - rules->endless : goal;
}

static inline gboolean goal_includes(const Rules *rules, guint goal, guint winner) {
  return winner == goal_player(rules, goal) || (goal == GOAL_ESCAPE && winner == PURSUIT_DRAW);
}
