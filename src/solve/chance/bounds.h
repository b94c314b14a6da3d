/* What the solver of games of chance leaves behind. */
#pragma once

#include "solve/arena_store.h"
#include "solve/chance/cost.h"
#include "solve/chance/interval.h"

typedef struct {
  ArenaStore base;
  Model model;
  guint8 *certainty; /* by node */
  Guarantees guarantees;
  Durations durations[2];
  CostBounds costs[2]; /* in their place, where moves have costs */
} ChanceStore;

/* All that is claimed of one position. */
typedef struct {
  guint winner;      /* for certain; otherwise PURSUIT_DRAW */
  gboolean can_end;  /* the winner can force an ending */
  Wide guarantee[2]; /* by player: see interval.h */
  Wide least, most;  /* if `can_end`: around the expected count of duration.h, or cost */
} Bounds;

/* `turn` is the node's. */
Bounds bounds_of_node(const ChanceStore *store, guint32 node, guint turn);
/* A StoreKind's `probe`. */
gboolean bounds_probe(Store *store, const PursuitGame *game, const State *state, gint64 played,
                      Value *value, GError **error);
