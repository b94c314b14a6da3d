/* The column piece of an arena: which piece can be one, and how it moves. */
#pragma once

#include "tables/tables.h"

/* A piece that can serve from `root`, which is NULL for every position, or else NO_PIECE. It is a
 * lone piece that stays on the board, and moves in turns of its own without reading the others. An
 * independent one, which chance needs, also has no effect on their moves, and they have none on
 * its. Calls no Lua. */
int column_choose(const Tables *tables, const State *root, gboolean independent);

/* A move is 1 to `hops` of the `edges`, none of them onto a blocker. */
typedef struct {
  Adjacency edges;
  guint32 hops;
  gboolean stays; /* or it may stay where it is */
  SlotSet blockers;
  double *probabilities; /* beside edges.next, or NULL if a vertex's edges are equally likely */
} ColumnMoves;

/* In a game of chance, each move is listed as one edge, and the list outlives the tables. */
gboolean column_list_moves(ColumnMoves *moves, Tables *tables, guint piece, Region *memory,
                           GError **error);

/* Sets `from` to the vertices from which the piece can move into the set `to`, while the others
 * stand as in `row`. `scratch` has room for two sets. */
void column_reach(const ColumnMoves *moves, guint32 n, const State *row, const Word *to, Word *from,
                  Word *scratch);

/* Fails with PURSUIT_ERROR_INPUT: see arena_unfold(). */
gboolean column_reject(GError **error);

/* Turns the weights of one roll into probabilities, and sets `are_equal`. */
gboolean normalise_weights(double *weights, gsize count, const Step *step, gboolean *are_equal,
                           GError **error);
