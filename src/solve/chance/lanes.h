/* The lane piece of a model (see model.h): its moves, and the endings of a whole row at once. */
#pragma once

#include "solve/chance/model.h"
#include "tables/block.h"

/* Scratch space for judging rows. */
typedef struct {
  Tables *tables;
  Block *blocks; /* one for each 64 lanes */
  Word *scratch, *movable;
  guint32 *vertices;               /* 0, 1, 2... */
  guint32 row_slots[MAX_SLOTS][4]; /* a block reads its rows four at a time */
} LaneScratch;

/* A piece that may serve from `root`, or NO_LANE_PIECE. `root` is NULL for every position. */
int lanes_choose(const Tables *tables, const State *root);

/* Fills in the moves of model->lane_piece. Fails without an error if they do more than move it.
 *  */
gboolean lanes_init(LaneScratch *lanes, Model *model, Tables *tables, GError **error);

/* Sets the results of the row that has this state. */
gboolean lanes_judge(LaneScratch *lanes, const Model *model, const State *state, guint8 *results,
                     GError **error);

/* Whether the rows filled so far have shown that another step sets the lane piece. */
gboolean lanes_are_disturbed(const Tables *tables, guint piece);
