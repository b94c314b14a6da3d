/* The solvers that find attractors: the positions from which a player can force a goal. */
#pragma once

#include "solve/solver.h"

/* Unfolds an arena of single positions, and goes back with a queue. It runs any game without chance
 * or a hidden piece, and is the only one of these that counts costs. */
Solver explored_solve;

/* The same without an arena. It ranks the positions of a product, and reads the moves from its
 * reversed tables. It needs 8 bytes a position. */
Solver ranked_solve;

/* Unfolds an arena with Problem.column, and goes back on rows of bits. It fails as arena_unfold()
 * does. */
Solver rows_solve;
