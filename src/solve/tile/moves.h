/* A piece's moves between indices, as the kernels take them. */
#pragma once

#include "base/pool.h"
#include "solve/tile/flood.h"

typedef struct {
  Adjacency to;
  gboolean stay; /* it may also stay, though `to` does not say so */
  /* [strip][edge]: the places of the axis piece at which the move is legal. NULL if at all. */
  Word *masks;
  gsize capacity; /* more than the edges */
  guint32
      *graph_edges; /* for a chaser: the move along each edge of graph->into, or the last slot */

  guint piece;
  gboolean copied, masked, chases;
  gboolean rests; /* where it has no other move, it stays */
} Moves;

/* Whether some position may leave a copy of the piece without a move. */
gboolean piece_may_stick(const PursuitGame *game, guint piece);
/* Whether the piece may end a move on the vertex where it began, wherever the others are. */
gboolean piece_may_stay(const PursuitGame *game, guint piece, Vertex vertex);

/* A renumbered piece has its `stay` in `to`, and a list for every row of the last tile too. */
void moves_lay_out(Moves *moves, Arena *arena, const PursuitGame *game, guint piece, guint axis,
                   gboolean rests, gboolean renumbered);
void moves_fill(Moves *moves, const PursuitGame *game, const Geometry *geometry, guint axis,
                const FloodSpace *floods, Pool *pool);

static inline const Word *moves_masks(const Moves *moves, gsize strip) {
  return moves->masked ? moves->masks + strip * moves->capacity : NULL;
}
