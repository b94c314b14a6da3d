/* Gauss-Seidel sweeps of value iteration for the expected duration. */
#pragma once

#include "solve/chance/model.h"

/* The columns that have one number of moves. Their loop over the moves is unrolled, or at least
 * predictable. */
typedef struct {
  guint32 degree, column_count;
} ColumnGroup;

/* The column piece's moves, group after group. */
typedef struct {
  LIST(ColumnGroup) groups;
  guint16 *next;
  guint16 *ranks; /* by column: its rank in that order */
  double *sums;   /* by rank: scratch */
} GroupedColumns;

/* To make one, set the first five members and leave the rest zero. */
typedef struct {
  const Model *model;
  const guint8 *certainty;
  guint8 wanted; /* the certainty of the nodes to be solved */
  guint winner;
  double *values; /* by node */

  guint32 *orders[2], row_count; /* the rows that have such nodes, forward and backward */
  double moves;                  /* that one sweep looks at */
  guint32 most_terms;            /* in one average */
  gboolean has_stages;
  gboolean is_backward;
  double last_change;
  guint32 sweeps;
  guint32 *changed_in; /* by row: the last sweep that changed it; the first is number 1 */
  GroupedColumns columns;
  double *sums; /* by column: scratch */
} DurationSweep;

gboolean duration_sweep_init(DurationSweep *sweep, Region *memory, GError **error);

/* Updates every node once, and returns the largest change. */
double duration_sweep_run(DurationSweep *sweep);
