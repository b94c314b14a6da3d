/* The legal moves of a position, one position at a time. */
#pragma once

#include "game/game.h"
#include "game/state.h"

/* Scratch space for finding moves. A visitor must not reenter the same one. */
typedef struct MoveFinder MoveFinder;

MoveFinder *move_finder_new(PursuitGame *game);
void move_finder_free(MoveFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MoveFinder, move_finder_free)

#define GAME_GOES_ON (-1)

/* If an ending holds or the player is stuck, sets `result` to the winner. Otherwise sets it to
 * GAME_GOES_ON, and visits the position after each move or pass; some may come more than once. */
gboolean move_finder_play(MoveFinder *finder, const State *state, int *result, StateVisitor visit,
                          gpointer data, GError **error);
