/* The value of a position in a game of chance, and how a player ranks two of them. */
#pragma once

#include <math.h>

#include "game/rules.h"

typedef struct {
  guint winner;    /* for certain; otherwise PURSUIT_DRAW */
  double chance;   /* the first player's expected result */
  double expected; /* plies or rounds, as the rules score; INFINITY unless the winner can force an
                      end */
  /* By player: the guarantee of interval.h, as the sum of two doubles. 0 while pieces are placed.
   */
  double guarantee[2][2];
} Odds;

/* The most by which a reported chance may be wrong. */
#define CHANCE_TOLERANCE 1e-9

/* The same for an expected length. Doubles have too few digits to keep a long one within 1e-9. */
static inline double duration_tolerance(double expected) {
  return 1e-9 * MAX(1, expected / 100);
}

/* Values that differ by less than this are taken to be equal. It is within the tolerance. */
#define ODDS_TIE 2e-10

/* Whether `player` likes `a` better. In play, and not in placement, a move that keeps the best
 * chance may still lead round in a circle. One that keeps the best guarantee cannot. */
static inline gboolean odds_are_better(guint player, const Odds *a, const Odds *b,
                                       gboolean is_placement) {
  if (a->winner != b->winner)
    return a->winner == player || (a->winner == PURSUIT_DRAW && b->winner != player);
  if (a->winner != PURSUIT_DRAW) {
    double sooner = (a->winner == player ? a : b)->expected;
    double later = (a->winner == player ? b : a)->expected;
    return sooner + ODDS_TIE * MAX(1, sooner / 100) < later;
  }
  if (is_placement) return (player ? b->chance - a->chance : a->chance - b->chance) > ODDS_TIE;
  const double *first = a->guarantee[player], *second = b->guarantee[player];
  return first[0] != second[0] ? first[0] > second[0] : first[1] > second[1];
}

/* Whether two estimates can be of one value. */
static inline gboolean odds_agree(const Odds *a, const Odds *b) {
  return a->winner == b->winner && fabs(a->chance - b->chance) <= CHANCE_TOLERANCE &&
         (a->expected == b->expected ||
          fabs(a->expected - b->expected) <= duration_tolerance(MIN(a->expected, b->expected)));
}

/* Keeps 0 and 1 for the results that are certain. */
static inline double odds_uncertain(double chance) {
  return CLAMP(chance, 0x1p-1022, 1 - 0x1p-53);
}

/* The expected length before a ply, given that after it, at turn number `turn`. */
static inline double odds_expected_before(const Rules *rules, double after, guint turn) {
  gboolean round_is_counted = rules->score == SCORE_ROUNDS && turn > 0 && after > 0;
  return after + !round_is_counted;
}

/* Whether best play may go on for ever from here, as one player can do no better. */
static inline gboolean odds_are_endless(const Odds *odds) {
  const double *first = odds->guarantee[0], *second = odds->guarantee[1];
  return odds->expected == INFINITY && MAX(first[0], second[0]) == 0 &&
         MIN(first[0], second[0]) >= -ODDS_TIE;
}
