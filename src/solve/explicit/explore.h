/* The graph of positions, found by playing forward. */
#pragma once

#include "game/keys.h"
#include "game/state.h"

typedef struct {
  Packing packing;
  KeyTable states;
  GArray *results;    /* gint8 a state: a winner, or GAME_GOES_ON */
  GArray *degrees;    /* guint32 a state */
  GArray *successors; /* guint32: the states' lists, end to end */
} StateGraph;

/* `graph` needs state_graph_clear() even after a failure. */
gboolean explore(StateGraph *graph, PursuitGame *game, const State *root, guint32 most_moves,
                 GError **error);
void state_graph_clear(StateGraph *graph);
