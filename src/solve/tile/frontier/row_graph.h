/* What the frontier method works out about one relation's edges. */
#pragma once

#include "solve/tile/layout.h"
#include "solve/tile/slab.h"
#include "tables/product/relation.h"

/* With more edges than this, a row is heavy: worth more care than a plain loop. */
#define HEAVY_DEGREE 16

/* Tiles begin .. end - 1 of a strip. */
typedef struct {
  guint32 begin, end;
} TileSpan;

/* Some of a row's successors: those among the 64 rows of one tile. */
typedef struct {
  Word rows;
  guint32 tile;
} Bundle;

typedef struct {
  const RowEdges *moves;
  const Shape *shape;
  Adjacency from;    /* the edges, reversed */
  TileSpan *sources; /* by tile: where the edges into it come from */

  Word *heavy_rows; /* by tile */
  guint32 heavy_count;
  gsize heavy_edges;
  guint32 *heavy_index; /* by row */
  guint32 *resume;      /* [strip][heavy row]: the edge that last led out of the attractor */

  /* Only long games gain from bundles, so they are made late, and only if they fit. */
  guint32 *first_bundle; /* by heavy row, and one past the last */
  Bundle *bundles;
} RowGraph;

void row_graph_lay_out(RowGraph *graph, Slab *slab, const RowEdges *moves, const Shape *shape);
void row_graph_fill(RowGraph *graph);
void row_graph_bundle(RowGraph *graph, Region *memory);
