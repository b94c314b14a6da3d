/* A store that reads a saved solution, a block at a time. */
#pragma once

#include "solve/plan.h"

/* The game must have a saved file. `choice` is set to how that was solved. */
Store *saved_store_new(const PursuitGame *game, SolverChoice *choice, GError **error);
