/* A move in words. */
#pragma once

#include "view/view.h"

/* "mouse 1 -> 3", "cop starts on 2,5", "robber stays", "tiger 13 -> 5, takes goat 9". Changes to
 * variables and sets follow, as in "adds 0-3 to cut", and then any cost, or what is known of a
 * hidden piece: "; robber may be on 5,6". */
void describe_move(GString *out, const View *view, const PursuitPosition *before,
                   const PursuitPosition *after);

/* Whether those words depend on nothing but the turn, and the fields that the move changes. */
gboolean move_is_told_by_changes(const View *view, const PursuitPosition *before,
                                 const PursuitPosition *after);

gboolean hop_leaves_board(PursuitHop hop);
gboolean hop_enters_board(PursuitHop hop);
