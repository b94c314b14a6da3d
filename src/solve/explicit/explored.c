#include "solve/explicit/backward.h"
#include "solve/explicit/explicit.h"
#include "solve/symmetry/canonical.h"

/* Checking whether the start is already won costs a backward pass, so the checks become rarer as
 * the graph grows. Late ones would also raise the peak of memory. */
#define FIRST_LOOK 1024
#define LOOK_GROWTH 8
#define LAST_LOOK (1u << 21)

typedef struct {
  Store store;
  StateIndex states;
  Attractors attractors;
} ExploredStore;

static gboolean lookup(const Store *store, const State *state, Depths *depths) {
  const ExploredStore *self = (const ExploredStore *)store;
  State form = *state;
  if (store->group && !canonical_state(store->group, &form, NULL)) return FALSE;
  guint32 number = state_index_find(&self->states, &form);
  if (number == NO_NUMBER) return FALSE;
  *depths = NO_DEPTHS;
  for (guint pass = 0; pass < 2 && self->attractors.tallies[pass]; pass++) {
    Tally tally = self->attractors.tallies[pass][number];
    if (!tally_is_won(tally)) continue;
    depths->of[tally_goal(tally, pass)] = tally & TALLY_NUMBER;
    if (self->attractors.costs[pass])
      depths->cost[tally_goal(tally, pass)] = self->attractors.costs[pass][number];
  }
  return TRUE;
}

static gboolean each_solved(const Store *store, StateVisitor visit, gpointer data, GError **error) {
  return state_index_each(&((const ExploredStore *)store)->states, visit, data, error);
}

static void clear_store(Store *store) {
  state_index_clear(&((ExploredStore *)store)->states);
}

static const StoreKind explored_kind = {.lookup = lookup,
                                        .each_solved = each_solved,
                                        .each_deepest = each_solved,
                                        .clear = clear_store};

/* With k levels expanded, a win in fewer than k plies is exact: it cannot depend on the positions
 * that lie beyond them. */
static gboolean look_for_early_win(StateGraph *graph, Store *store, GError **error) {
  const PursuitGame *game = graph->tables->game;
  ExploredStore so_far = {
      .store = {.kind = &explored_kind, .group = graph->group, .has_depths = TRUE},
      .states = graph->states};
  guint32 deepest = MIN(graph->levels - 1, deepest_wanted(game->rules));
  g_auto(Region) scratch = region_like(&graph->memory);
  gboolean ok = attractors_find(&so_far.attractors, graph, deepest, FALSE, &scratch, error) &&
                store_evaluate(&so_far.store, game, &game->rules->start, 0, &store->start, error);
  store->has_start = ok && verdict_is_forced_win(store->start.verdict);
  return ok;
}

static gboolean explore(StateGraph *graph, const Problem *problem, Store *store, GError **error) {
  gboolean may_stop = problem->root && !problem->keeps_depths && !graph->tables->has_costs;
  for (guint64 next_look = FIRST_LOOK; !state_graph_is_whole(graph) && !store->has_start;) {
    if (!state_graph_expand(graph, error)) return FALSE;
    if (!problem->root && graph->states.count > graph->root_count) break;
    if (!may_stop || graph->states.count < next_look || graph->states.count > LAST_LOOK) continue;
    next_look = (guint64)graph->states.count * LOOK_GROWTH;
    if (!look_for_early_win(graph, store, error)) return FALSE;
  }
  return TRUE;
}

/* A successor is missing from the list of all positions only if a Lua function took off a piece
 * that was not expected to leave the board. */
static void note_pieces_off(const StateGraph *graph) {
  const Rules *rules = graph->tables->rules;
  State state = {{0}, 0};
  for (guint32 number = graph->root_count; number < graph->states.count; number++) {
    state_index_get(&graph->states, number, &state);
    graph->tables->may_be_off |= pieces_off(rules, &state);
  }
}

static gboolean explore_whole(StateGraph *graph, Tables *tables, const Problem *problem,
                              Store *store, GError **error) {
  for (;;) {
    if (!state_graph_begin(graph, tables, problem, error) || !explore(graph, problem, store, error))
      return FALSE;
    if (problem->root || state_graph_is_whole(graph)) return TRUE;
    FieldSet known = tables->may_be_off;
    note_pieces_off(graph);
    g_assert(tables->may_be_off != known);
    state_graph_clear(graph);
  }
}

/* The rows and the table that finds positions are not needed on the way back, when memory is at its
 * peak. */
static gboolean go_backward(ExploredStore *self, StateGraph *graph, const Problem *problem,
                            GError **error) {
  const PursuitGame *game = graph->tables->game;
  Store *store = &self->store;
  state_index_drop_table(&graph->states);
  tables_drop_rows(graph->tables);
  if (!attractors_find(&self->attractors, graph, deepest_wanted(game->rules), TRUE, &store->memory,
                       error))
    return FALSE;
  store->is_complete = !problem->root;
  store->may_be_off = graph->tables->may_be_off;
  store->positions = graph->states.count;
  memcpy(store->reached, self->attractors.reached, sizeof store->reached);

  self->states = graph->states;
  graph->states = (StateIndex){0};
  if (!problem->keeps_depths) self->states.count = graph->root_count; /* enough for the start */
  store->has_depths = TRUE;
  if (!state_index_restore_table(&self->states, error)) return FALSE;
  if (problem->keeps_depths || !problem->root) return TRUE;
  store->has_start = store_evaluate(store, game, problem->root, 0, &store->start, error);
  store->has_depths = FALSE;
  return store->has_start;
}

Store *explored_solve(Tables *tables, const Problem *problem, GError **error) {
  ExploredStore *self = g_new0(ExploredStore, 1);
  g_autoptr(Store) store = &self->store;
  store->kind = &explored_kind;
  store->memory = region_for(tables->game->context, "the explicit solver");
  store->group = group_ref(problem->group);
  StateGraph graph;
  gboolean ok = explore_whole(&graph, tables, problem, store, error) &&
                (store->has_start || go_backward(self, &graph, problem, error));
  state_graph_clear(&graph);
  return ok ? g_steal_pointer(&store) : NULL;
}
