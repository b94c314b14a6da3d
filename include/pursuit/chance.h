/* Games of chance: those with a P.random turn or a P.scatter start.
 *
 * In such a game a PursuitValue has no plies or rounds. Its winner is the player who wins with
 * probability 1, and otherwise PURSUIT_DRAW; positions are counted in the same way. Where chance
 * moves, pursuit_solution_moves() lists the outcomes, likeliest first. */
#pragma once

#include <pursuit/solution.h>

G_BEGIN_DECLS

/* Whether the rules have a P.random turn or a P.scatter start. */
PURSUIT_API gboolean pursuit_game_has_chance(const PursuitGame *game);

/* Whether chance, and not pursuit_position_player(), makes the next move or placement. */
PURSUIT_API gboolean pursuit_position_is_random(const PursuitPosition *position);

/* For a position from a list of moves or a line: how likely the move that led to it was. It is 1
 * after a player's move, and for any other position. */
PURSUIT_API double pursuit_position_probability(const PursuitPosition *position);

typedef struct {
  /* The first player's expected result with best play: 1 for a win, 1/2 for a draw, 0 for a loss.
   * It is within 1e-9, and is 0 or 1 only if that is exact. */
  double chance;
  /* The expected plies until the win, or the rounds or the cost if that is the score. It is within
   * 1e-9, or above 100 within one part in 1e11. It is -1 unless the winner can force an ending. */
  double expected;
} PursuitOdds;

/* Stores the odds of `position`, also in a game without chance. It solves on demand, and fails
 * as pursuit_solution_probe() does. */
PURSUIT_API gboolean pursuit_solution_odds(PursuitSolution *solution,
                                           const PursuitPosition *position, PursuitOdds *odds,
                                           GError **error);

/* Likewise, if `move` had to be played. That must come from pursuit_solution_moves() for
 * `position`. */
PURSUIT_API gboolean pursuit_solution_move_odds(PursuitSolution *solution,
                                                const PursuitPosition *position,
                                                const PursuitMove *move, PursuitOdds *odds,
                                                GError **error);

/* All that is known of a position's value, in any kind of game. */
typedef struct {
  guint winner;            /* as in PursuitValue */
  gint64 plies, rounds;    /* as in PursuitValue */
  gint64 cost;             /* as pursuit_solution_cost() gives it */
  double chance, expected; /* as in PursuitOdds; but both are -1 unless the game has chance */
} PursuitEvaluation;

/* Stores that of `position`. `move` is NULL, or one of its pursuit_solution_moves() that has to be
 * played. It fails as pursuit_solution_probe() does. */
PURSUIT_API gboolean pursuit_solution_evaluate(PursuitSolution *solution,
                                               const PursuitPosition *position,
                                               const PursuitMove *move,
                                               PursuitEvaluation *evaluation, GError **error);

/* Every pursuit_solution_line() under the context rolls its dice from this seed, which starts as 1.
 * A line of a game of chance goes on through a repeated position unless best play may never end
 * from there, and stops unfinished at PURSUIT_LONGEST_ROLLED_LINE positions. */
PURSUIT_API void pursuit_context_set_seed(PursuitContext *context, guint32 seed);

#define PURSUIT_LONGEST_ROLLED_LINE 10000

G_END_DECLS
