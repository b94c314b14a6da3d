/* The verifier for games of chance. */
#pragma once

#include "solve/store.h"

/* Checks the bounds of every position in a ChanceStore, with the one-position interpreter. */
gboolean verify_bounds(Store *store, PursuitGame *game, GError **error);
