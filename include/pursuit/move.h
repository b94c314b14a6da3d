/* What a move does and what it costs, and what a ruleset marks on the board. */
#pragma once

#include <pursuit/game.h>

G_BEGIN_DECLS

/* What became of one copy of a piece. */
typedef struct {
  guint field;
  PursuitVertex from, to; /* PURSUIT_NO_VERTEX while it is off the board or not yet placed */
  gboolean is_mover;      /* it chose this step; otherwise it was taken, pushed or placed */
} PursuitHop;

/* The PursuitHops of the move from `before` to `after`, with the movers first. A mover that stays
 * has `from` equal to `to`. Where several moves have the same result, it tells of one in which the
 * fewest copies move. A hidden piece has none. Free it with g_array_unref(). NULL, with
 * PURSUIT_ERROR_USAGE, if no move leads there, or with the error of a ruleset's function. */
PURSUIT_API GArray *pursuit_position_hops(const PursuitPosition *before,
                                          const PursuitPosition *after, GError **error);

typedef enum { PURSUIT_SCORE_PLIES, PURSUIT_SCORE_ROUNDS, PURSUIT_SCORE_COST } PursuitScore;

/* What the winner minimises and the loser maximises. */
PURSUIT_API PursuitScore pursuit_game_score(const PursuitGame *game);

/* The sum of the costs of the moves that led to the position, since pursuit_position_new() or
 * pursuit_position_with(). So a move's cost is the difference between two of these. */
PURSUIT_API gint64 pursuit_position_cost(const PursuitPosition *position);

/* What the ruleset's `marks` says: one line of text for each GUINT_TO_POINTER(vertex) that has one.
 * The table is empty if the ruleset has no marks. A mark that depends on where a hidden piece is
 * stays out. Free it with g_hash_table_unref(). NULL if the function fails. */
PURSUIT_API GHashTable *pursuit_position_marks(const PursuitPosition *position, GError **error);

G_END_DECLS
