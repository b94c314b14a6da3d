/* Lowers a game to tables, and chooses the solver for them. */
#pragma once

#include "solve/solver.h"

typedef struct {
  PursuitSolver solver;
  const char *reason;
  char *own_reason; /* what `reason` points to, if it was made up for this game; for g_free() */
} SolverChoice;

/* Follows the context's wish, or else picks by estimated cost. Sets `choice` only on success. */
Store *solve_game(PursuitGame *game, const Problem *problem, SolverChoice *choice, GError **error);
