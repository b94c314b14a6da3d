/* The verifier. It shares nothing with the solvers but the game's own moves and endings. */
#pragma once

#include "solve/store.h"

/* Fails with PURSUIT_ERROR_CHECK at the first depth, count or start that the rules contradict.
 * `start` and `placed` are what is claimed of the start, or NULL. */
gboolean verify_store(Store *store, PursuitGame *game, const Value *start, const State *placed,
                      GError **error);

/* Just the part about the start, for a store whose positions are taken to be right. */
gboolean verify_start(Store *store, PursuitGame *game, const Value *claimed,
                      const State *claimed_placed, GError **error);

/* For StoreKind.verify: compares a complete store's counts with those that were found. */
gboolean verify_counts(const Store *store, guint64 positions, const guint64 reached[GOAL_COUNT],
                       GError **error);

/* Sets `error` to say what is wrong at this position. Returns FALSE. */
gboolean verify_reject(PursuitGame *game, const State *state, const char *fault, GError **error);
