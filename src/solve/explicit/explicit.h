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
