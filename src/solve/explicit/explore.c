#include "solve/explicit/explore.h"

#include "base/error.h"
#include "game/placement.h"
#include "solve/symmetry/canonical.h"
#include "solve/symmetry/representatives.h"

#define BATCH 1024       /* positions whose rows are filled together */
#define PENDING_KEYS 512 /* successors that are numbered together */
#define CHECK_INTERVAL 4096
#define MOVES_A_POSITION 16 /* that count as much effort as it does */
#define MOST_MOVES 4000000000u
#define LEAST_BYTES_A_POSITION 24

static gboolean check(StateGraph *graph, GError **error) {
  if (graph->states.count > graph->effort ||
      graph->successors.count / MOVES_A_POSITION > graph->effort)
    return tables_give_up(graph->tables, error);
  if (graph->successors.count > MOST_MOVES)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "%s holds at most %u moves", graph->memory.what,
                     MOST_MOVES);
  return tables_report(graph->tables, graph->states.count, 0, error);
}

/* What is stored for the state: itself, or its representative in `room`. NULL on failure. */
static const State *stored_form(const StateGraph *graph, const State *state, State *room,
                                GError **error) {
  if (!graph->group) return state;
  *room = *state;
  return canonical_state(graph->group, room, error) ? room : NULL;
}

static gboolean add_root(const State *state, gpointer data, GError **error) {
  StateGraph *graph = data;
  State room;
  const State *root = stored_form(graph, state, &room, error);
  return root && state_index_add(&graph->states, root, error) != NO_NUMBER &&
         (graph->states.count % CHECK_INTERVAL || check(graph, error));
}

gboolean state_graph_begin(StateGraph *graph, Tables *tables, const Problem *problem,
                           GError **error) {
  PursuitGame *game = tables->game;
  *graph = (StateGraph){.tables = tables,
                        .memory = region_for(game->context, "the explicit solver"),
                        .group = problem->group,
                        .effort = problem->effort,
                        .keeps_moves = TRUE,
                        .expander = expander_new(tables)};
  state_index_init(&graph->states, game, ~(FieldSet)0, tables->rules->turn_count,
                   graph->memory.what);

  const State *root = problem->root;
  double least = root ? placement_least_completions(game, root) : placement_least_positions(game);
  if (least > (double)graph->effort && graph->effort != ANY_EFFORT)
    return tables_give_up(tables, error);
  if (graph->group) least /= graph->group->root->order;
  if (!context_afford(game->context, least * LEAST_BYTES_A_POSITION, graph->memory.what, error))
    return FALSE;
  gboolean ok =
      root ? representatives_each_completion(graph->group, game, root, add_root, graph, error)
           : representatives_each_position(graph->group, game, tables->may_be_off, add_root, graph,
                                           error);
  graph->root_count = graph->states.count;
  return ok;
}

void state_graph_clear(StateGraph *graph) {
  state_index_clear(&graph->states);
  g_clear_pointer(&graph->expander, expander_free);
  region_clear(&graph->memory);
}

static gboolean number_pending(StateGraph *graph, GError **error) {
  gsize count = graph->pending.count / graph->states.format.words, before = graph->successors.count;
  graph->pending.count = 0;
  if (!list_reserve(&graph->successors, count + 1, &graph->memory, error) ||
      !state_index_add_keys(&graph->states, graph->pending.items, count,
                            graph->successors.items + before, error))
    return FALSE;
  if (graph->keeps_moves) graph->successors.count += count;
  return (before + count) / CHECK_INTERVAL == before / CHECK_INTERVAL || check(graph, error);
}

static gboolean add_move(const Successor *successor, gpointer data, GError **error) {
  StateGraph *graph = data;
  gsize words = graph->states.format.words;
  State room;
  const State *after = stored_form(graph, &successor->state, &room, error);
  if (!after || !list_reserve(&graph->pending, words, &graph->memory, error)) return FALSE;
  key_pack(&graph->states.format, after, graph->pending.items + graph->pending.count);
  graph->pending.count += words;
  graph->moves++;
  if (graph->tables->has_costs && graph->keeps_moves &&
      !list_append(&graph->costs, successor->cost, &graph->memory, error))
    return FALSE;
  return graph->pending.count < PENDING_KEYS * words || number_pending(graph, error);
}

/* Judges the positions, and has all threads fill the rows that the open ones need. */
static gboolean judge_batch(StateGraph *graph, guint32 begin, guint32 end, GError **error) {
  Tables *tables = graph->tables;
  gboolean fills_ahead = end - begin == BATCH;
  State state = {{0}, 0};
  for (guint32 number = begin; number < end; number++) {
    int result;
    state_index_get(&graph->states, number, &state);
    if (!expander_judge(graph->expander, &state, &result, error)) return FALSE;
    list_push(&graph->tallies, result == GAME_GOES_ON ? 0 : tally_ended(result));
    if (fills_ahead && result == GAME_GOES_ON && !expander_request(graph->expander, &state, error))
      return FALSE;
  }
  for (guint i = 0; fills_ahead && i < tables->step_count; i++)
    if (!step_fill(&tables->steps[i], &tables->workers, error)) return FALSE;
  return TRUE;
}

static gboolean expand_batch(StateGraph *graph, guint32 begin, guint32 end, GError **error) {
  State state = {{0}, 0};
  for (guint32 number = begin; number < end; number++) {
    if (graph->tallies.items[number]) continue;
    state_index_get(&graph->states, number, &state);
    graph->moves = 0;
    if (!expander_moves(graph->expander, &state, add_move, graph, error)) return FALSE;
    if (graph->moves >= TALLY_NUMBER)
      return fail_with(error, PURSUIT_ERROR_LIMIT, "a position has over %u moves", TALLY_NUMBER);
    const Ply *ply = &graph->tables->plies[state.turn];
    graph->tallies.items[number] =
        graph->moves ? tally_open(ply->player, graph->moves) : tally_ended(ply->if_stuck);
  }
  return number_pending(graph, error);
}

gboolean state_graph_expand(StateGraph *graph, GError **error) {
  guint32 level_end = graph->states.count;
  graph->levels++;
  for (guint32 begin = graph->tallies.count, end; begin < level_end; begin = end) {
    end = begin + MIN(BATCH, level_end - begin);
    if (!list_reserve(&graph->tallies, end - begin, &graph->memory, error) ||
        !judge_batch(graph, begin, end, error) || !expand_batch(graph, begin, end, error) ||
        (begin / BATCH != end / BATCH && !check(graph, error)))
      return FALSE;
  }
  return TRUE;
}
