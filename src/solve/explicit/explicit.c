/* Retrograde analysis with a queue and counters. */
#include "solve/explicit/explicit.h"

#include "base/memory.h"
#include "game/moves.h"
#include "solve/explicit/explore.h"

#define WHAT "the explicit solver"
#define CHECK_INTERVAL 65536

typedef struct {
  Store store;
  StateGraph graph;
  guint32 *depths[GOAL_COUNT]; /* by state: 1 + the depth, or 0; NULL for a goal that is absent */
} ExplicitStore;

static gboolean lookup(const Store *store, const State *state, Depths *depths) {
  const ExplicitStore *self = (const ExplicitStore *)store;
  guint64 key[MAX_KEY_WORDS];
  packing_pack(&self->graph.packing, state, key);
  guint32 number = key_table_find(&self->graph.states, key);
  if (number == NO_KEY) return FALSE;
  *depths = NO_DEPTHS;
  for (guint goal = 0; goal < GOAL_COUNT; goal++)
    if (self->depths[goal] && self->depths[goal][number])
      depths->of[goal] = self->depths[goal][number] - 1;
  return TRUE;
}

static gboolean each_solved(const Store *store, StateVisitor visit, gpointer data, GError **error) {
  const StateGraph *graph = &((const ExplicitStore *)store)->graph;
  State state = {{0}, 0};
  for (guint32 number = 0; number < graph->states.keys->len; number++) {
    packing_unpack(&graph->packing, key_table_key(&graph->states, number), &state);
    if (!visit(&state, data, error)) return FALSE;
  }
  return TRUE;
}

static void free_store(Store *store) {
  ExplicitStore *self = (ExplicitStore *)store;
  state_graph_clear(&self->graph);
  for (guint goal = 0; goal < GOAL_COUNT; goal++) g_free(self->depths[goal]);
  g_free(self);
}

static guint32 *new_numbers(gsize count, GError **error) {
  return memory_new0(count * sizeof(guint32), WHAT, error);
}

/* Turns the lists of successors into lists of predecessors, and releases the former. */
static gboolean reverse_moves(StateGraph *graph, guint32 **first, guint32 **sources,
                              GError **error) {
  guint32 states = graph->degrees->len, moves = graph->successors->len;
  const guint32 *targets = (const guint32 *)(void *)graph->successors->data;
  if (!(*first = new_numbers(states + 2, error)) || !(*sources = new_numbers(moves, error)))
    return FALSE;
  for (guint32 e = 0; e < moves; e++) (*first)[targets[e] + 2]++;
  for (guint32 s = 0; s < states; s++) (*first)[s + 2] += (*first)[s + 1];
  for (guint32 s = 0, e = 0; s < states; s++)
    for (guint32 end = e + g_array_index(graph->degrees, guint32, s); e < end; e++)
      (*sources)[(*first)[targets[e] + 1]++] = s;
  g_clear_pointer(&graph->successors, g_array_unref);
  return TRUE;
}

static gboolean reach_goal(ExplicitStore *self, const PursuitGame *game, guint goal,
                           Adjacency predecessors, GError **error) {
  const Rules *rules = game->rules;
  const StateGraph *graph = &self->graph;
  guint32 states = graph->degrees->len, tail = 0;
  guint32 *depths = self->depths[goal] = new_numbers(states, error);
  g_autofree guint32 *queue = depths ? new_numbers(states, error) : NULL;
  g_autofree guint32 *missing = queue ? new_numbers(states, error) : NULL; /* successors to go */
  if (!missing) return FALSE;

  for (guint32 s = 0; s < states; s++) {
    guint turn = key_table_key(&graph->states, s)[0] & graph->packing.turn_mask;
    gboolean chooses = rules->turns[turn].player == goal_player(rules, goal);
    missing[s] = chooses ? 1 : g_array_index(graph->degrees, guint32, s);
    gint8 result = g_array_index(graph->results, gint8, s);
    if (result != GAME_GOES_ON && goal_includes(rules, goal, (guint8)result))
      depths[queue[tail++] = s] = 1;
  }

  for (guint32 head = 0; head < tail && depths[queue[head]] <= rules->limit; head++) {
    if (head % CHECK_INTERVAL == 0 && !context_check(game->context, error)) return FALSE;
    VertexList before = adjacent(predecessors, queue[head]);
    for (guint32 i = 0; i < before.count; i++)
      if (missing[before.items[i]] && --missing[before.items[i]] == 0)
        depths[queue[tail++] = before.items[i]] = depths[queue[head]] + 1;
  }
  self->store.reached[goal] = tail;
  return TRUE;
}

Store *explicit_solve(PursuitGame *game, const State *root, guint32 most_moves, GError **error) {
  static const StoreKind kind = {lookup, each_solved, each_solved, free_store};
  ExplicitStore *self = g_new0(ExplicitStore, 1);
  g_autoptr(Store) store = &self->store;
  *store = (Store){.kind = &kind, .has_depths = TRUE, .is_complete = !root};

  g_autofree guint32 *first = NULL, *sources = NULL;
  if (!explore(&self->graph, game, root, most_moves, error) ||
      !reverse_moves(&self->graph, &first, &sources, error))
    return NULL;
  store->positions = self->graph.degrees->len;
  for (guint goal = 0; goal < GOAL_COUNT; goal++)
    if (goal_exists(game->rules, goal) &&
        !reach_goal(self, game, goal, (Adjacency){first, sources}, error))
      return NULL;
  return g_steal_pointer(&store);
}
