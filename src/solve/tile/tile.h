/* The tile solver keeps a bit for every position, and moves 64 or more positions an instruction. It
 * has two methods: frontier/frontier.h runs any product, and sweep/sweep.h runs teams of plain
 * pieces, whose moves it need not list. */
#pragma once

#include "solve/solver.h"

/* It does not count costs. */
Solver tile_solve;

/* The same, but quicker, for a small game whose rules have served other graphs. It keeps no depths,
 * and the root is the start or NULL. NULL without an error if the game does not suit. */
Store *tile_repeat(PursuitGame *game, const Problem *problem, GError **error);

/* Whether the game suits the sweep method, and so needs no product. */
gboolean tile_can_sweep(const Tables *tables);
