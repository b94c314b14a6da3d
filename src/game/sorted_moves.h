/* Remembers the moves of a turn, in label order, where they depend on only some of the fields. The
 * positions that agree in those fields then share one list. */
#pragma once

#include "game/moves.h"

typedef struct SortedMoves SortedMoves;

SortedMoves *sorted_moves_new(PursuitGame *game);
void sorted_moves_free(SortedMoves *moves);

gboolean sorted_moves_cover(const SortedMoves *moves, guint turn);

/* As move_finder_each_move(), in a turn that is covered; its moves cost nothing. It visits none if
 * their list cannot be made. */
gboolean sorted_moves_each(SortedMoves *moves, const State *state, StateVisitor visit,
                           gpointer data, GError **error);
