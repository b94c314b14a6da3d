/* The tile solver keeps a bit for every position, and moves 64 or more positions an instruction. It
 * has two methods: frontier/frontier.h runs any product, and sweep/sweep.h runs teams of plain
 * pieces, whose moves it need not list. */
#pragma once

#include "solve/solver.h"

/* It does not count costs. */
Solver tile_solve;

/* Whether the game suits the sweep method, and so needs no product. */
gboolean tile_can_sweep(const Tables *tables);
