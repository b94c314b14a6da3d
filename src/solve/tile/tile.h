/* The tile solver: a bit for every position, 64 or more positions an instruction. */
#pragma once

#include <pursuit/solution.h>

#include "solve/store.h"

/* NULL if the tile solver can run the game; otherwise "FILE:LINE: what stands in the way". */
char *tile_obstacle(const PursuitGame *game);

/* Without flags, it stops once the start is decided. */
Store *tile_solve(PursuitGame *game, PursuitSolveFlags flags, GError **error);
