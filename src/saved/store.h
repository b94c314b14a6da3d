/* A store that reads a saved solution, a block at a time. */
#pragma once

#include "solve/plan.h"

/* The game must have a saved file. `choice` is set to how that was solved. */
Store *saved_store_new(const PursuitGame *game, SolverChoice *choice, GError **error);

typedef gboolean (*ValueVisitor)(const State *state, gint64 played, const Value *value,
                                 gpointer data, GError **error);

/* Visits the positions that the file holds. If it has no distances, only the winners are true. */
gboolean saved_store_each_value(Store *store, ValueVisitor visit, gpointer data, GError **error);
