/* Retrograde analysis of an explored graph of positions. */
#pragma once

#include "solve/explicit/explore.h"

typedef struct {
  Tally *tallies[2]; /* by pass and position */
  gint64 *costs[2];  /* beside them, where moves have costs */
  guint64 reached[GOAL_COUNT];
} Attractors;

/* Finds the depths up to `deepest`, as if positions that are not expanded were drawn. With
 * `consumes`, the graph's moves and tallies are freed on the way. `attractors` starts as zeros, and
 * its arrays go to `kept`. */
gboolean attractors_find(Attractors *attractors, StateGraph *graph, guint32 deepest,
                         gboolean consumes, Region *kept, GError **error);
