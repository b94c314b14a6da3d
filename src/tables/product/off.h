/* Which pieces a game can take off the board decides which positions it has. */
#pragma once

#include "tables/tables.h"

/* Searches all positions that are in play for a move that takes off a piece beyond those in
 * tables->may_be_off. Sets `found` to the pieces of the first such move, or to none. */
gboolean find_pieces_taken_off(Tables *tables, FieldSet *found, GError **error);
