/* The graph of positions, found by playing forward, breadth first. */
#pragma once

#include "solve/explicit/tally.h"
#include "solve/solver.h"
#include "tables/successors.h"

typedef struct {
  Tables *tables;
  Region memory;
  SymmetryGroup *group; /* or NULL */
  gsize effort;
  gboolean keeps_moves;

  StateIndex states; /* the roots, then each level in turn */
  guint32 root_count;
  gint64 levels;            /* how many are expanded */
  LIST(Tally) tallies;      /* by expanded position, as a pass begins */
  LIST(guint32) successors; /* the positions' lists, end to end */
  LIST(gint64) costs;       /* beside them, where moves have costs */

  Expander *expander;
  LIST(guint64) pending; /* the keys of successors that have no number yet */
  guint32 moves;         /* of the position in hand */
} StateGraph;

/* Numbers the roots. `graph` needs state_graph_clear() even after a failure. */
gboolean state_graph_begin(StateGraph *graph, Tables *tables, const Problem *problem,
                           GError **error);
void state_graph_clear(StateGraph *graph);

static inline gboolean state_graph_is_whole(const StateGraph *graph) {
  return graph->tallies.count == graph->states.count;
}

/* Expands the positions that were found last. */
gboolean state_graph_expand(StateGraph *graph, GError **error);
