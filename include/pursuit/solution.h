/* Solving a game, and asking about the result. */
#pragma once

#include <pursuit/move.h>

G_BEGIN_DECLS

typedef struct {
  guint winner;  /* a player or PURSUIT_DRAW */
  gint64 plies;  /* until the win, with best play; -1 for a draw or a win by endless play */
  gint64 rounds; /* cycles of turns begun; -1 with plies */
} PursuitValue;

/* What the first pass works out beyond the value of the start. A query that needs more solves on
 * demand, and leaves the solution as it was if that fails: the flags only save solving twice. */
typedef enum {
  PURSUIT_SOLVE_COUNTS = 1 << 0,    /* every position, for pursuit_solution_count() */
  PURSUIT_SOLVE_DISTANCES = 1 << 1, /* keep each solved position's value, for the other queries */
  /* Unlike the others, this changes results: count, longest and foreach then cover only the
   * positions that play can reach from the start, within the ruleset's `limit`. */
  PURSUIT_SOLVE_REACHABLE = 1 << 2,
} PursuitSolveFlags;

typedef struct PursuitSolution PursuitSolution;

PURSUIT_API PursuitSolution *pursuit_solve(PursuitGame *game, PursuitSolveFlags flags,
                                           GError **error);
PURSUIT_API void pursuit_solution_free(PursuitSolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PursuitSolution, pursuit_solution_free)

/* The value of the start. */
PURSUIT_API PursuitValue pursuit_solution_value(const PursuitSolution *solution);
/* The start after the best placement of the first piece placed; NULL if no player places it. */
PURSUIT_API PursuitPosition *pursuit_solution_placement(const PursuitSolution *solution);

/* Which solver ran, and in `reason`, which may be NULL, why. */
PURSUIT_API PursuitSolver pursuit_solution_solver(const PursuitSolution *solution,
                                                  const char **reason);

/* Whether `game` is known to differ from the solved one in its start alone. If so, the queries
 * below accept its positions too. */
PURSUIT_API gboolean pursuit_solution_covers(const PursuitSolution *solution,
                                             const PursuitGame *game);

PURSUIT_API gboolean pursuit_solution_probe(PursuitSolution *solution,
                                            const PursuitPosition *position, PursuitValue *value,
                                            GError **error);

/* Sets `cost` to what is still to be paid from `position` with best play, or to -1 if the game's
 * score is not PURSUIT_SCORE_COST or the position's value has no plies. */
PURSUIT_API gboolean pursuit_solution_cost(PursuitSolution *solution,
                                           const PursuitPosition *position, gint64 *cost,
                                           GError **error);

typedef struct {
  PursuitPosition *position; /* after the move */
  PursuitValue value;        /* of the position before it, were this move forced */
} PursuitMove;

/* Every legal move as a PursuitMove, best first, ties in label order. Empty once the game is over.
 * g_array_unref() frees the positions too. */
PURSUIT_API GArray *pursuit_solution_moves(PursuitSolution *solution,
                                           const PursuitPosition *position, GError **error);

/* Best play, as PursuitPositions from `position` on. The last ends the game, or repeats an earlier
 * one. Only the first can be pending. g_ptr_array_unref() frees them too. */
PURSUIT_API GPtrArray *pursuit_solution_line(PursuitSolution *solution,
                                             const PursuitPosition *position, GError **error);

/* Positions by winner, over all turns and allowed placements, identical pieces unordered. With a
 * hidden piece, this and the next two fail with PURSUIT_ERROR_USAGE. */
PURSUIT_API gboolean pursuit_solution_count(PursuitSolution *solution, guint64 counts[3],
                                            GError **error);

/* Sets `position` to the first counted position with the most plies to a win, or NULL if none. */
PURSUIT_API gboolean pursuit_solution_longest(PursuitSolution *solution, PursuitPosition **position,
                                              GError **error);

/* Visits the counted positions in label order. `position` lives until the visitor returns, and the
 * visitor may query the solution. Returning FALSE stops the walk, which is no error. */
typedef gboolean (*PursuitVisitFunc)(const PursuitPosition *position, PursuitValue value,
                                     gpointer data);
PURSUIT_API gboolean pursuit_solution_foreach(PursuitSolution *solution, PursuitVisitFunc visit,
                                              gpointer data, GError **error);

/* Rechecks every solved position, and the start, against the rules. With a hidden piece, it proves
 * the value of the start. */
PURSUIT_API gboolean pursuit_solution_verify(PursuitSolution *solution, GError **error);

/* Evaluates a Lua expression that sees `graph`, `position` and `value(...)`; returns it as text. */
PURSUIT_API char *pursuit_solution_eval(PursuitSolution *solution, const PursuitPosition *position,
                                        const char *expression, GError **error);

G_END_DECLS
