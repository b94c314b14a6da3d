/* Makes, copies and frees a game, with all the tables and caches that it owns. */
#pragma once

#include "game/game.h"

/* Takes a reference to `graph`, and takes over `script_data`, even on failure; that must keep
 * `context` and `rules` alive until script->release. Fails and sets `is_barred` if the start is not
 * allowed. Asks each moves function that sees nothing once a vertex. */
PursuitGame *game_new(PursuitContext *context, PursuitGraph *graph, const Rules *rules,
                      const Script *script, gpointer script_data, gboolean *is_barred,
                      GError **error);

/* A copy for another thread, with its own memo and Lua state, in which `print` does nothing. It
 * borrows the rules and the tables of steps, so `game` must outlive it. Make it and free it on the
 * thread that uses `game`. */
PursuitGame *game_clone(const PursuitGame *game, GError **error);
