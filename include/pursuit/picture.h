/* A game as people see it: words, pictures, and a web page to play. */
#pragma once

#include <pursuit/solution.h>

G_BEGIN_DECLS

/* A picture of `position`, which must suit the solution as for any query. `format` is "dot", "svg",
 * "png", "pdf", "tex" for TikZ, or "html" for a page on which the game can be played from there.
 * SVG, PNG and PDF need Graphviz's dot program, and so do the last two unless the graph has a
 * drawing. Free it with g_bytes_unref().
 *
 * NULL on failure: PURSUIT_ERROR_USAGE for another format, PURSUIT_ERROR_LIMIT if the graph or the
 * game is too large for this one, and PURSUIT_ERROR_INPUT if Graphviz is missing. */
PURSUIT_API GBytes *pursuit_solution_picture(PursuitSolution *solution,
                                             const PursuitPosition *position, const char *format,
                                             GError **error);
/* Writes the picture whose format is the path's extension. A file at `path` is replaced only once
 * the new one is complete. */
PURSUIT_API gboolean pursuit_solution_draw(PursuitSolution *solution,
                                           const PursuitPosition *position, const char *path,
                                           GError **error);

/* The words of these two are for people, and may change. Free them with g_free(). */

/* The move between two positions, such as "mouse 1 -> 3". */
PURSUIT_API char *pursuit_move_describe(const PursuitPosition *before,
                                        const PursuitPosition *after);
/* The value of a position, such as "cat wins in 6 plies". NULL if pursuit_solution_probe() fails.
 */
PURSUIT_API char *pursuit_solution_describe(PursuitSolution *solution,
                                            const PursuitPosition *position, GError **error);

G_END_DECLS
