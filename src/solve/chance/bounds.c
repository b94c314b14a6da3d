#include "solve/chance/bounds.h"

#include "game/placement.h"
#include "group/representatives.h"
#include "solve/chance/certain.h"

static gboolean is_settled(guint8 certainty) {
  return certainty != 0;
}

Bounds bounds_of_node(const ChanceStore *store, guint32 node, guint turn) {
  const Rules *rules = store->model.game->rules;
  guint8 certainty = store->certainty[node];
  Bounds bounds = {.winner = certain_winner(certainty), .can_end = (certainty & CERTAIN_END) != 0};
  for (guint player = 0; player < 2; player++)
    if (is_settled(certainty))
      bounds.guarantee[player] = wide(gain_for(rules, player, bounds.winner));
    else if (store->guarantees.wide[player])
      bounds.guarantee[player] = store->guarantees.wide[player][node];
    else
      bounds.guarantee[player] = wide(store->guarantees.plain[player][node]);
  if (!bounds.can_end || certainty & CERTAIN_OVER) return bounds;

  /* A round scores at its first ply, but each of its plies needs a part of the slack. */
  const Durations *durations = &store->durations[bounds.winner];
  Wide estimate = durations->wide ? durations->wide[node] : wide(durations->plain[node]);
  double rest_of_round = rules->score == SCORE_ROUNDS && turn > 0
                             ? (double)(rules->turn_count - turn) / rules->turn_count
                             : 0;
  Wide slack = wide_multiply(wide(durations->slack), wide_add(estimate, wide(rest_of_round)));
  bounds.least = wide_subtract(estimate, slack);
  bounds.most = wide_add(estimate, slack);
  return bounds;
}

static void estimate_chance(const ChanceStore *store, guint32 node, Odds *odds) {
  for (guint player = 0; player < 2; player++) {
    double *parts = odds->guarantee[player];
    const Wide *precise = store->guarantees.wide[player];
    parts[0] = precise ? wide_round(precise[node]) : store->guarantees.plain[player][node];
    if (precise) parts[1] = wide_difference(precise[node], wide(parts[0]));
  }
  odds->chance = odds_uncertain(result_for(0, store->model.game->rules->endless) +
                                (odds->guarantee[0][0] - odds->guarantee[1][0]) / 2);
}

Odds odds_of_node(const ChanceStore *store, guint32 node, guint turn) {
  const Rules *rules = store->model.game->rules;
  guint8 certainty = store->certainty[node];
  Odds odds = {.winner = certain_winner(certainty), .expected = INFINITY};
  if (!is_settled(certainty)) {
    estimate_chance(store, node, &odds);
    return odds;
  }
  odds.chance = result_for(0, odds.winner);
  odds.guarantee[0][0] = gain_for(rules, 0, odds.winner);
  odds.guarantee[1][0] = -odds.guarantee[0][0];
  if (!(certainty & CERTAIN_END)) return odds;
  const Durations *durations = &store->durations[odds.winner];
  odds.expected = certainty & CERTAIN_OVER ? 0
                                           : (durations->wide ? wide_round(durations->wide[node])
                                                              : durations->plain[node]) +
                                                 (rules->score == SCORE_ROUNDS && turn > 0);
  return odds;
}

/* One placement, by a player or by chance. */
typedef struct {
  const ChanceStore *store;
  guint piece;
  gint64 played;
  double weight; /* of the ways seen so far */
  Odds odds;     /* the best of them, or the sum of their weighted values */
  State placed;
} Placer;

static gboolean evaluate(const ChanceStore *store, const State *state, gint64 played, Odds *odds,
                         State *placed, GError **error);

static gboolean choose(const State *state, gpointer data, GError **error) {
  Placer *placer = data;
  guint player = placer->store->model.game->rules->fields[placer->piece].about.player;
  Odds odds;
  if (!evaluate(placer->store, state, placer->played, &odds, NULL, error)) return FALSE;
  if (placer->weight++ == 0 || odds_are_better(player, &odds, &placer->odds, TRUE)) {
    placer->odds = odds;
    placer->placed = *state;
  }
  return TRUE;
}

static gboolean scatter(const State *state, gpointer data, GError **error) {
  Placer *placer = data;
  double weight = placement_orders(&placer->store->model.game->rules->fields[placer->piece], state);
  Odds odds;
  if (!evaluate(placer->store, state, placer->played, &odds, NULL, error)) return FALSE;
  if (placer->weight == 0) placer->odds.winner = odds.winner;
  if (placer->odds.winner != odds.winner) placer->odds.winner = PURSUIT_DRAW;
  placer->odds.chance += weight * odds.chance;
  placer->odds.expected += weight * odds.expected;
  placer->weight += weight;
  return TRUE;
}

static Odds average(const Placer *placer) {
  guint winner = placer->odds.winner;
  if (winner == PURSUIT_DRAW)
    return (Odds){winner, odds_uncertain(placer->odds.chance / placer->weight),
                  .expected = INFINITY};
  return (Odds){winner, result_for(0, winner), .expected = placer->odds.expected / placer->weight};
}

/* If a player places next, sets `placed`, unless it is NULL, to the best placement. */
static gboolean evaluate(const ChanceStore *store, const State *state, gint64 played, Odds *odds,
                         State *placed, GError **error) {
  const PursuitGame *game = store->model.game;
  int piece = placement_next(game->rules, state);
  if (piece == ALL_PLACED) {
    ArenaNode node;
    if (!arena_find(&store->base.arena, state, played, &node)) return FALSE;
    *odds = odds_of_node(store, model_node(&store->model, node), state->turn);
    return TRUE;
  }
  Placer placer = {.store = store, .piece = piece, .played = played};
  gboolean is_random = game->rules->fields[piece].scattered;
  if (!context_check(game->context, error) ||
      !representatives_each_choice(is_random ? NULL : store->base.store.group, game, state,
                                   is_random ? scatter : choose, &placer, error))
    return FALSE;
  *odds = is_random ? average(&placer) : placer.odds;
  if (placed && !is_random) *placed = placer.placed;
  return TRUE;
}

gboolean bounds_evaluate(const Store *store, const PursuitGame *game G_GNUC_UNUSED,
                         const State *state, gint64 played, Start *best, GError **error) {
  best->placed = *state;
  if (!evaluate((const ChanceStore *)store, state, played, &best->odds, &best->placed, error))
    return FALSE;
  best->verdict = (Verdict){.winner = best->odds.winner, .plies = NEVER};
  return TRUE;
}
