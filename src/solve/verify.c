/* A depth is right if it is 0 exactly at the goal's endings, and elsewhere is 1 + the least depth
 * of a successor when the goal's player moves, or 1 + the greatest when the other does. Only the
 * true depths satisfy this: unlike a bare winner, a depth cannot lean on itself around a cycle. */
#include "solve/verify.h"

#include "base/error.h"
#include "game/moves.h"

#define CHECK_INTERVAL 4096

typedef struct {
  const Store *store;
  PursuitGame *game;
  MoveFinder *finder;
  Depths least, greatest; /* over the successors of the position in hand */
  guint64 positions, reached[GOAL_COUNT];
} Verifier;

static gboolean reject(PursuitGame *game, const State *state, const char *fault, GError **error) {
  PursuitPosition position = {.game = game, .state = *state};
  g_autoptr(GString) where = g_string_new(NULL);
  for (guint f = 0; f < game->rules->field_count; f++) {
    g_autofree char *text = pursuit_position_text(&position, f);
    g_string_append_printf(where, "%s=%s ", game->rules->fields[f].about.name, text);
  }
  return fail_with(error, PURSUIT_ERROR_CHECK, "verification failed at %sturn=%u: %s", where->str,
                   state->turn + 1, fault);
}

static gboolean note_successor(const State *state, gpointer data, GError **error) {
  Verifier *verifier = data;
  Depths depths;
  if (!verifier->store->kind->lookup(verifier->store, state, &depths))
    return reject(verifier->game, state, "it can be reached, but was not solved", error);
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    verifier->least.of[goal] = MIN(verifier->least.of[goal], depths.of[goal]);
    verifier->greatest.of[goal] = MAX(verifier->greatest.of[goal], depths.of[goal]);
  }
  return TRUE;
}

static gint64 required_depth(const Verifier *verifier, const State *state, int result, guint goal) {
  const Rules *rules = verifier->game->rules;
  if (!goal_exists(rules, goal)) return NEVER;
  if (result != GAME_GOES_ON) return goal_includes(rules, goal, result) ? 0 : NEVER;
  gboolean chooses = rules->turns[state->turn].player == goal_player(rules, goal);
  gint64 after = chooses ? verifier->least.of[goal] : verifier->greatest.of[goal];
  return after < rules->limit ? after + 1 : NEVER;
}

static char *depth_in_words(gint64 depth) {
  return depth == NEVER ? g_strdup("never")
                        : g_strdup_printf("in %" G_GINT64_FORMAT " plies", depth);
}

static gboolean reject_depth(PursuitGame *game, const State *state, guint goal, gint64 stored,
                             gint64 required, GError **error) {
  g_autofree char *says = depth_in_words(stored), *should = depth_in_words(required);
  g_autofree char *fault = g_strdup_printf(
      "the solution has %s force a %s %s, but by the rules and the next positions it is %s",
      game->rules->players[goal_player(game->rules, goal)], goal == GOAL_ESCAPE ? "draw" : "win",
      says, should);
  return reject(game, state, fault, error);
}

static gboolean verify_position(const State *state, gpointer data, GError **error) {
  Verifier *verifier = data;
  if (verifier->positions++ % CHECK_INTERVAL == 0 && !context_check(verifier->game->context, error))
    return FALSE;
  Depths stored;
  if (!verifier->store->kind->lookup(verifier->store, state, &stored))
    return reject(verifier->game, state, "it is listed as solved, but has no value", error);

  int result;
  verifier->least = NO_DEPTHS;
  verifier->greatest = (Depths){0};
  if (!move_finder_play(verifier->finder, state, &result, note_successor, verifier, error))
    return FALSE;
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    gint64 required = required_depth(verifier, state, result, goal);
    if (stored.of[goal] != required)
      return reject_depth(verifier->game, state, goal, stored.of[goal], required, error);
    verifier->reached[goal] += required != NEVER;
  }
  return TRUE;
}

static gboolean verify_start(const Store *store, PursuitGame *game, const Start *claimed,
                             GError **error) {
  const State *state = &game->rules->start;
  g_autoptr(GError) failure = NULL;
  Start start;
  if (!store_evaluate(store, game, state, 0, &start, &failure)) {
    if (!failure) return reject(game, state, "the start was not solved", error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
  }
  if (start.verdict.winner != claimed->verdict.winner ||
      start.verdict.plies != claimed->verdict.plies)
    return reject(game, state, "the start's value does not follow from the positions", error);
  if (state_compare(game->rules, &start.placed, &claimed->placed) != 0)
    return reject(game, &claimed->placed, "this is not the best placement", error);
  return TRUE;
}

gboolean verify_store(const Store *store, PursuitGame *game, const Start *start, GError **error) {
  g_autoptr(MoveFinder) finder = move_finder_new(game);
  Verifier verifier = {.store = store, .game = game, .finder = finder};
  if (!store->kind->each_solved(store, verify_position, &verifier, error)) return FALSE;
  if (store->is_complete && (verifier.positions != store->positions ||
                             memcmp(verifier.reached, store->reached, sizeof store->reached) != 0))
    return fail_with(error, PURSUIT_ERROR_CHECK,
                     "verification failed: the counts differ from the positions");
  return verify_start(store, game, start, error);
}
