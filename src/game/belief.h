/* The rules of a hidden piece, one position at a time. A belief is the set of places where the
 * seeker knows the piece to be. The piece's slot of a State holds one of:
 *
 *   a vertex, or VERTEX_OFF    the only place; the rest of src/game can then read the state
 *   PURSUIT_NO_VERTEX          the piece is not yet placed
 *   n + 2 * number + pending   a set of two or more, by the number that the game has given it
 *
 * A belief is pending while the hider has yet to pick what the seeker observes of it. That choice
 * is a move that takes no ply. A game with no hidden piece suits any function that does not say
 * otherwise. */
#pragma once

#include "game/moves.h"

/* What the seeker observes of one place: a winner if the game ends there, or else one of these. */
typedef guint32 Observation;
enum {
  OBSERVED_PLACE = PURSUIT_DRAW + 1, /* the place itself */
  OBSERVED_NOTHING,
  OBSERVED_SIGNAL, /* plus the signal's number */
};

/* These two are for a state in which all pieces are placed, and the belief is one place. */
gboolean belief_signal(PursuitGame *game, const State *state, guint32 *number, GError **error);
gboolean belief_observe(PursuitGame *game, const State *state, Observation *observation,
                        GError **error);

/* Ascending. They live as long as both the game and `state`. Only for a game with a hidden piece.
 */
VertexList belief_places(const PursuitGame *game, const State *state);

gboolean belief_is_pending(const PursuitGame *game, const State *state);

/* The state with the hidden piece on the first of its places. */
State belief_sample(const PursuitGame *game, const State *state);

/* Who chooses next, and whether that choice takes a ply. */
guint belief_player(const PursuitGame *game, const State *state);
gboolean belief_takes_ply(const PursuitGame *game, const State *state);

/* Label order, in which a belief counts as the list of its places. */
int belief_compare(const PursuitGame *game, const State *a, const State *b);

/* Makes the belief `places`, which are ascending, less those that the seeker has won, unless that
 * is all of them. */
gboolean belief_set(PursuitGame *game, State *state, VertexList places, GError **error);

/* Visits the state after each placement, move or observation, once each. There is none if the game
 * is over. Only for a game with a hidden piece. The visitor may call any of these functions. */
gboolean belief_each_move(PursuitGame *game, const State *state, StateVisitor visit, gpointer data,
                          GError **error);

void beliefs_free(PursuitGame *game);
