/* The verifier. It shares nothing with the solvers but the game's own moves and endings. */
#pragma once

#include "solve/store.h"

/* Fails with PURSUIT_ERROR_CHECK at the first depth, count or start that the rules contradict. */
gboolean verify_store(const Store *store, PursuitGame *game, const Start *start, GError **error);

/* Sets `error` to say what is wrong at this position. Returns FALSE. */
gboolean verify_reject(PursuitGame *game, const State *state, const char *fault, GError **error);
