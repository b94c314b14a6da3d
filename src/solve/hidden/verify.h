/* The verifier for a game with a hidden piece. */
#pragma once

#include "solve/hidden/depth_query.h"
#include "solve/store.h"

/* Proves the start's value, and that the placement keeps it, or fails with PURSUIT_ERROR_CHECK. The
 * answers only suggest moves: wrong ones can make the proof fail, but never succeed. */
gboolean verify_beliefs(PursuitGame *game, const Store *store, AnswerFunc answer, gpointer data,
                        GError **error);
