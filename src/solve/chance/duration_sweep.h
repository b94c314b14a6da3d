/* One sweep of value iteration for the expected duration, compiled for each width of vector. */
#pragma once

#include "solve/chance/model.h"

typedef struct {
  const Model *model;
  const guint8 *certainty;
  guint8 wanted; /* the certainty of the nodes to be solved */
  guint winner;
  double *values;
  double *sums, *changes; /* by lane: scratch */
} DurationSweep;

/* Updates these rows in turn, and returns the largest change. */
double duration_sweep(const DurationSweep *sweep, const guint32 *rows, guint32 count);
