/* The explicit solver's ranks. It numbers the positions of a board by arithmetic, makes and unmakes
 * their moves on demand, and solves one slice at a time. */
#pragma once

#include "solve/solver.h"

/* The game must suit a board: see board_suits(), and board_lower() for how it may still fail. It
 * uses the board's symmetries unless the context says not to. */
Solver ranked_solve;
