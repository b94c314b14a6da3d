/* The tile solver: a bit for every position, 64 or more positions an instruction. */
#pragma once

#include <pursuit/solution.h>

#include "solve/store.h"
#include "solve/tile/plan.h"

/* Without flags, it stops once the start is decided. */
Store *tile_solve(PursuitGame *game, const Plan *plan, PursuitSolveFlags flags, GError **error);
