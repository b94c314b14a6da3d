/* A depth is right if it is 0 exactly at the goal's endings, and elsewhere is 1 + the least depth
 * of a successor when the goal's player moves, or 1 + the greatest when the other does. Only the
 * true depths satisfy this. Checking winners alone would not be enough, because wrong winners
 * around a cycle can justify each other. Where moves have costs, a depth is a pair of a cost and
 * plies, and the cost counts first. */
#include "solve/verify.h"

#include "base/bits.h"
#include "base/error.h"
#include "game/moves.h"
#include "group/check.h"
#include "tables/workers.h"

#define BLOCK 4096               /* positions that a thread takes at a time */
#define BLOCKS_BEFORE_THREADS 16 /* so that a small game needs no copy of its rules */

/* Every thread walks over all positions, which costs little, and checks the blocks that it takes.
 */
typedef struct {
  const Store *store;
  Workers workers;
  guint64 next_block, end_block;
  gboolean has_more; /* the store goes on past `end_block` */
  guint64 positions, reached[GOAL_COUNT];
} Verification;

typedef struct {
  Verification *shared;
  const Store *store;
  PursuitGame *game;
  MoveFinder *finder;
  gint64 left;                                   /* plies of the limit */
  Depth least[GOAL_COUNT], greatest[GOAL_COUNT]; /* over the successors of the position in hand */
  guint64 block, visited, positions, reached[GOAL_COUNT];
} Verifier;

gboolean verify_reject(PursuitGame *game, const State *state, const char *fault, GError **error) {
  PursuitPosition position = {.game = game, .state = *state};
  g_autoptr(GString) where = g_string_new(NULL);
  for (guint f = 0; f < game->rules->field_count; f++) {
    g_autofree char *text = pursuit_position_text(&position, f);
    g_string_append_printf(where, "%s=%s ", game->rules->fields[f].about.name, text);
  }
  return fail_with(error, PURSUIT_ERROR_CHECK, "verification failed at %sturn=%u: %s", where->str,
                   state->turn + 1, fault);
}

static Depth depth_for(const Depths *depths, guint goal) {
  return depths->of[goal] == NEVER ? NO_DEPTH : (Depth){depths->of[goal], depths->cost[goal]};
}

static gboolean note_successor(const State *state, gpointer data, GError **error) {
  Verifier *verifier = data;
  Depths depths;
  if (!verifier->store->kind->lookup(verifier->store, state, verifier->left - 1, &depths))
    return verify_reject(verifier->game, state, "it can be reached, but was not solved", error);
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    Depth depth = depth_for(&depths, goal);
    depth.cost += move_finder_cost(verifier->finder);
    if (depth_is_less(depth, verifier->least[goal])) verifier->least[goal] = depth;
    if (depth_is_less(verifier->greatest[goal], depth)) verifier->greatest[goal] = depth;
  }
  return TRUE;
}

static Depth required_depth(const Verifier *verifier, const State *state, int result, guint goal) {
  const Rules *rules = verifier->game->rules;
  if (!goal_exists(rules, goal)) return NO_DEPTH;
  if (result != GAME_GOES_ON) return goal_includes(rules, goal, result) ? (Depth){0, 0} : NO_DEPTH;
  gboolean chooses = rules->turns[state->turn].player == goal_player(rules, goal);
  Depth after = chooses ? verifier->least[goal] : verifier->greatest[goal];
  return after.plies < verifier->left ? (Depth){after.plies + 1, after.cost} : NO_DEPTH;
}

static char *depth_in_words(Depth depth) {
  if (depth.plies == NEVER) return g_strdup("never");
  if (depth.cost == 0) return g_strdup_printf("in %" G_GINT64_FORMAT " plies", depth.plies);
  return g_strdup_printf("in %" G_GINT64_FORMAT " plies at a cost of %" G_GUINT64_FORMAT,
                         depth.plies, depth.cost);
}

static gboolean reject_depth(PursuitGame *game, const State *state, guint goal, Depth stored,
                             Depth required, GError **error) {
  g_autofree char *says = depth_in_words(stored), *should = depth_in_words(required);
  g_autofree char *fault = g_strdup_printf(
      "the solution has %s force a %s %s, but by the rules and the next positions it is %s",
      game->rules->players[goal_player(game->rules, goal)], goal == GOAL_ESCAPE ? "draw" : "win",
      says, should);
  return verify_reject(game, state, fault, error);
}

/* `weight` is how many positions it counts as. */
static gboolean verify_depths(Verifier *verifier, const State *state, guint64 weight,
                              GError **error) {
  Depths stored;
  if (!verifier->store->kind->lookup(verifier->store, state, verifier->left, &stored))
    return verify_reject(verifier->game, state, "it is listed as solved, but has no value", error);

  verifier->positions += weight;
  int result;
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    verifier->least[goal] = NO_DEPTH;
    verifier->greatest[goal] = (Depth){0, 0};
  }
  if (!move_finder_play(verifier->finder, state, &result, note_successor, verifier, error))
    return FALSE;
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    Depth depth = depth_for(&stored, goal),
          required = required_depth(verifier, state, result, goal);
    if (depth.plies != required.plies || depth.cost != required.cost)
      return reject_depth(verifier->game, state, goal, depth, required, error);
    verifier->reached[goal] += required.plies != NEVER ? weight : 0;
  }
  return TRUE;
}

static gboolean verify_position(Verifier *verifier, const State *state, GError **error) {
  const Store *store = verifier->store;
  gint64 limit = verifier->game->rules->limit;
  for (verifier->left = 0; store->horizon && verifier->left <= MIN(store->horizon, limit - 1);
       verifier->left++)
    if (!verify_depths(verifier, state, 0, error)) return FALSE;
  verifier->left = limit;
  return verify_depths(verifier, state, store->group ? store->kind->stands_for(store, state) : 1,
                       error);
}

static gboolean visit_position(const State *state, gpointer data, GError **error) {
  Verifier *verifier = data;
  Verification *shared = verifier->shared;
  guint64 block = verifier->visited++ / BLOCK;
  if (block > verifier->block) {
    verifier->block = __atomic_fetch_add(&shared->next_block, 1, __ATOMIC_RELAXED);
    if (verifier->game == shared->workers.game)
      context_progress(verifier->game->context, "verifying", (double)verifier->visited, 0);
    if (!context_check(verifier->game->context, error)) return FALSE;
  }
  if (verifier->block >= __atomic_load_n(&shared->end_block, __ATOMIC_RELAXED)) return FALSE;
  return block < verifier->block || verify_position(verifier, state, error);
}

static void verify_blocks(gpointer data, guint worker, gsize begin G_GNUC_UNUSED,
                          gsize end G_GNUC_UNUSED) {
  Verification *shared = data;
  PursuitGame *game = workers_game(&shared->workers, worker);
  g_autoptr(MoveFinder) finder = move_finder_new(game);
  Verifier verifier = {shared, shared->store, game, finder,
                       .block = __atomic_fetch_add(&shared->next_block, 1, __ATOMIC_RELAXED)};
  GError *failure = NULL;
  gboolean finished =
      shared->store->kind->each_solved(shared->store, visit_position, &verifier, &failure);
  if (failure) { /* threads that are in earlier blocks go on, and may fail there */
    pool_fail(&shared->workers.pool, verifier.block, failure);
    __atomic_store_n(&shared->end_block, verifier.block, __ATOMIC_RELAXED);
  } else if (!finished) {
    __atomic_store_n(&shared->has_more, TRUE, __ATOMIC_RELAXED);
  }
  add_to(&shared->positions, verifier.positions, TRUE);
  for (guint goal = 0; goal < GOAL_COUNT; goal++)
    add_to(&shared->reached[goal], verifier.reached[goal], TRUE);
}

/* Reports the first position that fails, however many threads there are. */
static gboolean verify_positions(Verification *shared, GError **error) {
  Pool *pool = &shared->workers.pool;
  shared->end_block = pool->size > 1 ? BLOCKS_BEFORE_THREADS : G_MAXUINT64;
  verify_blocks(shared, 0, 0, 1);
  if (shared->has_more) {
    shared->next_block = BLOCKS_BEFORE_THREADS;
    shared->end_block = G_MAXUINT64;
    pool_run(pool, verify_blocks, shared, workers_copy_game(&shared->workers) ? pool->size : 1, 1,
             TRUE);
  }
  return pool_succeeded(pool, error);
}

gboolean verify_start(Store *store, PursuitGame *game, const Value *claimed,
                      const State *claimed_placed, GError **error) {
  const State *state = &game->rules->start;
  g_autoptr(GError) failure = NULL;
  Value value;
  State placed;
  if (!store_evaluate(store, game, state, 0, &value, &placed, &failure)) {
    if (!failure) return verify_reject(game, state, "the start was not solved", error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
  }
  if (!values_agree(&value, claimed))
    return verify_reject(game, state, "the start's value does not follow from the positions",
                         error);
  if (store->probes_placements) placed = store->placed;
  /* Chances are estimates, so a second solve may break a tie the other way. */
  return state_compare(game->rules, &placed, claimed_placed) == 0 ||
         (game->rules->has_chance &&
          store_evaluate(store, game, claimed_placed, 0, &value, &placed, NULL) &&
          values_agree(&value, claimed)) ||
         verify_reject(game, claimed_placed, "this is not the best placement", error);
}

gboolean store_verify_depths(Store *store, PursuitGame *game, GError **error) {
  Verification found = {.store = store};
  workers_init(&found.workers, game);
  gboolean ok = verify_positions(&found, error);
  workers_clear(&found.workers);
  return ok && verify_counts(store, found.positions, found.reached, error);
}

gboolean verify_counts(const Store *store, guint64 positions, const guint64 reached[GOAL_COUNT],
                       GError **error) {
  return !(store->is_complete || store->is_reachable_part) || store->is_uncountable ||
         (positions == store->positions &&
          !memcmp(reached, store->reached, sizeof store->reached)) ||
         fail_with(error, PURSUIT_ERROR_CHECK,
                   "verification failed: the counts differ from the positions");
}

gboolean verify_store(Store *store, PursuitGame *game, const Value *start, const State *placed,
                      GError **error) {
  return (!store->group || generators_check(&store->group->generators, game, error)) &&
         store->kind->verify(store, game, error) &&
         (!start || verify_start(store, game, start, placed, error));
}
