/* A solution: one solver's store, which grows when a query needs more. */
#pragma once

#include <pursuit/solution.h>

#include "game/index.h"
#include "game/sorted_moves.h"
#include "solve/plan.h"

struct PursuitSolution {
  PursuitGame *game;
  SolverChoice choice;
  Value start;
  State placed; /* as in Store */
  Store *store;
  Store *side; /* from the latest position asked about that the start cannot reach, or NULL */
  gboolean verifies_all;     /* each store is verified as it is made */
  gboolean lost_unverified;  /* a store that was not verified has been dropped */
  gboolean counts_reachable; /* the counted positions are only those that play can reach */
  StateIndex *reachable;     /* those, once they are needed */
  MoveFinder *finder;        /* these three serve to find a best move, or are NULL */
  SortedMoves *sorted_moves;
  GArray *candidates;
};

/* A solution for another thread, which has its own copy of the game. It reads the same store, so it
 * must not be asked for more than that holds. */
PursuitSolution *solution_lend(const PursuitSolution *solution, PursuitGame *game);
void solution_end_loan(PursuitSolution *loan);

/* The value of a state, placed or not, solved on demand. */
gboolean solution_evaluate(PursuitSolution *solution, const State *state, gint64 played,
                           Value *value, GError **error);

/* As pursuit_solution_best_move(), but it fills in `after`, whose game is set. `value` is the
 * position's, or NULL if that is not known. */
gboolean solution_find_best(PursuitSolution *solution, const PursuitPosition *position,
                            const Value *value, PursuitPosition *after, gboolean *has_move,
                            GError **error);

/* Whether `start` already says all about the state, which saves a walk over every placement. */
gboolean solution_starts_at(const PursuitSolution *solution, const State *state, gint64 played);

/* Makes `store` hold what `flags` ask for. */
gboolean solution_require(PursuitSolution *solution, PursuitSolveFlags flags, GError **error);

/* In label order. */
gboolean solution_each_counted(PursuitSolution *solution, StateVisitor visit, gpointer data,
                               GError **error);

PursuitValue value_to_public(const Rules *rules, Value value, guint turn);
