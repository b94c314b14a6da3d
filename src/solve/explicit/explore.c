#include "solve/explicit/explore.h"

#include "base/error.h"
#include "base/memory.h"
#include "game/memo.h"
#include "game/moves.h"
#include "game/placement.h"
#include "solve/verdict.h"

#define WHAT "the explicit solver"
#define CHARGE_INTERVAL 2048 /* states visited between two looks at the budget */

typedef struct {
  StateGraph *graph;
  PursuitGame *game;
  guint32 most_moves;
  guint until_charge;
} Explorer;

/* The peak comes either while the moves are reversed, when they are held twice, or during the
 * backward search, which has a depth for each goal, a counter and a queue. */
static double peak_bytes(const Explorer *explorer, double states, double moves) {
  double goals = goal_exists(explorer->game->rules, GOAL_ESCAPE) ? 3 : 2;
  double throughout = key_table_bytes(&explorer->graph->states, (guint64)MIN(states, 1e18)) +
                      memo_bytes(explorer->game) + (1 + 4 + 4) * states + 4 * moves;
  return throughout + MAX(4 * moves, (4 * goals + 8) * states);
}

static double mapped_bytes(const StateGraph *graph, guint64 more) {
  guint64 states = graph->states.keys->len + more;
  return key_table_mapped_bytes(&graph->states, states) + 5 * next_power_of_two((double)states) +
         4 * next_power_of_two((double)(graph->successors->len + more));
}

static gboolean afford(const Explorer *explorer, double states, double moves, GError **error) {
  if (!context_afford(explorer->game->context, peak_bytes(explorer, states, moves), WHAT, error)) {
    g_prefix_error(error, "at %.4g positions, ", states);
    return FALSE;
  }
  if (states > MAX_KEYS || moves > explorer->most_moves)
    return fail_with(error, PURSUIT_ERROR_LIMIT, WHAT " holds at most %u positions and %u moves",
                     MAX_KEYS, explorer->most_moves);
  return TRUE;
}

/* GLib aborts when memory runs out, so pay for the next interval before anything grows. */
static gboolean charge(Explorer *explorer, GError **error) {
  const StateGraph *graph = explorer->graph;
  explorer->until_charge = CHARGE_INTERVAL;
  double growth = mapped_bytes(graph, CHARGE_INTERVAL) - mapped_bytes(graph, 0);
  return context_check(explorer->game->context, error) &&
         afford(explorer, graph->states.keys->len + CHARGE_INTERVAL,
                graph->successors->len + CHARGE_INTERVAL, error) &&
         memory_probe(2 * growth, WHAT, error);
}

static gboolean spend(Explorer *explorer, GError **error) {
  return explorer->until_charge-- || charge(explorer, error);
}

static guint32 number_state(StateGraph *graph, const State *state) {
  guint64 key[MAX_KEY_WORDS];
  packing_pack(&graph->packing, state, key);
  return key_table_add(&graph->states, key);
}

static gboolean add_root(const State *state, gpointer data, GError **error) {
  Explorer *explorer = data;
  number_state(explorer->graph, state);
  return spend(explorer, error);
}

static gboolean add_move(const State *state, gpointer data, GError **error) {
  Explorer *explorer = data;
  guint32 number = number_state(explorer->graph, state);
  g_array_append_val(explorer->graph->successors, number);
  return spend(explorer, error);
}

static gboolean add_roots(Explorer *explorer, const State *root, GError **error) {
  PursuitGame *game = explorer->game;
  double least = root ? placement_least_completions(game, root) : placement_least_positions(game);
  if (!afford(explorer, least, 0, error)) return FALSE;
  return root ? placement_each_completion(game, root, add_root, explorer, error)
              : placement_each_position(game, add_root, explorer, error);
}

gboolean explore(StateGraph *graph, PursuitGame *game, const State *root, guint32 most_moves,
                 GError **error) {
  packing_init(&graph->packing, game, ~(FieldSet)0, game->rules->turn_count);
  key_table_init(&graph->states, graph->packing.words);
  graph->results = g_array_new(FALSE, FALSE, sizeof(gint8));
  graph->degrees = g_array_new(FALSE, FALSE, sizeof(guint32));
  graph->successors = g_array_new(FALSE, FALSE, sizeof(guint32));

  Explorer explorer = {graph, game, most_moves, 0};
  if (!add_roots(&explorer, root, error)) return FALSE;

  /* The table of states is also the queue. */
  g_autoptr(MoveFinder) finder = move_finder_new(game);
  State state = {{0}, 0};
  for (guint32 number = 0; number < graph->states.keys->len; number++) {
    packing_unpack(&graph->packing, key_table_key(&graph->states, number), &state);
    guint32 before = graph->successors->len;
    int result;
    if (!spend(&explorer, error) ||
        !move_finder_play(finder, &state, &result, add_move, &explorer, error))
      return FALSE;
    gint8 small_result = (gint8)result;
    guint32 degree = graph->successors->len - before;
    g_array_append_val(graph->results, small_result);
    g_array_append_val(graph->degrees, degree);
  }
  return TRUE;
}

void state_graph_clear(StateGraph *graph) {
  key_table_clear(&graph->states);
  g_clear_pointer(&graph->results, g_array_unref);
  g_clear_pointer(&graph->degrees, g_array_unref);
  g_clear_pointer(&graph->successors, g_array_unref);
}
