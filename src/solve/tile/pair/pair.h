/* The engine for two lone pieces. It works from the frontier, so that a game of millions of plies
 * costs little more than its positions.
 *
 * At each turn the mover picks the row and the other piece the bit. What a turn gains is transposed
 * on its way to the turn before, if the other piece moves there. */
#pragma once

#include "solve/tile/pair/side.h"

/* What one turn knows about the next, toward one goal, in its own layout. */
typedef struct {
  Word *reached; /* a table */

  /* Where that has grown since the turn last looked, from fine to coarse. */
  Word *rows;    /* [strip][tile] */
  Word *tiles;   /* [strip][tile / 64] */
  Word *strips;  /* [strip / 64] */
  Word *columns; /* [strip] */
  gsize row_count;
} Front;

/* The gains of one strip, on their way to a front. It is all zero between uses. */
typedef struct {
  Word *words;
  Word *rows; /* by tile */
} Sheet;

typedef struct Pair Pair;

/* Going back over one turn, toward one goal. Its tasks' items are the entries of `strips`. */
typedef struct {
  Pair *pair;
  guint track, turn;
  const Side *side;
  Word *open;
  Word flip; /* all ones if the goal's player moves */
  Front front, *target;
  gboolean transposes;

  gboolean holds_back; /* gains wait in the pair's `held` for release_strips */
  guint32 *strips;
  gsize strip_count;
} PairStep;

struct Pair {
  Run run;
  Side sides[2];
  PairStep steps[MAX_TRACKS][MAX_TURNS];
  gsize tile_words;        /* in a set of one strip's tiles */
  Sheet sheets;            /* one a worker */
  Sheet held;              /* one a strip */
  Span *held_spans;        /* by strip */
  Word *column_scratch;    /* a worker has 64 sets of rows */
  guint32 *strip_lists[2]; /* for the first turn, and for the others */
};

extern const Engine pair_engine;

/* Sheets' row sets are a cache line apart, or threads would fight over them. */
static inline gsize sheet_tiles(const Geometry *geometry) {
  return round_up(geometry->strips, LANES);
}

static inline Sheet sheet_at(const Pair *pair, Sheet sheets, gsize number) {
  const Geometry *geometry = &pair->run.geometry;
  return (Sheet){sheets.words + number * geometry->stride,
                 sheets.rows + number * sheet_tiles(geometry)};
}
