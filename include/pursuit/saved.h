/* Saved solutions, and proofs. One format serves both. */
#pragma once

#include <pursuit/solution.h>
#include <stdio.h>

G_BEGIN_DECLS

/* Saves the solution with its rules and its graph. A file at `path` is replaced only once the new
 * one is complete. It solves again unless the solution has all that PURSUIT_SOLVE_TO_SAVE asks for,
 * and fails as that does, or with PURSUIT_ERROR_INPUT if the file cannot be written. */
PURSUIT_API gboolean pursuit_solution_save(PursuitSolution *solution, const char *path,
                                           GError **error);
/* The same, to a stream that the caller then flushes. */
PURSUIT_API gboolean pursuit_solution_write(PursuitSolution *solution, FILE *file, GError **error);

/* Opens a saved solution, which reads its file as it is asked. It solves only if `flags`, or a
 * later query, need more than was saved. NULL on failure. If the file is damaged or of a later
 * version, that or the query which meets the damage fails with PURSUIT_ERROR_INPUT. */
PURSUIT_API PursuitSolution *pursuit_solution_open(PursuitContext *context, const char *path,
                                                   PursuitSolveFlags flags, GError **error);

/* Whether a regular file begins as a saved solution or a proof does. pursuit_ruleset_load() takes a
 * saved solution as a ruleset that has a board, with the saved parameters as its settings.
 * pursuit_solve() then reads the file, unless the game has been changed in more than its start. */
PURSUIT_API gboolean pursuit_file_is_saved(const char *path);

/* A solve with PURSUIT_SOLVE_TO_SAVE that goes in slices keeps the finished ones in this file. If
 * it is interrupted, a later solve of the same game goes on from there. Remove the file once the
 * solution is saved. A solve with that flag fails if any other file is there. NULL, the default,
 * keeps none. */
PURSUIT_API void pursuit_context_set_checkpoint(PursuitContext *context, const char *path);

typedef enum {
  PURSUIT_PROOF_TEXT = 1 << 0, /* a strategy in JSON Lines, however large, and never a region */
  PURSUIT_PROOF_MORE = 1 << 1, /* another proof follows, with one integer parameter raised */
} PursuitProofFlags;

/* FALSE, with PURSUIT_ERROR_USAGE, if no result of this game has such a proof. */
PURSUIT_API gboolean pursuit_game_has_proof(const PursuitGame *game, PursuitProofFlags flags,
                                            GError **error);

/* Writes a proof of the start's value, for check-proof, to a stream that the caller then flushes.
 * Stores how many moves and sets a strategy lists in `lines`, or -1 for a region; it may be NULL.
 * It fails as pursuit_game_has_proof() and pursuit_solution_write() do. */
PURSUIT_API gboolean pursuit_solution_prove(PursuitSolution *solution, FILE *file,
                                            PursuitProofFlags flags, gint64 *lines, GError **error);
/* The same to a file, as pursuit_solution_save() writes one. */
PURSUIT_API gboolean pursuit_solution_save_proof(PursuitSolution *solution, const char *path,
                                                 GError **error);

G_END_DECLS
