/* A hunter who may shoot anywhere has the same moves wherever he shot last. Positions that differ
 * only in such ways are solved once. */
#pragma once

#include "tables/tables.h"

typedef LIST(SlotSet) SlotSets;

/* What has been worked out so far. It starts as all zeros. */
typedef struct {
  Vertex *anchors[MAX_SLOTS];      /* by piece with a fixed step, by vertex: see find_anchor() */
  SlotSets overwritten[MAX_TURNS]; /* by an action's turn, by entry: the slots that it forgets */
} Forgetter;

/* Changes `state`, in which the player to move must have a move, to a standard one that has the
 * same successors. */
gboolean forget_irrelevant(Forgetter *forgetter, Tables *tables, State *state, GError **error);
