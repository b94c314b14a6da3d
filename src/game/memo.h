/* Asks each question of Lua, or of a graph search, once. */
#pragma once

#include "game/game.h"

/* The moves that a piece's function gives, laid out as Script.moves appends them. They are valid
 * until the next call. */
gboolean memo_moves(PursuitGame *game, guint field, Vertex from, const State *state,
                    const guint32 **moves, guint *length, GError **error);

/* Likewise, the changes of the action that is turn number `turn`. */
gboolean memo_changes(PursuitGame *game, guint turn, const State *state, const guint32 **changes,
                      guint *length, GError **error);

gboolean memo_test(PursuitGame *game, const Condition *test, const State *state, gboolean *holds,
                   GError **error);

/* The distance from `vertex` to each vertex, or from each to it, or GRAPH_UNREACHABLE. */
const guint32 *memo_distances(PursuitGame *game, Vertex vertex, gboolean backward, GError **error);

void memo_free(PursuitGame *game);
