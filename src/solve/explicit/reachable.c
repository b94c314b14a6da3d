#include "solve/explicit/reachable.h"

#include "base/memory.h"
#include "solve/explicit/explore.h"

gboolean reachable_find(StateIndex *reachable, PursuitGame *game, GError **error) {
  Tables tables;
  StateGraph graph = {0};
  Problem problem = {.root = &game->rules->start, .effort = ANY_EFFORT};
  gboolean ok =
      tables_lower(&tables, game, error) && state_graph_begin(&graph, &tables, &problem, error);
  graph.keeps_moves = FALSE;
  while (ok && !state_graph_is_whole(&graph) && graph.levels < game->rules->limit)
    ok = state_graph_expand(&graph, error);
  if (ok) {
    state_index_drop_table(&graph.states);
    *reachable = graph.states;
    graph.states = (StateIndex){0};
  }
  state_graph_clear(&graph);
  tables_clear(&tables);
  return ok;
}

typedef struct {
  const StateIndex *states;
  const Rules *rules;
} Ordering;

static int compare_states(gconstpointer left, gconstpointer right, gpointer data) {
  const Ordering *ordering = data;
  State a, b;
  state_index_get(ordering->states, *(const guint32 *)left, &a);
  state_index_get(ordering->states, *(const guint32 *)right, &b);
  return state_compare(ordering->rules, &a, &b);
}

gboolean reachable_each_in_order(const StateIndex *reachable, const PursuitGame *game,
                                 StateVisitor visit, gpointer data, GError **error) {
  /* The sort needs a second array of the same size. */
  double bytes = 2.0 * sizeof(guint32) * reachable->count;
  const char *what = "sorting the reachable positions";
  g_auto(Region) memory = region_for(game->context, what);
  if (!region_charge(&memory, bytes, error) || !memory_probe(bytes, what, error)) return FALSE;
  g_autoptr(GArray) order = g_array_sized_new(FALSE, FALSE, sizeof(guint32), reachable->count);
  for (guint32 number = 0; number < reachable->count; number++) g_array_append_val(order, number);
  g_array_sort_with_data(order, compare_states, &(Ordering){reachable, game->rules});
  State state = {{0}, 0};
  for (guint32 i = 0; i < order->len; i++) {
    state_index_get(reachable, g_array_index(order, guint32, i), &state);
    if (!visit(&state, data, error)) return FALSE;
  }
  return TRUE;
}
