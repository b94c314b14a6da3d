/* Positions as a product: (layer, local state of side 0, local state of side 1). A side's local
 * states are the values of its fields that were found, so a mouse that remembers its last vertex
 * has one for each edge.
 *
 * At a turn of one side, its local state and the layer pick a row, and the other side's local state
 * a column:
 *
 *                        the other side's local states
 *                       strip 0      strip 1
 *                     +------------+------------+
 *   layer 0, local 0  |            |            |  \  a tile is 64 rows,
 *            local 1  |            |            |  /  and a strip 64 columns
 *            (unused) |            |            |     each layer fills whole tiles
 *   layer 1, local 0  |            |            |
 *                     +------------+------------+ */
#pragma once

#include "tables/block.h"

typedef struct {
  FieldSet fields;
  StateIndex index; /* numbers the local states */
  /* [slot of the factor][local state], in whole tiles; n stands for VERTEX_OFF. In the index's
   * region. */
  guint32 *values;
} Factor;

typedef struct {
  Factor layers, sides[2];
  TurnSet second_side;
} Space;

void space_clear(Space *space);

/* Renumbers the local states so that positions which are decided together share words, and fills in
 * the factors' `values`. */
gboolean space_arrange(Space *space, const Tables *tables, GError **error);

static inline guint space_side(const Space *space, guint turn) {
  return space->second_side >> turn & 1;
}

/* The tiles in one layer of this side's rows, and so the strips of the other's columns. */
static inline gsize space_tiles(const Space *space, guint side) {
  return words_for(space->sides[side].index.count);
}

static inline gsize space_rows(const Space *space, guint side) {
  return space->layers.index.count * space_tiles(space, side) * WORD_BITS;
}

#define NO_ROW_FOUND G_MAXSIZE

/* The row that holds the state when `side` moves, or NO_ROW_FOUND. */
gsize space_find_row(const Space *space, guint side, const State *state);

/* The state's row and column at a turn of `side`. FALSE if the space does not have it. */
gboolean space_find(const Space *space, guint side, const State *state, gsize *row, gsize *column);
State space_state(const Space *space, guint turn, gsize row, gsize column);

gboolean space_each_position(const Space *space, const Rules *rules, StateVisitor visit,
                             gpointer data, GError **error);

/* Sets the slots of the layer and of `side`, and the turn. */
void space_get_row(const Space *space, guint side, guint32 layer, guint32 local, guint turn,
                   State *state);

/* Point a block at one strip or one tile. `buffer` must live as long as the block's rows. */
void space_show_columns(const Space *space, guint side, gsize strip, Block *block);
void space_show_rows(const Space *space, guint side, gsize tile, Block *block,
                     guint32 buffer[MAX_SLOTS][WORD_BITS]);
