/* Turns the questions of the queries into inquiries. A function here that returns FALSE has halted
 * the work. */
#include "solve/search/store.h"

#include "base/error.h"
#include "group/representatives.h"

static gint64 plies_left(const SearchStore *self, gint64 played) {
  return MIN(self->game.graph.tables.rules->limit, NEVER - 1) - played;
}

static Inquiry inquire(SearchStore *self, guint32 node, guint goal, gint64 played) {
  VisibleGame *game = &self->game;
  Inquiry inquiry =
      inquiry_new(&game->first[goal].search, (Spot){node, NULL},
                  game->graph.tables.has_costs ? ANY_BUDGET : plies_left(self, played));
  if (!has_field(game->possible_goals, goal)) inquiry.low = NEVER;
  return inquiry;
}

static gboolean find_plies_at_cost(SearchStore *self, guint32 node, guint goal) {
  if (visible_game_bounds(&self->game, node, goal).high.cost == ANY_BUDGET)
    return fail_with(&self->game.graph.work.error, PURSUIT_ERROR_LIMIT,
                     "the cost of a win overflows 64 bits");
  Inquiry inquiry = inquiry_new(&self->game.tight[goal].search, (Spot){node, NULL}, ANY_BUDGET);
  inquiry.may_be_trapped = FALSE;
  return inquiries_answer(&inquiry, 1, self->work_limit);
}

/* The value comes from the bounds alone, since those are what the verifier checks. */
static gboolean read_value(SearchStore *self, guint32 node, gint64 played, Value *value) {
  const Rules *rules = self->game.graph.tables.rules;
  Depths depths = NO_DEPTHS;
  guint open = 0;
  for (guint goal = 0; goal < GOAL_COUNT && goal_exists(rules, goal); goal++) {
    DepthBounds bounds = visible_game_bounds(&self->game, node, goal);
    if (bounds.low.plies > plies_left(self, played)) continue;
    if (depth_is_less(bounds.low, bounds.high)) {
      open |= bit_of(goal);
      continue;
    }
    depths.of[goal] = bounds.high.plies;
    depths.cost[goal] = (gint64)bounds.high.cost;
  }
  value_set_from_depths(value, rules, &depths, played);
  return !open || value_is_forced_win(*value) ||
         fail_with(&self->game.graph.work.error, PURSUIT_ERROR_CHECK,
                   "verification failed: the search left a value open");
}

static gboolean find_value(SearchStore *self, const State *state, gint64 played, Value *value,
                           State *placed);

/* Whether the goal's depth is at most `depth`, whose plies may be -1. */
static gboolean is_within(SearchStore *self, guint32 node, guint goal, Depth depth, gboolean *is) {
  VisibleGame *game = &self->game;
  Search *first = &game->first[goal].search, *by_plies = first;
  Spot spot = {node, NULL};
  gint64 cost = (gint64)depth.cost;
  game->graph.work.until = self->work_limit;
  gboolean is_cheaper = FALSE, is_dearer = !has_field(game->possible_goals, goal);
  if (game->graph.tables.has_costs && !is_dearer) {
    is_dearer = search_within(first, spot, cost) > cost;
    is_cheaper = !is_dearer && cost > 0 && search_within(first, spot, cost - 1) < cost;
    by_plies = &game->tight[goal].search;
  }
  *is = is_cheaper || (!is_dearer && depth.plies >= 0 &&
                       search_within(by_plies, spot, depth.plies) <= depth.plies);
  return !work_is_halted(&game->graph.work);
}

/* Whether the position's value is as good for the player as `best`, which no move of theirs beats
 * and which is no forced draw. That is much less to ask than the value. */
static gboolean matches(SearchStore *self, const State *state, gint64 played, guint player,
                        const Value *best, gboolean *is_match) {
  const Rules *rules = self->game.graph.tables.rules;
  guint32 node = game_graph_add(&self->game.graph, state, played);
  if (node == NO_NUMBER) return FALSE;
  if (value_is_forced_win(*best)) {
    gboolean wins = best->winner == player;
    if (!is_within(self, node, best->winner, (Depth){best->plies - !wins, best->cost}, is_match))
      return FALSE;
    *is_match = *is_match == wins;
    return TRUE;
  }
  guint goal =
      player == rules->endless && goal_exists(rules, GOAL_ESCAPE) ? GOAL_ESCAPE : 1 - player;
  Inquiry inquiry = inquire(self, node, goal, played);
  inquiry.enough = inquiry.most;
  if (!inquiries_answer(&inquiry, 1, self->work_limit)) return FALSE;
  *is_match = inquiry_is_lost(&inquiry);
  return TRUE;
}

static gboolean is_forced_draw(const Value *value) {
  return value->winner == PURSUIT_DRAW && value->plies != NEVER;
}

typedef struct {
  SearchStore *self;
  gint64 played;
  guint player;
  Value *value;
  State *placed;
  gboolean is_found;
} Placer;

/* Stops at the first placement that has the value. */
static gboolean match_placement(const State *state, gpointer data, GError **error G_GNUC_UNUSED) {
  Placer *placer = data;
  *placer->placed = *state;
  gboolean is_match;
  return matches(placer->self, state, placer->played, placer->player, placer->value, &is_match) &&
         !(placer->is_found = is_match);
}

static gboolean rank_placement(const State *state, gpointer data, GError **error G_GNUC_UNUSED) {
  Placer *placer = data;
  Value value;
  if (!find_value(placer->self, state, placer->played, &value, NULL)) return FALSE;
  if (placer->is_found && !value_is_better(placer->self->game.graph.tables.rules, placer->player,
                                           &value, placer->value))
    return TRUE;
  *placer->value = value;
  *placer->placed = *state;
  return placer->is_found = TRUE;
}

/* A player who cannot stop a draw places so as to delay it, and not the wins that the escape's
 * depth also counts. So a forced draw needs the value of every placement. */
static gboolean find_placement(SearchStore *self, const State *state, gint64 played, Value *value,
                               State *placed) {
  GameGraph *graph = &self->game.graph;
  const Rules *rules = graph->tables.rules;
  gboolean ranks = is_forced_draw(value);
  Placer placer = {self,  played, rules->fields[placement_next(rules, state)].about.player,
                   value, placed, FALSE};
  gboolean is_whole = representatives_each_choice(graph->group, graph->tables.game, state,
                                                  ranks ? rank_placement : match_placement, &placer,
                                                  &graph->work.error);
  if (ranks || !is_whole) return ranks ? is_whole : placer.is_found;
  return fail_with(&graph->work.error, PURSUIT_ERROR_CHECK,
                   "verification failed: no placement has the value that the search found");
}

/* Unless `placed` is NULL, it also finds the best placement. */
static gboolean find_value(SearchStore *self, const State *state, gint64 played, Value *value,
                           State *placed) {
  GameGraph *graph = &self->game.graph;
  const Rules *rules = graph->tables.rules;
  guint32 node = game_graph_add(graph, state, played);
  if (node == NO_NUMBER) return FALSE;
  Inquiry goals[GOAL_COUNT];
  for (guint goal = 0; goal < GOAL_COUNT; goal++) goals[goal] = inquire(self, node, goal, played);
  if (!inquiries_answer(goals, 2, self->work_limit)) return FALSE;
  guint won = inquiry_is_won(&goals[0]) ? 0 : inquiry_is_won(&goals[1]) ? 1 : GOAL_ESCAPE;
  if ((won == GOAL_ESCAPE && goal_exists(rules, won) &&
       !inquiries_answer(&goals[won], 1, self->work_limit)) ||
      (graph->tables.has_costs && inquiry_is_won(&goals[won]) &&
       !find_plies_at_cost(self, node, won)) ||
      !read_value(self, node, played, value))
    return FALSE;
  return placement_next(rules, state) == ALL_PLACED || !(placed || is_forced_draw(value)) ||
         find_placement(self, state, played, value, placed ? placed : &(State){{0}, 0});
}

/* Ends a query. Once the store has been verified, so is all that it learns. A rival that is out of
 * work or memory fails without an error, so that tables take over. Out of memory, it gets no more
 * work. */
static gboolean conclude(SearchStore *self, gboolean is_answered, GError **error) {
  VisibleGame *game = &self->game;
  PursuitGame *played = game->graph.tables.game;
  GError **failure = &game->graph.work.error;
  while (is_answered && game->changed.count)
    if ((is_answered = visible_game_verify(game, game->changed.items[game->changed.count - 1])))
      game->changed.count--;
  workers_drop_copies(&game->graph.tables.workers);
  if (is_answered) return game_check_answers(played, error);
  if (*failure && (*failure)->code == PURSUIT_ERROR_LIMIT && self->work_limit != ANY_WORK &&
      context_check(played->context, NULL)) {
    g_clear_error(failure);
    self->work_limit = 0;
  }
  if (*failure) g_propagate_error(error, g_steal_pointer(failure));
  return FALSE;
}

static gboolean answer(SearchStore *self, const State *state, gint64 played, Value *value,
                       State *placed, GError **error) {
  gboolean is_answered;
  do is_answered = find_value(self, state, played, value, placed);
  while (!is_answered && game_graph_recover(&self->game.graph));
  return conclude(self, is_answered, error);
}

static gboolean probe(Store *store, const PursuitGame *game G_GNUC_UNUSED, const State *state,
                      gint64 played, Value *value, GError **error) {
  return answer((SearchStore *)store, state, played, value, NULL, error);
}

static gboolean match(Store *store, const State *state, gint64 played, guint player,
                      const Value *best, gboolean *is_match, GError **error) {
  SearchStore *self = (SearchStore *)store;
  if (is_forced_draw(best)) return FALSE;
  gboolean is_answered;
  do is_answered = matches(self, state, played, player, best, is_match);
  while (!is_answered && game_graph_recover(&self->game.graph));
  return conclude(self, is_answered, error);
}

static gboolean verify(Store *store, PursuitGame *game G_GNUC_UNUSED, GError **error) {
  VisibleGame *visible = &((SearchStore *)store)->game;
  for (guint32 node = 0; node < visible->graph.nodes.count; node++)
    if (!visible_game_verify(visible, node)) {
      g_propagate_error(error, g_steal_pointer(&visible->graph.work.error));
      return FALSE;
    }
  return visible->notes_changes = TRUE;
}

static void clear(Store *store) {
  game_graph_clear(&((SearchStore *)store)->game.graph);
}

SearchStore *search_store_new(PursuitGame *game, SymmetryGroup *group, GError **error) {
  static const StoreKind kind = {.probe = probe, .match = match, .verify = verify, .clear = clear};
  SearchStore *self = g_new0(SearchStore, 1);
  g_autoptr(Store) store = &self->store;
  *store = (Store){.kind = &kind,
                   .group = group_ref(group),
                   .has_values = TRUE,
                   .probes_placements = TRUE,
                   .placed = game->rules->start};
  self->work_limit = ANY_WORK;
  if (!game_graph_init(&self->game.graph, game, group, error)) return NULL;
  visible_game_begin(&self->game);
  return (SearchStore *)g_steal_pointer(&store);
}

gboolean search_store_solve(SearchStore *self, GError **error) {
  Store *store = &self->store;
  return store->has_start = answer(self, &self->game.graph.tables.rules->start, 0, &store->start,
                                   &store->placed, error);
}

guint search_store_lost_goals(SearchStore *self) {
  GameGraph *graph = &self->game.graph;
  guint32 start = game_graph_find(graph, &graph->tables.rules->start, 0);
  guint lost = 0;
  for (guint goal = 0; start != NO_NUMBER && goal < GOAL_COUNT; goal++)
    lost |= (guint)(visible_game_bounds(&self->game, start, goal).low.plies == NEVER) << goal;
  return lost;
}
