/* One run of the tile solver: what its driver, its two engines and their kernels share.
 *
 * A pass works toward one or two goals. It seeds the positions where the game ends at a goal, and
 * then goes back a ply at a time: a position reaches the goal when some successor has, if the
 * goal's player moves, and otherwise when all have. */
#pragma once

#include "solve/tile/kernels/kernels.h"
#include "solve/tile/moves.h"
#include "solve/tile/opening.h"
#include "solve/tile/planes.h"
#include "solve/tile/referee.h"

#define MAX_TRACKS 2

typedef guint32 TurnSet; /* bit t stands for turn t */

/* A goal of this pass. */
typedef struct {
  guint goal, player;
} Track;

/* Positions of one turn that have just reached a goal: words[r] for each r in `rows`. */
struct Gain {
  guint track, turn;
  gsize strip, tile;
  Word *words;
  Word rows;
};

/* A way to go back a ply. An engine's own state begins with its Run. */
typedef struct {
  gsize (*row_unit)(const Geometry *geometry);
  void (*lay_out)(Run *run, Arena *arena);
  void (*prepare)(Run *run);
  /* Forgets any earlier pass. For each sticky turn, leaves in `open` the positions with a move. */
  void (*begin_pass)(Run *run, gboolean again);
  /* May clear the gain's words. Its rows are the tile's first, and the other words are zero. */
  void (*seed)(Run *run, Gain *gain);
  /* Finds the positions at run->depth. FALSE once the track can get no further. */
  gboolean (*advance)(Run *run, guint track);
  guint64 (*count)(Run *run, guint track);
} Engine;

struct Run {
  PursuitGame *game;
  const Rules *rules;
  const Plan *plan;
  const Engine *engine;
  const Kernels *kernels;
  Pool pool;
  Geometry geometry;
  FloodSpace floods;
  RefereeSpace referees;
  Opening opening;
  Planes *planes; /* NULL unless distances are kept */

  TurnSet sticky;     /* the turns at which the game can end for want of a move */
  gboolean counts;    /* every position is wanted */
  guint64 placements; /* if so, how many are allowed */
  Word *distinct;     /* if so, and a team lends the axis: one of the bits that each position has */
  Word *open[MAX_TURNS]; /* the positions where play goes on and no goal is reached yet */

  guint most_tracks, track_count;
  Track tracks[MAX_TRACKS];
  gint64 depth;
};

static inline guint turn_before(const Rules *rules, guint turn) {
  return (turn ? turn : rules->turn_count) - 1;
}

static inline gboolean track_chooses(const Run *run, guint track, guint turn) {
  return run->rules->turns[turn].player == run->tracks[track].player;
}

static inline gsize cell_of(const Run *run, gsize strip, gsize tile) {
  return strip * run->geometry.stride + tile * WORD_BITS;
}

/* Every gain passes through here once. `shared`: other threads may have gains in the same rows. */
ALWAYS_INLINE void run_note(Run *run, const Gain *gain, gboolean shared) {
  const Track *track = &run->tracks[gain->track];
  if (run->planes)
    planes_note(run->planes, track->goal, run->depth, gain->turn,
                cell_of(run, gain->strip, gain->tile), gain->words, gain->rows);
  if (gain->turn == 0 && run->opening.followed && !run->opening.decided)
    opening_note(&run->opening, track->player, gain->strip, gain->tile, gain->words, gain->rows,
                 shared);
}

/* Whether the turn's player may have no move. */
gboolean turn_may_stick(const PursuitGame *game, const Turn *turn);

/* Fills `open`, and gives the engine the positions at depth 0. */
void run_seed(Run *run);

/* The bits of a table that differ from `flip`'s, counting each position once. */
guint64 run_count(Run *run, const Word *table, Word flip);
