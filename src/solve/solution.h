/* A solution: one solver's store, which grows when a query needs more. */
#pragma once

#include <pursuit/solution.h>

#include "solve/store.h"
#include "solve/tile/plan.h"

struct PursuitSolution {
  PursuitGame *game;
  PursuitSolver solver;
  Plan plan;    /* for the tile solver */
  char *detour; /* why the explicit solver ran when the choice was free, or NULL */
  Start start;
  Store *store;
  Store *side; /* from the latest position asked about that the start cannot reach, or NULL */
};

/* The result of a state, placed or not, solved on demand. */
gboolean solution_evaluate(PursuitSolution *solution, const State *state, gint64 played,
                           Start *result, GError **error);

static inline gboolean solution_verdict(PursuitSolution *solution, const State *state,
                                        gint64 played, Verdict *verdict, GError **error) {
  Start result;
  if (!solution_evaluate(solution, state, played, &result, error)) return FALSE;
  *verdict = result.verdict;
  return TRUE;
}

/* Makes `store` hold what `flags` ask for. */
gboolean solution_require(PursuitSolution *solution, PursuitSolveFlags flags, GError **error);

PursuitValue verdict_to_value(const Rules *rules, Verdict verdict, guint turn);
