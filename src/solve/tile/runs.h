/* A saved row whose columns are a team's multisets. They come in runs, in which only the last copy
 * moves. With two copies and n = 3:
 *
 *   column     0   1   2   3   4   5
 *   multiset   00  01  02  11  12  22
 *   run        \________/  \____/  \/
 *
 * A run is the end of one row of the sweep method, whose column piece is that last copy. */
#pragma once

#include "solve/tile/planes.h"

typedef struct {
  const Planes *planes;
  guint piece;
  const State *state; /* one of the row's */
  const Word *room;   /* the vertices on which a copy may stand */
} MultisetRow;

/* Both raise bits in words that are zeros, and that have one to spare. */

/* Marks the columns in which the team may stand. */
void runs_mark(const MultisetRow *row, Word *columns);

/* For the sweep method. Marks those of them that this peer has, and puts their bits of each plane
 * after them, `gap` words apart. */
void runs_gather(const MultisetRow *row, Word *columns, gsize gap);
