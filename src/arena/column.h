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

/* Words begin .. end - 1 of a set. */
typedef struct {
  gsize begin, end;
} WordRange;

#define EACH_WORD(word, range) for (gsize word = (range).begin; word < (range).end; word++)

typedef struct {
  const ColumnMoves *moves;
  guint32 n;
  const State *row;   /* where the other pieces stand */
  const Word *wanted; /* the answer means something only at these vertices ... */
  WordRange range;    /* ... in these words */
  Word *scratch;      /* for two sets */
} ColumnSearch;

/* Sets `from` to the vertices from which the piece can move into the set `to`, or into its
 * complement if `flip` is all ones. */
void column_reach(const ColumnSearch *search, const Word *to, Word flip, Word *from);

/* Fails with PURSUIT_ERROR_INPUT: see arena_unfold(). */
gboolean column_reject(GError **error);

/* Turns the weights of one roll into probabilities, and sets `are_equal`. */
gboolean normalise_weights(double *weights, gsize count, const Step *step, gboolean *are_equal,
                           GError **error);
