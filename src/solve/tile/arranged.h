/* One turn of a space's planes, rearranged to be saved: a space numbers its local states in an
 * order of its own. The columns are the column piece's vertices, or a team's sets or multisets of
 * all the vertices, in whole words for each size. */
#pragma once

#include "solve/tile/kernels/kernels.h"
#include "solve/tile/planes.h"

typedef struct Passage Passage;

typedef struct {
  const Planes *planes;
  guint turn, side; /* the latter is the column piece's */
  const Field *piece;
  ColumnKind kind;
  const Kernels *kernels;
  gsize words;
  guint32 *locals;   /* by column: the column piece's local state, or NO_NUMBER */
  Word *present;     /* the columns that have one */
  Word *rows;        /* [layer][own tile][row of the tile][plane][word], and a span to spare */
  gsize own_tiles;   /* in a layer: the other side's tiles are dealt out, as its strips are */
  Passage *passages; /* by worker */

  gsize first_word[WORD_BITS + 2]; /* by size */
  Word *holding;                   /* [vertex][word]: the sets that hold it; only for sets */
} Arranged;

/* `side` must be one piece that can be the column. */
Arranged *arranged_new(const Planes *planes, guint side, Pool *pool, Region *memory,
                       GError **error);

/* Fills it with another turn. Peers do so together. */
gboolean arranged_fill(Arranged *self, guint turn, Pool *pool, GError **error);

/* The row's words, plane after plane, or NULL if this peer does not have it. */
const Word *arranged_find_row(const Arranged *self, const State *state);
