/* Solving a game, and asking about the result.
 *
 * A position passed to a query must belong to the solved game, or to one that
 * pursuit_solution_covers(). A query that takes a GError may have to solve more of the game, so it
 * can fail in all the ways that pursuit_solve() can. The solution stays valid if it does. */
#pragma once

#include <pursuit/move.h>

G_BEGIN_DECLS

typedef struct {
  guint winner;  /* a player or PURSUIT_DRAW */
  gint64 plies;  /* until the win, with best play; -1 for a draw or a win by endless play */
  gint64 rounds; /* cycles of turns begun; -1 with plies */
} PursuitValue;

/* What pursuit_solve() works out besides the value of the start. A query that needs more solves
 * again, so the first two flags only save time. */
typedef enum {
  PURSUIT_SOLVE_COUNTS = 1 << 0,    /* every position, for pursuit_solution_count() */
  PURSUIT_SOLVE_DISTANCES = 1 << 1, /* keep each solved position's value, for the other queries */
  /* Unlike the others, this changes results: count, longest and foreach then cover only the
   * positions that play can reach from the start, within the ruleset's `limit`. */
  PURSUIT_SOLVE_REACHABLE = 1 << 2,
  /* Does as pursuit_solution_verify() after this solve, and after each that a query needs. */
  PURSUIT_SOLVE_VERIFIED = 1 << 3,
  /* Keeps the value of all that play can reach, so that saving need not solve again. It fails with
   * PURSUIT_ERROR_USAGE for a hidden piece, and under PURSUIT_SOLVER_SEARCH. */
  PURSUIT_SOLVE_TO_SAVE = 1 << 4,
} PursuitSolveFlags;

typedef struct PursuitSolution PursuitSolution;

/* Solves a game under its ruleset's context. The solution keeps the game alive; free it with
 * pursuit_solution_free().
 *
 * NULL on failure: PURSUIT_ERROR_INPUT if one of the ruleset's functions fails or the chosen
 * solver cannot run the game, PURSUIT_ERROR_USAGE if the flags or the symmetry setting do not
 * suit the game, PURSUIT_ERROR_LIMIT, or PURSUIT_ERROR_CANCELLED. */
PURSUIT_API PursuitSolution *pursuit_solve(PursuitGame *game, PursuitSolveFlags flags,
                                           GError **error);
/* Frees a solution, which must not be NULL. Positions that it returned stay valid. */
PURSUIT_API void pursuit_solution_free(PursuitSolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PursuitSolution, pursuit_solution_free)

typedef struct {
  double positions;   /* at most: some may be illegal, or out of play's reach */
  double bytes;       /* about; for a method that explores, if play reaches every position */
  gboolean fits;      /* in the context's memory */
  const char *method; /* static text, such as "the tile solver" */
} PursuitEstimate;

/* Says what pursuit_solve() would need with these flags, without solving. If no method fits, it
 * gives the one that needs least. It fails as pursuit_solve() does, and with PURSUIT_ERROR_USAGE
 * for a game with a hidden piece. */
PURSUIT_API gboolean pursuit_estimate(PursuitGame *game, PursuitSolveFlags flags,
                                      PursuitEstimate *estimate, GError **error);

/* The game that was solved. It is borrowed from the solution. */
PURSUIT_API PursuitGame *pursuit_solution_game(const PursuitSolution *solution);

/* The value of the start. */
PURSUIT_API PursuitValue pursuit_solution_value(const PursuitSolution *solution);
/* The start after the best placement of the first piece placed; NULL if no player places it.
 * Free it with pursuit_position_free(). */
PURSUIT_API PursuitPosition *pursuit_solution_placement(const PursuitSolution *solution);

/* Which solver ran. Stores why in `reason`, which may be NULL. That text is borrowed until the
 * next query, which may solve again. */
PURSUIT_API PursuitSolver pursuit_solution_solver(const PursuitSolution *solution,
                                                  const char **reason);

/* Whether `game` is known to differ from the solved one in its start alone. If so, the queries
 * below accept its positions too. */
PURSUIT_API gboolean pursuit_solution_covers(const PursuitSolution *solution,
                                             const PursuitGame *game);

/* Stores the value of `position` with best play. Plies already played count against the
 * ruleset's `limit`. Returns FALSE on failure. */
PURSUIT_API gboolean pursuit_solution_probe(PursuitSolution *solution,
                                            const PursuitPosition *position, PursuitValue *value,
                                            GError **error);

/* Sets `cost` to what is still to be paid from `position` with best play, or to -1 if the
 * game's score is not PURSUIT_SCORE_COST or the position's value has no plies. Returns FALSE
 * on failure. */
PURSUIT_API gboolean pursuit_solution_cost(PursuitSolution *solution,
                                           const PursuitPosition *position, gint64 *cost,
                                           GError **error);

typedef struct {
  PursuitPosition *position; /* after the move */
  PursuitValue value;        /* of the position before it, were this move forced */
} PursuitMove;

/* Every legal move as a PursuitMove, best first, with ties in label order. The array is empty
 * once the game is over, and NULL on failure. g_array_unref() frees it and its positions. */
PURSUIT_API GArray *pursuit_solution_moves(PursuitSolution *solution,
                                           const PursuitPosition *position, GError **error);

/* Sets `after` to the position of the first of those moves, or to NULL if there is none. It is
 * several times faster than listing them. Free it with pursuit_position_free(). Returns FALSE on
 * failure. */
PURSUIT_API gboolean pursuit_solution_best_move(PursuitSolution *solution,
                                                const PursuitPosition *position,
                                                PursuitPosition **after, GError **error);

/* Best play, as PursuitPositions from a copy of `position` on. The last ends the game, or
 * repeats an earlier one. Only the first can be pending. NULL on failure. g_ptr_array_unref()
 * frees the array and its positions. */
PURSUIT_API GPtrArray *pursuit_solution_line(PursuitSolution *solution,
                                             const PursuitPosition *position, GError **error);

/* Stores the number of positions that each player wins, and then the number of draws. It
 * counts all turns and allowed placements, and does not tell identical copies apart. Returns
 * FALSE on failure. With a hidden piece, this and the next two functions fail with
 * PURSUIT_ERROR_USAGE. */
PURSUIT_API gboolean pursuit_solution_count(PursuitSolution *solution, guint64 counts[3],
                                            GError **error);

/* Sets `position` to the first counted position with the most plies to a win, or to NULL if no
 * win has plies. Free it with pursuit_position_free(). Returns FALSE on failure. */
PURSUIT_API gboolean pursuit_solution_longest(PursuitSolution *solution, PursuitPosition **position,
                                              GError **error);

/* `position` lives until the visitor returns, and the visitor may query the solution. Returning
 * FALSE stops the walk, which is no error. */
typedef gboolean (*PursuitVisitFunc)(const PursuitPosition *position, PursuitValue value,
                                     gpointer data);
/* Visits the counted positions in label order. Returns FALSE on failure. */
PURSUIT_API gboolean pursuit_solution_foreach(PursuitSolution *solution, PursuitVisitFunc visit,
                                              gpointer data, GError **error);

/* Sets cells[u], or for two pieces cells[u * n + v], to a number about `position` with those lone
 * pieces on these vertices, of which there are n. Any other piece that is yet to be placed is put
 * where best play puts it. `key` is "winner", "plies", "rounds", "cost", "chance" or "expected", as
 * in a PursuitEvaluation. A cell is NAN where the pieces may not stand, or the number is -1.
 * Returns FALSE on failure, with PURSUIT_ERROR_USAGE for other fields or keys. */
PURSUIT_API gboolean pursuit_solution_table(PursuitSolution *solution,
                                            const PursuitPosition *position, const guint *pieces,
                                            guint piece_count, const char *key, double *cells,
                                            GError **error);

/* Rechecks every solved position, and the start, against the rules. With a hidden piece, it
 * proves the value of the start. Returns FALSE with PURSUIT_ERROR_CHECK on a mismatch. */
PURSUIT_API gboolean pursuit_solution_verify(PursuitSolution *solution, GError **error);

/* Whether all that has been solved so far has been verified. A query that solves more ends that,
 * unless the solution was made with PURSUIT_SOLVE_VERIFIED. */
PURSUIT_API gboolean pursuit_solution_is_verified(const PursuitSolution *solution);

/* Evaluates a Lua expression that sees `graph`, `position` and `value(...)`. Returns the
 * result as text, to be freed with g_free(), or NULL if the expression fails. */
PURSUIT_API char *pursuit_solution_eval(PursuitSolution *solution, const PursuitPosition *position,
                                        const char *expression, GError **error);

G_END_DECLS
