#include "solve/hidden/hidden.h"

#include "base/error.h"
#include "game/belief.h"
#include "game/placement.h"
#include "solve/hidden/backward.h"
#include "solve/hidden/forward.h"
#include "solve/hidden/verify.h"
#include "solve/symmetry.h"

#define LARGEST_ORDER 1024 /* each fact is kept for its whole orbit */

typedef struct {
  Store store;
  PursuitGame *game;
  gboolean may_be_off;   /* the hidden piece has been found to leave the board */
  gboolean only_forward; /* the game does not suit backward.c */
  char *obstacle;        /* why no group is used, once one has been sought */
  ViewGraph *view_graph; /* this and the methods are NULL until they are needed */
  Backward *backward;
  Forward *forward[GOAL_COUNT];
} HiddenStore;

static void drop_work(HiddenStore *hidden) {
  g_clear_pointer(&hidden->backward, backward_free);
  for (guint goal = 0; goal < GOAL_COUNT; goal++)
    g_clear_pointer(&hidden->forward[goal], forward_free);
  if (hidden->view_graph) view_graph_clear(hidden->view_graph);
  g_clear_pointer(&hidden->view_graph, g_free);
}

static gboolean seek_group(gpointer data, GError **error) {
  HiddenStore *hidden = data;
  PursuitGame *game = hidden->game;
  gboolean is_asked = game->context->symmetry == PURSUIT_SYMMETRY_ON;
  if (hidden->store.group || hidden->obstacle || game->context->symmetry == PURSUIT_SYMMETRY_OFF)
    return TRUE;
  g_autoptr(SymmetryGroup) group = symmetry_search_apart(game, NULL, &hidden->obstacle, error);
  if (!group) return hidden->obstacle != NULL;
  if (!is_asked && group->root->order > LARGEST_ORDER)
    hidden->obstacle = g_strdup("the group is too large");
  else
    hidden->store.group = group_ref(group);
  if (hidden->view_graph) hidden->view_graph->group = hidden->store.group;
  return TRUE;
}

static gboolean try_backward(HiddenStore *hidden, guint32 view, GError **error) {
  if (hidden->only_forward || hidden->backward) return TRUE;
  GError *failure = NULL;
  hidden->backward = backward_new(hidden->view_graph, view, &failure);
  hidden->only_forward = !hidden->backward && !failure;
  if (failure) g_propagate_error(error, failure);
  return !failure;
}

static gboolean search(HiddenStore *hidden, const DepthQuery *query, gint64 *depth,
                       GError **error) {
  const Rules *rules = hidden->game->rules;
  if (hidden->backward &&
      !backward_covers(hidden->backward,
                       state_index_find(&hidden->view_graph->index, &query->state)))
    drop_work(hidden);
  if (!hidden->view_graph && !view_graph_init(hidden->view_graph = g_new0(ViewGraph, 1),
                                              hidden->game, hidden->may_be_off, error))
    return FALSE;
  hidden->view_graph->group = hidden->store.group;
  hidden->view_graph->seek_group = seek_group;
  hidden->view_graph->owner = hidden;
  guint32 view = view_graph_add(hidden->view_graph, &query->state, error);
  if (view == NO_NUMBER || !try_backward(hidden, view, error)) return FALSE;

  guint goal = query->goal;
  if (hidden->backward && goal == rules_seeker(rules))
    return backward_depth(hidden->backward, view, query->set, query->most, depth, error);
  gboolean is_possible = !hidden->backward;
  for (guint winner = 0; !is_possible && winner <= PURSUIT_DRAW; winner++)
    is_possible = goal_includes(rules, goal, winner) && backward_may_end(hidden->backward, winner);
  *depth = NEVER;
  if (!is_possible) return TRUE;
  if (!hidden->forward[goal]) hidden->forward[goal] = forward_new(hidden->view_graph, goal);
  return forward_depth(hidden->forward[goal], view, query->set, query->most, depth, error);
}

/* A failure may leave the work half done, so it is dropped, and the next question starts afresh. */
static gboolean answer(gpointer data, const DepthQuery *query, gint64 *depth, GError **error) {
  HiddenStore *hidden = data;
  if (!hidden->may_be_off && has_bit(query->set, hidden->game->graph->n)) {
    drop_work(hidden);
    hidden->may_be_off = TRUE;
  }
  g_autoptr(GError) failure = NULL;
  if (search(hidden, query, depth, &failure)) {
    workers_drop_copies(&hidden->view_graph->tables.workers);
    return game_check_answers(hidden->game, error);
  }
  gboolean is_stale =
      hidden->view_graph->tables.step_count &&
      game_should_retry(hidden->game, hidden->view_graph->tables.steps->findings, NULL);
  gboolean needs_room = !hidden->may_be_off &&
                        hidden->view_graph->tables.may_be_off & hidden->game->rules->hidden &&
                        hidden->view_graph->places.count == hidden->game->graph->n;
  drop_work(hidden);
  hidden->may_be_off |= needs_room;
  if (needs_room || is_stale) return answer(hidden, query, depth, error);
  g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

static gboolean find_value(HiddenStore *hidden, const State *state, gint64 played, Value *value,
                           GError **error) {
  const Rules *rules = hidden->game->rules;
  g_autofree Word *set = query_set_new(hidden->game, state);
  DepthQuery query = {*state, set, rules_seeker(rules), MIN(rules->limit, NEVER - 1) - played};
  Depths depths = NO_DEPTHS;
  /* The players cannot both force a win, and a draw matters only if neither can. */
  const guint goals[GOAL_COUNT] = {rules_seeker(rules), 1 - rules_seeker(rules), GOAL_ESCAPE};
  for (guint i = 0; i < GOAL_COUNT && goal_exists(rules, goals[i]); i++) {
    query.goal = goals[i];
    if (!answer(hidden, &query, &depths.of[goals[i]], error)) return FALSE;
    if (depths.of[goals[i]] != NEVER) break;
  }
  value_set_from_depths(value, rules, &depths, played);
  return TRUE;
}

static gboolean probe(Store *store, const PursuitGame *game, const State *state, gint64 played,
                      Value *value, GError **error) {
  *value = store->start;
  return (played == 0 && state_compare(game->rules, state, &game->rules->start) == 0) ||
         find_value((HiddenStore *)store, state, played, value, error);
}

static gboolean verify(Store *store, PursuitGame *game, GError **error) {
  return verify_beliefs(game, store, answer, store, error);
}

static void clear_store(Store *store) {
  drop_work((HiddenStore *)store);
  g_free(((HiddenStore *)store)->obstacle);
}

typedef struct {
  HiddenStore *hidden;
  guint player;
  gint64 played;
  gboolean found, is_best;
  Value best;
} PlacementRanking;

/* Stops the walk once no later placement can be better. */
static gboolean consider_placement(const State *state, gpointer data, GError **error) {
  PlacementRanking *ranking = data;
  const PursuitGame *game = ranking->hidden->game;
  const Rules *rules = game->rules;
  Store *store = &ranking->hidden->store;
  Value value;
  if (!find_value(ranking->hidden, state, ranking->played, &value, error)) return FALSE;
  if (!ranking->found || value_is_better(rules, ranking->player, &value, &ranking->best) ||
      (!value_is_better(rules, ranking->player, &ranking->best, &value) &&
       belief_compare(game, state, &store->placed) < 0)) {
    ranking->best = value;
    store->placed = *state;
  }
  ranking->found = TRUE;
  /* Until the hidden piece is placed, the placements come in label order. */
  ranking->is_best = state->slots[rules_hidden_piece(rules)->slot] == PURSUIT_NO_VERTEX &&
                     !goal_exists(rules, GOAL_ESCAPE) &&
                     !value_is_better(rules, ranking->player, &store->start, &value);
  return !ranking->is_best;
}

static gboolean find_start(HiddenStore *hidden, GError **error) {
  PursuitGame *game = hidden->game;
  const State *start = &game->rules->start;
  Store *store = &hidden->store;
  store->placed = *start;
  if (!find_value(hidden, start, 0, &store->start, error)) return FALSE;
  if (placement_next(game->rules, start) == ALL_PLACED) return TRUE;
  PlacementRanking ranking = {.hidden = hidden,
                              .player = belief_player(game, start),
                              .played = value_horizon(game->rules, store->start, 0)};
  return belief_each_move(game, start, consider_placement, &ranking, error) || ranking.is_best;
}

Store *hidden_solve(PursuitGame *game, GError **error) {
  static const StoreKind kind = {.probe = probe, .verify = verify, .clear = clear_store};
  HiddenStore *hidden = g_new(HiddenStore, 1);
  *hidden = (HiddenStore){
      .store = {.kind = &kind, .has_values = TRUE, .probes_placements = TRUE, .has_start = TRUE},
      .game = game,
      .only_forward = game->context->solver == PURSUIT_SOLVER_SEARCH};
  if ((game->context->symmetry != PURSUIT_SYMMETRY_ON || seek_group(hidden, error)) &&
      find_start(hidden, error))
    return &hidden->store;
  store_free(&hidden->store);
  return NULL;
}

const char *hidden_obstacle(const Store *store) {
  return ((const HiddenStore *)store)->obstacle;
}
