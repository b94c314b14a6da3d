#include "solve/store.h"

#include "game/placement.h"
#include "group/representatives.h"

void store_free(Store *store) {
  g_clear_pointer(&store->group, group_unref);
  if (store->kind->clear) store->kind->clear(store);
  region_clear(&store->memory);
  g_free(store);
}

void store_count(const Store *store, const Rules *rules, guint64 counts[3]) {
  counts[0] = store->reached[0];
  counts[1] = store->reached[1];
  counts[PURSUIT_DRAW] = 0;
  if (rules->has_chance)
    counts[PURSUIT_DRAW] = store->positions - counts[0] - counts[1];
  else if (goal_exists(rules, GOAL_ESCAPE))
    counts[PURSUIT_DRAW] = store->reached[GOAL_ESCAPE] - counts[goal_player(rules, GOAL_ESCAPE)];
  counts[rules->endless] += store->positions - counts[0] - counts[1] - counts[PURSUIT_DRAW];
}

typedef struct {
  const Store *store;
  const PursuitGame *game;
  guint player;
  gboolean found;
  Start *best;
} PlacementChooser;

static gboolean consider(const State *state, gpointer data, GError **error) {
  PlacementChooser *chooser = data;
  Start reply;
  if (!store_evaluate(chooser->store, chooser->game, state, 0, &reply, error)) return FALSE;
  if (!chooser->found || verdict_is_better(chooser->game->rules, chooser->player, reply.verdict,
                                           chooser->best->verdict))
    *chooser->best = (Start){.verdict = reply.verdict, .placed = *state};
  chooser->found = TRUE;
  return TRUE;
}

gboolean store_evaluate(const Store *store, const PursuitGame *game, const State *state,
                        gint64 played, Start *best, GError **error) {
  if (store->kind->evaluate) return store->kind->evaluate(store, game, state, played, best, error);
  int piece = placement_next(game->rules, state);
  if (piece != ALL_PLACED) {
    PlacementChooser chooser = {store, game, game->rules->fields[piece].about.player, FALSE, best};
    return context_check(game->context, error) &&
           representatives_each_choice(store->group, game, state, consider, &chooser, error);
  }
  Depths depths;
  if (!store->has_depths ||
      !store->kind->lookup(store, state, game->rules->limit - played, &depths))
    return FALSE;
  best->verdict = verdict_of(game->rules, depths, played);
  best->placed = *state;
  return TRUE;
}
