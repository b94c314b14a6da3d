/* The driver: it lays out the memory, and runs the passes. */
#include "solve/tile/tile.h"

#include "base/error.h"
#include "base/memory.h"
#include "game/ending.h"
#include "solve/tile/crowd/crowd.h"
#include "solve/tile/pair/pair.h"

#define WHAT "the tile solver"
#define SMALL_BLOCK 32768 /* on the stack: a stream of tiny graphs then allocates nothing */
#define HUGE_BLOCK ((gsize)24 << 20)
#define WORDS_A_THREAD 4096
#define PLIES_BETWEEN_CHECKS 16

static gboolean goal_has_ending(const Run *run, guint goal) {
  const Rules *rules = run->rules;
  for (guint i = 0; i < rules->ending_count; i++)
    if (goal_includes(rules, goal, rules->endings[i].winner)) return TRUE;
  EACH_BIT (turn, run->sticky)
    if (goal_includes(rules, goal, stuck_winner(rules, rules->turns[turn].player))) return TRUE;
  return FALSE;
}

static void choose_tracks(Run *run, guint first_goal, guint last_goal) {
  run->track_count = 0;
  run->tracks[0].goal = first_goal; /* names the pass even if it has nothing to follow */
  for (guint goal = first_goal; goal <= last_goal; goal++)
    if (goal_has_ending(run, goal))
      run->tracks[run->track_count++] = (Track){goal, goal_player(run->rules, goal)};
}

static void set_up(Run *run, PursuitGame *game, const Plan *plan, PursuitSolveFlags flags) {
  const Rules *rules = game->rules;
  run->game = game;
  run->rules = rules;
  run->plan = plan;
  run->engine = plan->is_pair ? &pair_engine : &crowd_engine;
  run->kernels = kernels_for(game->context);
  run->planes = NULL;
  run->counts = flags != 0;
  run->sticky = 0;
  for (guint turn = 0; rules->stuck != STUCK_PASS && turn < rules->turn_count; turn++)
    run->sticky |= (TurnSet)turn_may_stick(game, &rules->turns[turn]) << turn;
  choose_tracks(run, 0, 1);
  run->most_tracks = MAX(run->track_count, 1);

  geometry_measure(&run->geometry, game, plan);
  geometry_pad(&run->geometry, run->engine->row_unit(&run->geometry));
  guint threads = MIN(game->context->threads, run->geometry.words / WORDS_A_THREAD + 1);
  run->pool = (Pool){.context = game->context, .size = threads};
}

static void lay_out(Run *run, Arena *arena) {
  const Rules *rules = run->rules;
  Geometry *geometry = &run->geometry;
  geometry_lay_out(geometry, arena, run->plan->is_pair);
  referee_lay_out(&run->referees, arena, rules, geometry, run->pool.size);
  gboolean floods = run->referees.floods;
  EACH_BIT (piece, run->plan->moving) floods |= rules->fields[piece].moves == MOVES_TOWARD;
  if (floods) flood_lay_out(&run->floods, arena, geometry->n, run->pool.size);

  opening_lay_out(&run->opening, arena, rules, run->plan, geometry);
  run->counts |= !run->opening.followed;
  gboolean team_on_axis = rules->fields[run->plan->axis].width > 1;
  run->distinct = run->counts && team_on_axis ? arena_take(arena, Word, geometry->words) : NULL;
  for (guint turn = 0; turn < rules->turn_count; turn++)
    run->open[turn] = arena_take(arena, Word, geometry->words);
  run->engine->lay_out(run, arena);
}

static gboolean goes_on(const Run *run) {
  return !run->pool.error && (run->counts || !run->opening.decided);
}

static void settle_opening(Run *run, guint track) {
  guint goal = run->tracks[track].goal, player = run->tracks[track].player;
  if (!run->opening.any_ripe[player]) return;
  Verdict verdict = {.winner = goal == GOAL_ESCAPE ? PURSUIT_DRAW : goal, .plies = run->depth};
  opening_settle(&run->opening, run->rules, &run->geometry, player, verdict);
}

static gboolean enter_depth(Run *run, gint64 depth, double spent) {
  run->depth = depth;
  return (!run->planes ||
          planes_make_room(run->planes, run->tracks[0].goal, depth, spent, &run->pool.error)) &&
         (depth % PLIES_BETWEEN_CHECKS || context_check(run->game->context, &run->pool.error));
}

static void run_pass(Run *run, gboolean again, double spent, Store *store) {
  run->engine->begin_pass(run, again);
  if (!goes_on(run) || !enter_depth(run, 0, spent)) return;
  run_seed(run);
  for (guint track = 0; track < run->track_count; track++) settle_opening(run, track);

  Word live = lowest_bits(run->track_count);
  while (live && goes_on(run) && run->depth < run->rules->limit &&
         enter_depth(run, run->depth + 1, spent))
    EACH_BIT (track, live) {
      if (!run->engine->advance(run, track)) live &= ~bit_of(track);
      settle_opening(run, track);
    }

  for (guint track = 0; run->counts && track < run->track_count; track++)
    store->reached[run->tracks[track].goal] = run->engine->count(run, track);
}

static void run_passes(Run *run, double spent, Store *store) {
  opening_fill(&run->opening, run->rules, &run->geometry);
  run->engine->prepare(run);
  run_pass(run, FALSE, spent, store);
  if (goal_exists(run->rules, GOAL_ESCAPE) && goes_on(run)) {
    choose_tracks(run, GOAL_ESCAPE, GOAL_ESCAPE);
    run_pass(run, TRUE, spent, store);
  }
  store->is_complete = run->counts;
  store->positions = run->placements * run->rules->turn_count;
  store->has_start = run->opening.followed && !run->pool.error;
  if (store->has_start) opening_conclude(&run->opening, run->rules, &run->geometry, &store->start);
}

static void free_bare_store(Store *store) {
  g_free(store);
}

static Store *new_store(Run *run, gboolean keeps_depths, double spent, GError **error) {
  static const StoreKind bare = {.free = free_bare_store};
  if (keeps_depths) {
    run->planes = planes_new(run->game, &run->geometry, spent, error);
    return run->planes ? &run->planes->store : NULL;
  }
  Store *store = g_new(Store, 1);
  *store = (Store){.kind = &bare};
  return store;
}

static Store *solve_in_place(Run *run, gboolean keeps_depths, double spent, GError **error) {
  geometry_fill(&run->geometry, run->game);
  g_autoptr(Store) store = new_store(run, keeps_depths, spent, error);
  if (store) run_passes(run, spent, store);
  pool_stop(&run->pool);
  if (!run->pool.error) return g_steal_pointer(&store);
  g_propagate_error(error, run->pool.error);
  return NULL;
}

static gboolean afford(const PursuitGame *game, double bytes, GError **error) {
  return context_afford(game->context, bytes, WHAT, error) &&
         (bytes < ARENA_MAX_BYTES ||
          fail_with(error, PURSUIT_ERROR_LIMIT, WHAT " needs %.3g bytes of memory", bytes));
}

/* A virtual machine may have to ask its host for each free huge page, which can triple the time of
 * a short solve. Small pages cost a little more, but always the same; and they do not scale over
 * threads. */
static void claim_pages(const Run *run, gpointer memory, gsize bytes) {
  if (bytes >= HUGE_BLOCK || run->pool.size > 1)
    table_use_huge_pages(memory, bytes);
  else
    memory_prefault(memory, bytes);
}

Store *tile_solve(PursuitGame *game, const Plan *plan, PursuitSolveFlags flags, GError **error) {
  /* Beyond this, even the sizes of the tables would overflow. */
  double least = geometry_estimate(game, plan) * sizeof(Word) * 2 * game->rules->turn_count;
  if (least >= ARENA_MAX_BYTES && !afford(game, least, error)) return NULL;

  union {
    Run run;
    Pair pair;
    Crowd crowd;
  } engines;
  Run *run = &engines.run;
  set_up(run, game, plan, flags);
  _Alignas(CACHE_LINE) char small_block[SMALL_BLOCK];
  Arena arena = {small_block, SMALL_BLOCK, 0};
  lay_out(run, &arena);
  gboolean keeps_depths = flags & PURSUIT_SOLVE_DISTANCES || !run->opening.followed;
  double planes = keeps_depths ? planes_least_bytes(game->rules, run->geometry.words) : 0;
  if (!afford(game, arena.bytes + planes, error)) return NULL;

  gsize bytes = (gsize)arena.bytes;
  if (bytes <= SMALL_BLOCK) {
    memset(small_block, 0, bytes);
    return solve_in_place(run, keeps_depths, arena.bytes, error);
  }
  arena = (Arena){table_new(bytes, WHAT, error), arena.bytes, 0};
  if (!arena.memory) return NULL;
  claim_pages(run, arena.memory, bytes);
  lay_out(run, &arena);
  Store *store = solve_in_place(run, keeps_depths, arena.bytes, error);
  table_free(arena.memory, bytes);
  return store;
}
