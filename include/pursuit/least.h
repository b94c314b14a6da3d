/* The least value of a parameter at which a player wins, such as a graph's cop number. */
#pragma once

#include <pursuit/game.h>

G_BEGIN_DECLS

#define PURSUIT_NO_LEAST G_MAXINT64

/* All but `param` may be left zero. */
typedef struct {
  /* An integer parameter, as "NAME" or "NAME=A..B". Without a range, the values run from its
   * minimum or 0 to its maximum or the number of vertices. */
  const char *param;
  const char *player; /* by default, the first */
  double at_least;    /* the chance that is enough; by default, 1 */
  const char *proof;  /* a path, for a proof about each value that is tried */
} PursuitLeastGoal;

/* Solves the game for each value in turn, and stores the first that is enough, or PURSUIT_NO_LEAST.
 * The first three arguments are those of pursuit_game_new(). Returns FALSE if that or
 * pursuit_solve() fails, or with PURSUIT_ERROR_USAGE if the goal does not suit the ruleset. */
PURSUIT_API gboolean pursuit_least(PursuitRuleset *ruleset, PursuitGraph *graph,
                                   const char *const *settings, const PursuitLeastGoal *goal,
                                   gint64 *least, GError **error);

G_END_DECLS
