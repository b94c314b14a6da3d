/* The method for a product of two sides. It looks only at the frontier, the words that have just
 * changed, so a game of millions of plies costs little more than its positions.
 *
 * At each turn the mover's side picks the row. What a turn gains is transposed, tile by tile, on
 * its way to the turn before, if the other side moves there. */
#pragma once

#include "solve/tile/frontier/mail.h"
#include "solve/tile/frontier/row_graph.h"

/* The positions of the next turn that have reached one goal, laid out as this turn needs them. */
typedef struct {
  Word *reached; /* a table */

  /* The frontier: where that has grown since the turn last looked, from fine to coarse. */
  Word *rows;    /* [strip][tile] */
  Word *tiles;   /* [strip][tile / 64] */
  Word *strips;  /* [strip / 64] */
  Word *columns; /* [strip] */
  gsize row_count;
  Shape shape;
} Attractor;

/* The gains of one strip, on their way to an attractor. It is all zero between uses. */
typedef struct {
  Word *words;
  Word *rows; /* by tile */
} GainBuffer;

typedef struct Frontier Frontier;

/* Going back over one turn, toward one goal. Its tasks' items are the entries of `strips`. */
typedef struct {
  Frontier *frontier;
  guint track, turn;
  const RowGraph *graph;
  Word *open;
  Word flip; /* all ones if the goal's player moves */
  Attractor next, *target;
  gboolean transposes;
  guint32 layer_tiles; /* how many of this turn's tiles make a layer */

  gboolean holds_back; /* gains wait in the frontier's `held` for release_strips */
  guint32 *strips;
  gsize strip_count;
} Backstep;

struct Frontier {
  TileRun run;
  RowGraph graphs[MAX_TURNS]; /* a turn that is like an earlier one uses that one's */
  Backstep backsteps[MAX_TRACKS][MAX_TURNS];
  Shape largest;           /* has the most rows and the most strips of any turn */
  GainBuffer buffers;      /* one a worker */
  GainBuffer held;         /* one for each strip of the first turn */
  TileSpan *held_spans;    /* by strip */
  Word *column_scratch;    /* a worker has 64 sets of rows */
  guint32 *strip_lists[2]; /* for the first turn, and for the others */
  Mail mail;               /* with peers */
};

/* `frontier` starts as zeros. */
void frontier_init(Frontier *frontier, Tables *tables, Product *product);

/* Buffers' sets of rows are a cache line apart, or threads would fight over them. */
static inline GainBuffer buffer_at(GainBuffer buffers, const Shape *shape, gsize number) {
  return (GainBuffer){buffers.words + number * shape->stride,
                      buffers.rows + number * round_up(shape->tiles, LANES)};
}
