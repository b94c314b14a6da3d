/* The positions that play can reach from the start, within the rules' limit. */
#pragma once

#include "game/index.h"

/* Fills `reachable`, which then needs state_index_clear(), and can only be read by number. */
gboolean reachable_find(StateIndex *reachable, PursuitGame *game, GError **error);

/* Visits them in label order. */
gboolean reachable_each_in_order(const StateIndex *reachable, const PursuitGame *game,
                                 StateVisitor visit, gpointer data, GError **error);
