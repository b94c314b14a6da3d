/* Strategy iteration (Hoffman and Karp): fix a move at each node, solve the Markov chain that is
 * left, and switch to better moves until there are none. Its work does not depend on how long play
 * lasts, so it takes over where sweeps would crawl. */
#pragma once

#include "solve/chance/equations.h"
#include "solve/chance/model.h"

typedef struct {
  const Model *model;
  const guint32 *nodes; /* the open nodes to be solved */
  guint32 count;

  /* The caller may change these between solves. */
  Wide *values;          /* by node: given for the other nodes, and a guess for these */
  guint maximiser;       /* the player who wants high values */
  double step;           /* is added to the value of a node whose row scores */
  gboolean counts_costs; /* an exit's value includes its cost */
  double discount;       /* the chance that play stops, with the value 0, at each node */
  double noise;          /* gains this small are rounding, and no reason to switch */

  Equations equations;
  guint32 *numbers;     /* by node: 1 + its index in `nodes`, or 0 */
  guint32 *choices;     /* by unknown: an exit */
  guint8 *undiscounted; /* by unknown */
} Strategies;

/* These fail without an error once `term_budget` terms have been handled. The first needs
 * strategies_clear() even after a failure. */
gboolean strategies_init(Strategies *strategies, const Model *model, const guint32 *nodes,
                         guint32 count, double term_budget, GError **error);

/* Finds both players' best moves, and the values that they give. `discount` must be above 0. */
gboolean strategies_solve(Strategies *strategies, GError **error);

/* Finds what the maximiser's present moves guarantee, if the other player may also waive the
 * discount at any node. The moves are left as they were. */
gboolean strategies_guarantee(Strategies *strategies, GError **error);

void strategies_clear(Strategies *strategies);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Strategies, strategies_clear)

/* A small game costs nothing to finish to more digits than are ever printed. */
#define SMALL_GAME_MOVES 65536
#define SMALL_GAME_ERROR 1e-12

/* Says when sweeps should pause for a try at strategy iteration. */
typedef struct {
  double moves;      /* that one sweep looks at */
  guint64 sweeps;    /* so far */
  double last_error; /* at the last pause */
} SweepPace;

/* Counts a sweep that has left `error`, where `aim` is wanted. Returns the budget that a try is now
 * worth, which is mostly 0. */
double pace_next(SweepPace *pace, double error, double aim);
