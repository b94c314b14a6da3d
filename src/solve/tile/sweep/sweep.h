/* The method for teams of plain pieces. It sweeps whole tables at every ply, and never lists a
 * team's joint moves: the copies move one after another. Every turn has the same layout.
 *
 * Its one operation maps a set of positions to those from which a move leads into the set. When the
 * defender moves, it is applied to the complement: all moves lose unless one leads elsewhere. */
#pragma once

#include "solve/tile/sweep/moves.h"
#include "solve/tile/sweep/plan.h"

/* The column piece moves in blocks of LANES tiles. */
#define BLOCK_ROWS ((gsize)LANES * WORD_BITS)

#define ROWS_FOR_FIBRES 16384
#define ALL_RESULTS (-1)

/* Some rows of all the strips. Peers take a band each in turn, to move the column piece in it. */
typedef struct {
  Shape shape, slim_shape;  /* of whole words, and of the table's strips */
  Word *words, *slim_words; /* the same, unless the strips are slim */
  guint8 *closed;           /* by tile of the table: at every peer */
  Parcel *parcels;
} Band;

typedef struct {
  TileRun run;

  /* By piece. `together` is for a team that moves as one, where a copy with no move stays. */
  MoveLists alone[MAX_SLOTS], together[MAX_SLOTS];
  FieldSet moves_alone, moves_together;

  /* For each track and turn, the positions of the next turn that the mover wants: those that have
   * reached the goal, or for the defender those that have not. */
  Word *wanted[MAX_TRACKS][MAX_TURNS];
  Word *due; /* by track: the turns whose `wanted` has changed */

  /* By turn and tile: no position there is open any more, so its results are not needed. */
  guint8 *closed[MAX_TURNS];
  int turn; /* whose results are being worked out, or ALL_RESULTS if every one is needed */

  TurnSet passing;        /* turns where a stuck player passes, though `alone` does not say so */
  Word *stuck[MAX_TURNS]; /* for those */
  char *scratch;    /* from here on, the slab holds nothing that one ply leaves for the next */
  Word *results[2]; /* of the first turn, and of the others */
  Word *spare, *resolved; /* tables; the second is what a move leads into, after its captures */

  /* Tables of the positions where the column piece shares its vertex with a piece. */
  Word *on_blocker; /* ... that blocks it; a walk of several hops has one even if none does */
  Word *on_captor[MAX_SLOTS]; /* ... that takes it, by piece */
  Word *returns;              /* where it can walk out and back, if it may not simply stay */

  Word *fibres;            /* a set of one strip's fibres: see fibres.h */
  Word *column_successors; /* in a narrow table: [together][vertex] */
  Word *stages[2];         /* one strip of a team that is partway through its move */
  Word *lanes;             /* a worker has two sets of LANES words a vertex */
  Word *off_rows;          /* a bit for each row: the column piece's being off is in a set */
  Band band;               /* with peers */
  gsize *ranks;            /* a worker has one a vertex */

  /* Estimates, in nanoseconds, of when the frontier method would have been the quicker. */
  gboolean may_abandon;
  double sweep_cost[MAX_TURNS], gain_cost[MAX_TURNS];
  double credit; /* what the frontier method would have cost so far, less what this one has */
} Sweeper;

/* Fails if even the sizes of the tables would overflow. */
gboolean sweeper_init(Sweeper *sweeper, Tables *tables, const SweepPlan *plan, gboolean may_abandon,
                      GError **error);
/* Takes the pieces' moves from the steps. */
void sweeper_fill_moves(Sweeper *sweeper);

/* A task for the kernels: fill `out` from `in`, for one move of one copy. */
typedef struct {
  const Sweeper *sweeper;
  const MoveLists *moves;
  const Word *in;
  Word *out;

  /* For the column piece. The first two may be NULL. */
  const Word *blocked;  /* the positions of `in` that no move may end in */
  const guint8 *closed; /* the tiles that can be skipped */
  const Shape *shape;   /* of `in` and `out`, which have all the strips */

  /* For a piece in the rows. The tables are then one strip. */
  gboolean adds; /* any one copy moves, and the result is added to `out` */
  const Word *masks;
  const Digit *digit;
  guint moved;        /* the copies that moved before this one */
  SlotSet blockers;   /* in the rows */
  const Word *fibres; /* the only ones that matter, or NULL for all */
  gsize items;
} CopyMove;

/* A task for take_gains, whose items are the tiles of all strips. */
typedef struct {
  Sweeper *sweeper;
  guint track, turn;
  Word *result;
  gsize gaining_rows;
} GainJob;

/* With few columns, testing each row's word beats transposing. */
static inline gboolean table_is_narrow(guint32 columns, gsize rows) {
  return columns <= 16 || (columns <= WORD_BITS && rows <= 2 * WORD_BITS);
}

static inline gboolean layout_is_narrow(const Layout *layout) {
  return table_is_narrow(layout->columns, layout->shapes->rows);
}

static inline gsize lane_words(const Layout *layout) {
  gsize columns = layout_is_narrow(layout) ? 0 : round_up(layout->columns, WORD_BITS);
  return MAX(columns, layout->multisets.n) * LANES;
}

/* The words in a set of fibres; none where the tables are too small for skipping fibres to pay. */
static inline gsize fibres_words(const Layout *layout) {
  gsize most = layout->multisets.most;
  return layout->shapes->rows < ROWS_FOR_FIBRES || layout_is_slim(layout)
             ? 0
             : words_for((layout->shapes->rows / layout->multisets.n + 1) * most);
}

static inline Word *lanes_of(const Sweeper *sweeper, guint worker) {
  return sweeper->lanes + 2 * worker * lane_words(&sweeper->run.layout);
}

static inline gsize *ranks_of(const Sweeper *sweeper, guint worker) {
  return sweeper->ranks + (gsize)worker * sweeper->run.layout.multisets.n;
}

/* Runs a kernel on job->items, which cover about this many words. */
void sweep_run_kernel(Sweeper *sweeper, PoolTask kernel, CopyMove *job, gsize words,
                      gboolean share);

void band_lay_out(Band *band, const Layout *layout, Slab *slab);

/* The positions from which the turn's move can lead into `in`. */
void sweep_turn(Sweeper *sweeper, guint turn, const Word *in, Word *out);
/* The same, when one copy of any of `movers` moves. */
void sweep_one_copy(Sweeper *sweeper, FieldSet movers, const Word *in, Word *out);
/* The same for one hop of the column piece, which may not end in `blocked` unless that is NULL. */
void sweep_columns(Sweeper *sweeper, const MoveLists *moves, const Word *in, const Word *blocked,
                   Word *out);
