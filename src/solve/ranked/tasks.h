/* The tables of one material, and the passes over its rows that the kernels make. */
#pragma once

#include "solve/depths.h"
#include "solve/ranked/team/sets.h"

typedef struct MaterialTables MaterialTables;

/* The positions that some moves are to reach: table ^ flip, among `legal`. Either may be NULL, and
 * then rules out nothing. */
typedef struct {
  const Word *table;
  Word flip;
  const Word *legal;
} Aim;

/* A link, as seen from one of its ends. */
typedef struct {
  const MoveSet *moves; /* NULL for the pass */
  MaterialTables *other;
  FieldSet news; /* pieces that it puts off the board, and that are not known to go off otherwise */

  /* Only if it leads away from this end: the positions at the other, those of them that are won for
   * the goal so far, and the rest. */
  Aim any, wins, escapes;
  gboolean may_win, may_escape; /* or else that aim is not to be used */

  /* Only if it has patterns. */
  const Sieve *sieve;                            /* for this end */
  const Lookup *last_lookups, *last_lookups_end; /* those of the last digit */
  Word last_flip;                                /* Digit.flip at the other end */
  FieldSet
      striding;   /* those of Pattern.shifted whose shift adds a multiple of a stride to the row */
  gsize notes_at; /* in a worker's notes */
} Route;

typedef enum {
  LANDING_LEVEL,  /* the last digit stays the same */
  LANDING_RANKED, /* it is the rank of the last piece's new set */
  LANDING_MAPPED, /* or of that set's image */
  LANDING_AFRESH, /* the rest of the Landing is not used */
} LandingKind;

/* Where one pattern leads from the rows of a run. See landing.h. */
typedef struct {
  gsize run;
  Word toggle, free;         /* what it changes in the last piece's set; and as in a Cursor */
  guint8 element, has_twins; /* as in a Spot */
  guint8 kind;
} Landing;

#define NO_RUN G_MAXSIZE

/* What a worker knows of a route, for one run. */
typedef struct {
  gsize run;
  gboolean any_fits;
  /* Two sets of patterns: those that fit every piece but the last, and those whose Landing is
   * known. Then a Landing for each pattern. */
  Word sets[];
} RunNotes;

#define DEPTH_BYTES 4

/* A table of bits has Board.words for each row. Without a column piece it has one bit for each. */
struct MaterialTables {
  const Material *material;
  const Ranks *ranks;
  guint64 positions, reached[GOAL_COUNT];
  FieldSet puts_off; /* the `news` of the routes that some position really has */

  /* What later slices and queries read. Any may be NULL, if it would be all zeros. */
  Region kept;
  Word *legal; /* but this is NULL if all are */
  Word *won[GOAL_COUNT];
  /* A byte of the depth for each position, the lowest first. Until a position is won, this holds
   * the ply at which its exits, the moves to earlier slices, fall due. */
  guint8 *depths[GOAL_COUNT][DEPTH_BYTES];
  guint32 deepest[GOAL_COUNT];
  guint32 last_reader; /* a slice */

  /* Only while its slice is solved. */
  Region work;
  Word *safe;   /* the positions that are not won yet */
  Word *closed; /* those that never will be, as they have ended otherwise, or have an exit that
                   escapes */
  Word *passes; /* those whose only move is the pass */
  Word *fresh;  /* won at the depth in hand */
  Word *next;   /* those that may be won at the next */
  guint8 *fresh_units, *next_units; /* whether a few rows of those have any bit */
  gboolean has_closed, has_passes, has_next;
  gboolean tries_all;  /* every position may be won at the next depth */
  gboolean tries_rows; /* a whole row is checked as fast as one of its columns */
  gboolean keeps_depths;
  guint64 fresh_rows;
  guint32 latest_due;
  Word dues[256 / WORD_BITS]; /* the lowest bytes of all dues */
  Word *row_dues;             /* with a column team: those of each row, modulo 64 */
  Route *routes; /* those within the slice, then the exits, then those that lead here */
  guint inner_count, route_count, source_count;
};

typedef struct {
  const Board *board;
  const Tables *tables;
  Pool *pool;
  MaterialTables *own;
  guint goal;
  guint32 depth, deepest_wanted;
  gboolean goes_deeper;
  gboolean is_final;     /* the slice has only exits, so that seeding finds every depth */
  char *scratch, *notes; /* so many bytes for each worker */
  gsize scratch_bytes, notes_bytes;
} RankedTask;

/* Each takes a RankedTask, and a range of units. */
typedef struct {
  PoolTask find_legal;
  PoolTask seed;     /* fills the tables, with the goal's endings in `fresh` */
  PoolTask push;     /* takes in `fresh`, and marks its predecessors in their `next` */
  PoolTask mark_due; /* adds to `next` the positions whose exits fall due */
  PoolTask settle;   /* keeps those of `next` that are won */
} RankedKernels;

/* The first runs any board on any processor. The others are for boards with a column piece and that
 * many words, and for those of one word that have a column team, or neither. */
extern const RankedKernels ranked_general, ranked_columns1, ranked_columns2, ranked_columns4,
    ranked_team, ranked_single;

static inline guint32 board_width(const Board *board) {
  return board->column == NO_PIECE ? 1 : board->n;
}

/* A unit is about a cache line of rows. */
static inline guint unit_shift(gboolean has_column, gsize words) {
  return !has_column ? 9 : words <= 4 ? 3 : 0;
}

static inline gboolean is_joint(const MaterialTables *own) {
  return own->inner_count && own->routes->moves && own->routes->moves->is_joint;
}

static inline guint32 depth_at(guint8 *const bytes[DEPTH_BYTES], gsize position) {
  guint32 depth = 0;
  for (guint i = 0; i < DEPTH_BYTES && bytes[i]; i++) depth |= (guint32)bytes[i][position] << 8 * i;
  return depth;
}

#define MOST_SHARED_MOVES 2048

static inline gsize joint_scratch_bytes(const Board *board) {
  return (MOST_SHARED_MOVES * (board->words + 2 * MAX_SLOTS) + board->n * board->words) *
         sizeof(Word);
}
