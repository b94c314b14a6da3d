/* A game of chance as a graph: each node is a position, and belongs to a player or to chance.
 *
 * Nodes come in rows of `width` lanes. Where one lone piece moves without regard to the others, and
 * they without regard to it, its vertex is the lane, and a row is all else. One list of moves then
 * serves a whole row. In any other game the width is 1.
 *
 *   another piece moves:   (row, lane) -> (each target of the row, lane)
 *   the lane piece moves:  (row, lane) -> (the row's one target, each neighbour of lane)
 *
 * A team that moves all at once does so in stages, one copy after another, so that its moves add up
 * and do not multiply. A node part way through is no position. Under a `limit`, a position has a
 * node for each number of plies played. */
#pragma once

#include "game/index.h"

#define OWNER_CHANCE 2
#define EQUALLY_LIKELY G_MAXUINT32
#define NO_NODE G_MAXUINT32
#define NO_LANE_PIECE (-1)

/* What Model.results holds, beside the winners 0, 1 and PURSUIT_DRAW. */
enum { NODE_OPEN = PURSUIT_DRAW + 1, NODE_AT_LIMIT, NODE_ILLEGAL };

typedef struct {
  guint32 first;             /* where its targets begin */
  guint32 first_probability; /* or EQUALLY_LIKELY */
  guint8 owner;
  guint8 moves_lane;
  guint8 is_stage; /* some copies of a team have moved, and others have not */
  guint8 scores;   /* leaving it counts one ply or round */
} ModelRow;

typedef struct {
  const PursuitGame *game;
  Region memory;
  guint32 width, row_count, node_count;
  guint stage_count; /* the most rows that one ply passes through */
  StateIndex index;  /* numbers the rows; State.turn holds model_clock() */

  LIST(ModelRow) rows;   /* and one past the last */
  LIST(guint32) targets; /* the first node of a row */
  LIST(double) probabilities;
  LIST(guint8) results; /* by node */

  int lane_piece;
  LIST(guint32) lane_first, lane_next; /* its moves; a lane that has none leads to itself */
  LIST(double) lane_probabilities;     /* empty if they are equally likely */
} Model;

/* The successors of one node. Probabilities matter only if chance owns it. */
typedef struct {
  guint owner;
  guint32 count, base;
  const guint32 *offsets;
  const double *probabilities; /* NULL if they are equally likely */
} Exits;

static inline Exits model_lane_exits(const Model *model, const ModelRow *row, guint32 lane) {
  if (!row->moves_lane)
    return (Exits){row->owner, row[1].first - row->first, lane, model->targets.items + row->first,
                   row->first_probability == EQUALLY_LIKELY
                       ? NULL
                       : model->probabilities.items + row->first_probability};
  guint32 first = model->lane_first.items[lane];
  return (Exits){row->owner, model->lane_first.items[lane + 1] - first,
                 model->targets.items[row->first], model->lane_next.items + first,
                 model->lane_probabilities.count ? model->lane_probabilities.items + first : NULL};
}

static inline const ModelRow *model_row_of(const Model *model, guint32 node) {
  return &model->rows.items[model->width == 1 ? node : node / model->width];
}

/* Only for an open node. */
static inline Exits model_exits(const Model *model, guint32 node) {
  const ModelRow *row = model_row_of(model, node);
  return model_lane_exits(model, row, node - (guint32)(row - model->rows.items) * model->width);
}

static inline guint32 exit_node(const Exits *exits, guint32 i) {
  return exits->base + exits->offsets[i];
}

/* What tells apart the rows that have the same slots. */
typedef struct {
  guint turn, stage; /* `stage` copies have moved */
  guint32 played;    /* always 0 without a limit */
} Clock;

static inline guint32 model_clock(const Model *model, Clock clock) {
  return clock.turn +
         model->game->rules->turn_count * (clock.stage + model->stage_count * clock.played);
}

/* Fills in the slots and the turn of a row, all but the lane piece's. */
Clock model_row_state(const Model *model, guint32 row, State *state);

/* NO_NODE if the position is not in the model. */
guint32 model_find(const Model *model, const State *state, gint64 played);

/* How many moves a sweep over all the nodes looks at. */
double model_move_count(const Model *model);

void model_clear(Model *model);
