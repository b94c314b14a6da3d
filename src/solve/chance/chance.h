/* The solver for games of chance. In order, it
 *
 *   1. unfolds the game into a graph of positions (model.h);
 *   2. finds where a player wins for certain (certain.h);
 *   3. bounds the chances everywhere else (interval.h);
 *   4. bounds how long the certain wins take (duration.h). */
#pragma once

#include "solve/store.h"

/* Solves what play can reach from `root`, with `played` plies of the limit spent. A NULL `root`
 * stands for every position. */
Store *chance_solve(PursuitGame *game, const State *root, gint64 played, GError **error);
