/* The "solution" of a statement: how the blocks are to be read, and what is known without them. */
#pragma once

#include "saved/statement.h"
#include "saved/writer.h"

/* The whole statement of a saved solution, for g_free(). */
char *summary_write(const PursuitSolution *solution, SaveOptions options);

/* Fills in the members of the store but its kind and memory. It sets the store's start only if the
 * game has the saved one. FALSE without an error if the statement is malformed. */
gboolean summary_read(const PursuitGame *game, Store *store, int *column, SolverChoice *choice,
                      GError **error);
