/* What the solver of games of chance leaves behind. */
#pragma once

#include "solve/chance/duration.h"
#include "solve/chance/interval.h"
#include "solve/store.h"

typedef struct {
  Store store;
  Model model;
  guint8 *certainty; /* by node */
  Guarantees guarantees;
  Durations durations[2];
} ChanceStore;

/* All that is claimed of one position. */
typedef struct {
  guint winner;      /* for certain; otherwise PURSUIT_DRAW */
  gboolean can_end;  /* the winner can force an ending */
  Wide guarantee[2]; /* by player: see interval.h */
  Wide least, most;  /* if `can_end`: around the expected count of duration.h */
} Bounds;

/* `turn` is the node's. */
Bounds bounds_of_node(const ChanceStore *store, guint32 node, guint turn);
Odds odds_of_node(const ChanceStore *store, guint32 node, guint turn);

typedef gboolean (*NodeVisitor)(const State *state, guint32 played, guint32 node, gpointer data,
                                GError **error);

/* Visits each node that is a position. */
gboolean bounds_each_position(const ChanceStore *store, NodeVisitor visit, gpointer data,
                              GError **error);

/* As store_evaluate(): chance and the players make the placements that remain. */
gboolean bounds_evaluate(const Store *store, const PursuitGame *game, const State *state,
                         gint64 played, Start *best, GError **error);
