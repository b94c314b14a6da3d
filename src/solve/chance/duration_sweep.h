/* Gauss-Seidel sweeps of value iteration for the expected duration. */
#pragma once

#include "solve/chance/model.h"

/* The lane piece's moves as jagged diagonals: every lane's first move, then every second move, and
 * so on. With the lanes sorted by their number of moves, each of those is one plain loop.
 *
 *   lanes   | 4 1 0 2 3 |
 *   next    | first moves of 4 1 0 2 3 | second moves of 4 1 0 | third move of 4 |
 *   ends    | 5 8 9 | */
typedef struct {
  guint32 *places; /* by lane: its place in that order */
  guint32 *next;
  double *probabilities; /* beside `next` */
  guint32 *ends, count;
} Diagonals;

/* To make one, set the first five members and leave the rest zero. */
typedef struct {
  const Model *model;
  const guint8 *certainty;
  guint8 wanted; /* the certainty of the nodes to be solved */
  guint winner;
  double *values; /* by node */

  guint32 *orders[2], row_count; /* the rows that have such nodes; sweeps take each order in turn */
  double moves;                  /* that one sweep looks at */
  guint32 most_terms;            /* in one average */
  gboolean has_stages;
  guint32 sweeps;
  guint32 *changed_in; /* by row: the last sweep that changed it; the first is number 1 */
  Diagonals diagonals;
  double *sums, *sorted_sums; /* by lane: scratch */
} DurationSweep;

/* Needs duration_sweep_clear() even after a failure. */
gboolean duration_sweep_init(DurationSweep *sweep, Budget *budget, GError **error);
void duration_sweep_clear(DurationSweep *sweep);

/* Updates every node once, and returns the largest change. */
double duration_sweep_run(DurationSweep *sweep);
