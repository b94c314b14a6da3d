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

/* The placement of one piece, by a player or by chance. */
typedef struct {
  Store *store;
  const PursuitGame *game;
  const Field *piece;
  gint64 played;
  ValueAverage average;
  gboolean has_best;
  Value best;
  State *placed;
} Placer;

static gboolean consider(const State *state, gpointer data, GError **error) {
  Placer *placer = data;
  Value value;
  State placed;
  if (!store_evaluate(placer->store, placer->game, state, placer->played, &value, &placed, error))
    return FALSE;
  if (placer->piece->scattered) {
    value_average_add(&placer->average, &value, placement_orders(placer->piece, state));
    return TRUE;
  }
  if (placer->game->rules->has_chance) value_before_move(&value, 0, 0);
  if (!placer->has_best ||
      value_is_better(placer->game->rules, placer->piece->about.player, &value, &placer->best)) {
    placer->has_best = TRUE;
    placer->best = value;
    *placer->placed = *state;
  }
  return TRUE;
}

gboolean store_evaluate(Store *store, const PursuitGame *game, const State *state, gint64 played,
                        Value *value, State *placed, GError **error) {
  int piece = placement_next(game->rules, state);
  *placed = *state;
  if (piece == ALL_PLACED || store->probes_placements)
    return store->has_values && store->kind->probe(store, game, state, played, value, error);
  Placer placer = {store, game, &game->rules->fields[piece], played, .placed = placed};
  /* A player need try only one placement of each orbit, but chance counts them all. */
  SymmetryGroup *group = placer.piece->scattered ? NULL : store->group;
  if (!context_check(game->context, error) ||
      !representatives_each_choice(group, game, state, consider, &placer, error))
    return FALSE;
  *value = placer.piece->scattered ? value_average_get(&placer.average) : placer.best;
  return TRUE;
}

gboolean store_probe_depths(Store *store, const PursuitGame *game, const State *state,
                            gint64 played, Value *value, GError **error G_GNUC_UNUSED) {
  Depths depths;
  if (!store->kind->lookup(store, state, game->rules->limit - played, &depths)) return FALSE;
  value_set_from_depths(value, game->rules, &depths, played);
  return TRUE;
}
