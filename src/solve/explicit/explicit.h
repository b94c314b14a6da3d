/* The explicit solver: it lists the reachable positions one by one, so it can run any game. */
#pragma once

#include "solve/store.h"

/* Solves what can be reached from `root`, or every position if that is NULL. Fails with
 * PURSUIT_ERROR_LIMIT beyond `most_moves` moves between positions. */
Store *explicit_solve(PursuitGame *game, const State *root, guint32 most_moves, GError **error);

#define EXPLICIT_MAX_MOVES (1u << 31)
