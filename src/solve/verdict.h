/* What the solvers compute, and how that becomes a result.
 *
 * A goal is a set of endings that one player tries to force. A solver finds each position's depth
 * for each goal: the plies within which the player can force it. Goals 0 and 1 are those players'
 * wins. When endless play is a win for one player and the rules also have draws, the other player
 * has a third goal, a draw or better; only what lies outside it belongs to the endless player. */
#pragma once

#include "game/game.h"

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

typedef struct {
  guint winner;
  gint64 plies; /* NEVER for endless play; a draw has plies only if it must be forced */
  gint64 cost;  /* 0 where there are no plies */
} Verdict;

static inline gboolean verdict_is_forced_win(Verdict verdict) {
  return verdict.winner != PURSUIT_DRAW && verdict.plies != NEVER;
}

/* Whether `a` ends the game sooner: at less cost, or else in fewer plies. */
static inline gboolean verdict_is_sooner(Verdict a, Verdict b) {
  return depth_is_less((Depth){a.plies, a.cost}, (Depth){b.plies, b.cost});
}

static inline gboolean goal_exists(const Rules *rules, guint goal) {
  if (goal != GOAL_ESCAPE) return TRUE;
  gboolean draws = rules->stuck == STUCK_DRAW;
  for (guint i = 0; i < rules->ending_count; i++) draws |= rules->endings[i].winner == PURSUIT_DRAW;
  return draws && rules->endless != PURSUIT_DRAW;
}

static inline guint goal_player(const Rules *rules, guint goal) {
  return goal == GOAL_ESCAPE ? 1 - rules->endless : goal;
}

static inline gboolean goal_includes(const Rules *rules, guint goal, guint winner) {
  return winner == goal_player(rules, goal) || (goal == GOAL_ESCAPE && winner == PURSUIT_DRAW);
}

/* The result when `played` plies of the limit are already spent. */
static inline Verdict verdict_of(const Rules *rules, Depths depths, gint64 played) {
  gint64 left = MIN(rules->limit, NEVER - 1) - played;
  for (guint goal = 0; goal < GOAL_COUNT; goal++)
    if (depths.of[goal] <= left)
      return (Verdict){.winner = goal == GOAL_ESCAPE ? PURSUIT_DRAW : goal,
                       .plies = depths.of[goal],
                       .cost = depths.cost[goal]};
  return (Verdict){.winner = rules->endless, .plies = NEVER};
}

/* Under a limit: the most plies that could already have been played without spoiling this forced
 * win. Valuing moves as if that many were spent saves a solver from searching for slower wins. */
static inline gint64 verdict_horizon(const Rules *rules, Verdict verdict, gint64 played) {
  return verdict_is_forced_win(verdict) ? MIN(rules->limit, NEVER - 1) - verdict.plies : played;
}

/* Whether `player` likes `a` better. The winner hurries and the loser delays; a draw is the win of
 * the player who would lose endless play. */
static inline gboolean verdict_is_better(const Rules *rules, guint player, Verdict a, Verdict b) {
  if (a.winner != b.winner)
    return a.winner == player || (a.winner == PURSUIT_DRAW && b.winner != player);
  gboolean hurries = a.winner == player || (a.winner == PURSUIT_DRAW && rules->endless != player);
  return hurries ? verdict_is_sooner(a, b) : verdict_is_sooner(b, a);
}
