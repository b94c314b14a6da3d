/* One run of the tile solver: what its driver, its two methods and their kernels share.
 *
 * A pass works toward one or two goals, each on a track of its own. It seeds the positions where
 * the game ends at a goal, and then goes back a ply at a time. A position joins the goal's
 * attractor when some successor has, if the goal's player moves, and otherwise when all have. */
#pragma once

#include "base/peers.h"
#include "solve/solver.h"
#include "solve/tile/kernels/kernels.h"
#include "solve/tile/opening.h"
#include "solve/tile/planes.h"
#include "tables/product/product.h"

#define TILE_SOLVER "the tile solver" /* as a refusal names it */
#define MAX_TRACKS 2

typedef struct {
  guint goal, player;
} Track;

/* Positions of one turn that have just joined an attractor: words[r] for each r in `rows`.
 * In a slim strip, those are the words of its segments. */
struct Gain {
  guint track, turn;
  gsize strip, tile;
  Word *words;
  Word rows;
};

/* A task that has so many items for each of some strips. */
typedef struct {
  PoolTask task;
  gpointer data;
  gsize strips, items_a_strip, grain;
  gboolean share;
} StripTask;

/* A way to go back a ply. A method's own state begins with its TileRun. */
typedef struct {
  void (*lay_out)(TileRun *run, Slab *slab);
  void (*prepare)(TileRun *run);
  /* Forgets any earlier pass. */
  void (*begin_pass)(TileRun *run, gboolean again);
  /* For a turn that may stick: the positions of a tile that have a move. */
  void (*find_movable)(const TileRun *run, guint turn, gsize strip, gsize tile, Word *movable);
  /* May clear the gain's words. They are one for each row, even in a slim strip. Its rows are the
   * tile's first, and the other words are zero. */
  void (*seed)(TileRun *run, Gain *gain);
  /* Finds the positions at run->depth. FALSE once the track can get no further. */
  gboolean (*advance)(TileRun *run, guint track);
  guint64 (*count)(TileRun *run, guint track);
  /* If gains may belong to other peers: runs a task that seeds, and sees that they get there. */
  void (*run_seeding)(TileRun *run, const StripTask *task);
} Method;

struct TileRun {
  Tables *tables;
  const Rules *rules;
  const Method *method;
  Layout layout;
  Product *product;  /* the frontier method's */
  TurnSet may_stick; /* the turns at which it matters that a player has no move */

  const Kernels *kernels;
  Pool *pool;
  Peers *peers;  /* or NULL */
  guint workers; /* how many of the pool's threads have scratch */
  Region memory; /* for this run alone */
  Word *block_scratch;
  Planes *planes;        /* NULL unless distances are kept */
  Word *open[MAX_TURNS]; /* the positions where play goes on and no goal is reached yet */
  /* If the run is exhaustive, and the column piece is a copy of a team: one bit for each position.
   */
  Word *distinct;
  guint most_tracks;

  /* The passes change only these members, and the slab. */
  Opening opening;
  gboolean exhaustive;     /* every position is wanted */
  gboolean abandoned;      /* the sweep method found the game too long for it */
  gboolean defers_endless; /* the goal of the winner of endless play has a later pass, if any */
  guint64 positions;       /* if exhaustive */
  guint track_count;
  Track tracks[MAX_TRACKS];
  gint64 depth;
};

static inline gboolean track_chooses(const TileRun *run, guint track, guint turn) {
  return run->tables->turns[turn].player == run->tracks[track].player;
}

/* Runs a task, on several threads if `share` allows it and the tables are large enough. */
static inline void run_task(TileRun *run, PoolTask task, gpointer data, gsize items, gsize grain,
                            gboolean share) {
  pool_run(run->pool, task, data, items, grain, share && run->workers > 1);
}

/* Replaces `news` with its union over the peers, if there are any. FALSE once one has failed. */
static inline gboolean run_meet(TileRun *run, Occasion occasion, Word *news) {
  return !run->peers || peers_meet(run->peers, occasion, news, news != NULL, &run->pool->error);
}

void run_note_slim(TileRun *run, const Gain *gain, gboolean shared);

/* Every gain passes through here once. `shared`: other threads may have gains in the same rows. */
ALWAYS_INLINE void run_note(TileRun *run, const Gain *gain, gboolean shared) {
  const Track *track = &run->tracks[gain->track];
  if (run->planes)
    planes_note(run->planes, track->goal, run->depth, gain->turn,
                cell_of(layout_shape(&run->layout, gain->turn), gain->strip, gain->tile),
                gain->words, gain->rows);
  if (gain->turn != 0 || !run->opening.followed || run->opening.decided) return;
  if (layout_is_slim(&run->layout))
    run_note_slim(run, gain, shared);
  else
    opening_note(&run->opening, track->player, layout_strip(&run->layout, gain->strip), gain->tile,
                 gain->words, gain->rows, shared);
}

/* `may_stick` are the turns at which a player may have no move. */
gboolean goal_has_ending(const Tables *tables, TurnSet may_stick, guint goal);

/* A run takes these steps in order. The method has set the members down to `may_stick`. The slab
 * must be zeroed before run_begin() seeds the first pass.
 * run_finish() gives NULL without an error if the method gave up. */
void run_init(TileRun *run, const Problem *problem);
void run_lay_out(TileRun *run, const Problem *problem, Slab *slab);
void run_begin(TileRun *run, gboolean keeps_depths);
Store *run_finish(TileRun *run, GError **error);

/* Fills `open`, and gives the method the positions at depth 0. */
void run_seed(TileRun *run);

/* The bits of a turn's table that differ from `flip`'s, counting each position once. */
guint64 run_count(TileRun *run, guint turn, const Word *table, Word flip);
