/* What the pair engine knows about one piece's moves. */
#pragma once

#include "solve/tile/run.h"

/* With more moves than this, a row is worth more care than a plain loop. */
#define HEAVY_DEGREE 16

/* Tiles begin .. end - 1 of a strip. */
typedef struct {
  guint32 begin, end;
} Span;

/* Some of a row's successors: those among the 64 rows of one tile. */
typedef struct {
  Word rows;
  guint32 tile;
} Bundle;

typedef struct {
  Moves moves;
  Adjacency from; /* the moves, reversed */
  Span *sources;  /* by tile: where the moves into it come from */

  guint32 heavy_count;
  gsize heavy_edges;
  guint32 *heavy_index; /* by row */
  guint32 *resume;      /* [strip][heavy row]: the move that last held out against the goal */

  /* Only long games gain from bundles, so they are made late. */
  gboolean bundled;
  guint32 *first_bundle; /* by heavy row, and one past the last */
  Bundle *bundles;
  guint32 *bundle_of_tile; /* scratch */
} Side;

void side_lay_out(Side *side, Arena *arena, const Run *run, guint piece);
void side_fill(Side *side, Run *run);
void side_bundle(Side *side, guint32 n);
