/* The explicit solver goes back one position at a time, with a queue and a count of each position's
 * moves. It has two ways to number the positions. */
#pragma once

#include "solve/solver.h"

/* Plays forward from the root, and stores each position and move that it finds. It runs any game,
 * and is the only solver that counts costs. */
Solver explored_solve;

/* Ranks the positions of a product, and reads the moves from its reversed tables. It stores no
 * position and no move, and needs 8 bytes a position. */
Solver ranked_solve;

#define EXPLICIT_MAX_MOVES ANY_EFFORT
static inline Store *explicit_solve(PursuitGame *game, const State *root, gsize effort,
                                    GError **error) {
  Tables tables;
  Store *store = tables_lower(&tables, game, error)
                     ? explored_solve(&tables, &(Problem){root, TRUE, effort}, error)
                     : NULL;
  tables_clear(&tables);
  return store;
}
