/* The engine for any number of pieces. It sweeps whole tables, and every turn has the same layout.
 *
 * Its one operation maps a set of positions to those from which a move leads into the set. When the
 * defender moves, it is applied to the complement: all moves lose unless one leads elsewhere. */
#pragma once

#include "solve/tile/run.h"

/* The axis moves in blocks of LANES tiles. */
#define BLOCK_ROWS ((gsize)LANES * WORD_BITS)

typedef struct {
  Run run;

  /* By piece. `together` is for a team that moves as one, where a copy with no move stays. */
  Moves alone[MAX_SLOTS], together[MAX_SLOTS];
  FieldSet moves_alone, moves_together;

  /* For each track and turn, the positions of the next turn that the mover wants: those that have
   * reached the goal, or for the defender those that have not. */
  Word *wanted[MAX_TRACKS][MAX_TURNS];
  Word due[MAX_TRACKS]; /* the turns whose `wanted` has changed */

  TurnSet passing;        /* turns where a stuck player passes, though `alone` does not say so */
  Word *stuck[MAX_TURNS]; /* for those */
  Word *results[2];       /* of the first turn, and of the others */
  Word *spare;            /* a table */
  Word *occupied;         /* where the axis piece would stand on a piece that it avoids */
  Word *axis_stays;       /* by strip: where it may stay even so */
  Word *axis_successors;  /* on a narrow axis: [together][vertex] */
  Word *phases[2];        /* one strip of a team that is partway through its move */
  Word *lanes;            /* a worker has two sets of LANES words a vertex */
  gsize *ranks;           /* a worker has LANES a vertex */
} Crowd;

extern const Engine crowd_engine;

/* A task for the kernels: fill `out` from `in`, for one move of one copy. */
typedef struct {
  const Crowd *crowd;
  const Moves *moves;
  const Word *in;
  Word *out;

  /* For a piece in the rows. The tables are then one strip. */
  gboolean adds; /* any one copy moves, and the result is added to `out` */
  const Word *masks;
  const Group *group;
  guint moved; /* the copies that moved before this one */
  gsize items;
} Sweep;

/* A task for take_gains, whose items are the tiles of all strips. */
typedef struct {
  Crowd *crowd;
  guint track, turn;
  Word *result;
} Harvest;

/* With few bits, testing each row's word beats transposing. */
static inline gboolean axis_is_narrow(const Geometry *geometry) {
  return geometry->n <= 16 || (geometry->n <= WORD_BITS && geometry->rows <= 2 * WORD_BITS);
}

static inline gsize lane_words(const Geometry *geometry) {
  return (axis_is_narrow(geometry) ? geometry->n : geometry->strips * WORD_BITS) * (gsize)LANES;
}

static inline Word *lanes_of(const Crowd *crowd, guint worker) {
  return crowd->lanes + 2 * worker * lane_words(&crowd->run.geometry);
}

static inline gsize *ranks_of(const Crowd *crowd, guint worker) {
  return crowd->ranks + (gsize)worker * LANES * crowd->run.geometry.n;
}

/* The positions from which the turn's move can lead into `in`. */
void crowd_move(Crowd *crowd, guint turn, const Word *in, Word *out);
/* The same, when one copy of any of `movers` moves. */
void crowd_move_one(Crowd *crowd, FieldSet movers, const Word *in, Word *out);
