/* The attractors of all goals, on an arena of single positions. */
#pragma once

#include "arena/arena.h"
#include "solve/attract/tally.h"

typedef struct {
  Tally *tallies[2]; /* by pass and row */
  gint64 *costs[2];  /* beside them, where moves have costs */
} Attractors;

/* Finds the depths up to `deepest`, as if rows that are not expanded were drawn. With `consumes`,
 * the arena's arcs are freed on the way. `attractors` starts as zeros, and its arrays go to `kept`.
 * An arena with costs must have no stages. */
gboolean attractors_find(Attractors *attractors, Arena *arena, guint32 deepest, gboolean consumes,
                         Region *kept, GError **error);
