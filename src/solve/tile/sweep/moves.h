/* The moves of one copy of a piece, as the kernels take them. */
#pragma once

#include "solve/tile/run.h"
#include "solve/tile/slab.h"

typedef struct {
  Adjacency to;
  gboolean stay;  /* it may also stay, though `to` does not say so */
  Word *masks;    /* [strip][edge]: the columns in which the edge exists; NULL if in all */
  gsize capacity; /* more than the edges */
  Word *loops;    /* for a piece with blockers: the vertices where it may stay */

  guint piece;
  gboolean copied, masked;
  gboolean rests; /* where it has no other move, it stays */
  guint32 places; /* n, or one more if its digit can hold VERTEX_OFF */

  /* For a piece that chases the column piece. */
  guint32 *matched;
  Word *scratch; /* a flood's and the guards, for each worker */
} MoveLists;

/* Whether some position may leave a copy of the piece without a move. */
gboolean piece_may_stick(const Tables *tables, guint piece);

void move_lists_lay_out(MoveLists *moves, Slab *slab, const TileRun *run, guint piece,
                        gboolean rests);
void move_lists_fill(MoveLists *moves, TileRun *run);

static inline const Word *move_lists_masks(const MoveLists *moves, gsize strip) {
  return moves->masked ? moves->masks + strip * moves->capacity : NULL;
}
