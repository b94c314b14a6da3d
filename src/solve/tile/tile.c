/* The driver: it picks a method, lays out the memory, and runs the passes. */
#include "solve/tile/tile.h"

#include "base/memory.h"
#include "solve/tile/frontier/frontier.h"
#include "solve/tile/sweep/sweep.h"

#define WHAT "the tile solver"
#define SMALL_BLOCK 32768 /* on the stack: a stream of tiny graphs then allocates little */
#define WORDS_FOR_THREADS 4096
#define PLIES_BETWEEN_CHECKS 16

static gboolean goal_has_ending(const Tables *tables, TurnSet may_stick, guint goal) {
  for (guint i = 0; i < tables->terminal_count; i++)
    if (goal_includes(tables->rules, goal, tables->terminals[i].winner)) return TRUE;
  EACH_BIT (turn, may_stick)
    if (goal_includes(tables->rules, goal, tables->plies[turn].if_stuck)) return TRUE;
  return FALSE;
}

static void choose_tracks(TileRun *run, guint first_goal, guint last_goal) {
  run->track_count = 0;
  run->tracks[0].goal = first_goal; /* names the pass even if it has nothing to follow */
  for (guint goal = first_goal; goal <= last_goal; goal++)
    if (goal_has_ending(run->tables, run->may_stick, goal))
      run->tracks[run->track_count++] = (Track){goal, goal_player(run->rules, goal)};
}

/* Where one player wins endless play and nothing is drawn, all that the other cannot win is that
 * player's. Only distances then need that player's goal, so it can wait until the start needs it.
 */
static gboolean endless_goal_can_wait(const TileRun *run, gboolean keeps_depths) {
  return !keeps_depths && run->track_count == 2 && run->rules->endless != PURSUIT_DRAW &&
         !goal_exists(run->rules, GOAL_ESCAPE);
}

static void lay_out(TileRun *run, Slab *slab, gboolean follows_start) {
  const Layout *layout = &run->layout;
  run->block_scratch = slab_take(slab, Word, block_scratch_words(run->tables) * run->workers);
  opening_lay_out(&run->opening, slab, run->tables, layout, follows_start);
  run->exhaustive |= !run->opening.followed;
  gboolean team_on_axis = !layout->space && has_field(run->tables->teams, layout->axis);
  run->distinct =
      run->exhaustive && team_on_axis ? slab_take(slab, Word, layout->shapes[0].words) : NULL;
  for (guint turn = 0; turn < run->rules->turn_count; turn++)
    run->open[turn] = slab_take(slab, Word, layout_shape(layout, turn)->words);
  run->method->lay_out(run, slab);
}

static gboolean goes_on(const TileRun *run) {
  return !run->pool->error && !run->abandoned && (run->exhaustive || !run->opening.decided);
}

static void settle_opening(TileRun *run, guint track) {
  guint goal = run->tracks[track].goal, player = run->tracks[track].player;
  Value value = {.winner = goal == GOAL_ESCAPE ? PURSUIT_DRAW : goal, .plies = run->depth};
  if (run->opening.any_won[player]) opening_settle(&run->opening, run->rules, player, value);
}

static gboolean enter_depth(TileRun *run, gint64 depth) {
  run->depth = depth;
  GError **error = &run->pool->error;
  if (run->planes && !planes_make_room(run->planes, run->tracks[0].goal, depth, error))
    return FALSE;
  if (run->workers == 1 && (depth + 1) % PLIES_BETWEEN_CHECKS) return TRUE;
  context_progress(run->tables->game->context, "going back ply by ply", (double)depth, 0);
  return context_check(run->tables->game->context, error);
}

static void run_pass(TileRun *run, gboolean again, Store *store) {
  run->method->begin_pass(run, again);
  if (!goes_on(run) || !enter_depth(run, 0)) return;
  run_seed(run);
  for (guint track = 0; track < run->track_count; track++) settle_opening(run, track);

  Word live = lowest_bits(run->track_count);
  while (live && goes_on(run) && run->depth < run->rules->limit && enter_depth(run, run->depth + 1))
    EACH_BIT (track, live) {
      if (!run->method->advance(run, track)) live &= ~bit_of(track);
      settle_opening(run, track);
    }

  for (guint track = 0; run->exhaustive && goes_on(run) && track < run->track_count; track++)
    store->reached[run->tracks[track].goal] = run->method->count(run, track);
}

static Store *new_store(TileRun *run, gboolean keeps_depths, GError **error) {
  static const StoreKind bare = {0};
  if (keeps_depths) {
    run->planes = planes_new(run->tables->game, &run->layout, error);
    return run->planes ? &run->planes->store : NULL;
  }
  Store *store = g_new(Store, 1);
  *store = (Store){.kind = &bare};
  return store;
}

static Store *run_passes(TileRun *run, gboolean keeps_depths, GError **error) {
  run->method->prepare(run);
  opening_fill(&run->opening, run->tables, &run->layout);
  g_autoptr(Store) store =
      pool_succeeded(run->pool, error) ? new_store(run, keeps_depths, error) : NULL;
  if (!store) return NULL;
  guint endless = run->rules->endless;
  gboolean waits = endless_goal_can_wait(run, keeps_depths);
  if (waits) choose_tracks(run, 1 - endless, 1 - endless);
  run_pass(run, FALSE, store);
  gboolean exhaustive = run->exhaustive;
  guint64 positions = run->positions;
  if (waits && !run->opening.decided && !run->abandoned) {
    run->exhaustive = FALSE;
    choose_tracks(run, endless, endless);
    run_pass(run, TRUE, store);
  }
  if (goal_exists(run->rules, GOAL_ESCAPE) && goes_on(run)) {
    choose_tracks(run, GOAL_ESCAPE, GOAL_ESCAPE);
    run_pass(run, TRUE, store);
  }
  if (!pool_succeeded(run->pool, error) || run->abandoned) return NULL;

  store->is_complete = exhaustive && (!run->product || run->product->is_complete);
  store->may_be_off = run->tables->may_be_off;
  store->positions = positions;
  store->has_start = run->opening.followed;
  if (store->has_start)
    store->start = opening_conclude(&run->opening, &run->layout, &store->placed);
  if (run->planes && run->product) planes_adopt_space(run->planes, &run->product->space);
  return g_steal_pointer(&store);
}

/* The method has set its own members, and the run's down to `may_stick`. NULL without an error if
 * it gave up. */
static Store *solve(TileRun *run, const Problem *problem, GError **error) {
  Tables *tables = run->tables;
  run->kernels = kernels_for(tables->game->context);
  run->pool = &tables->workers.pool;
  run->workers = run->layout.shapes[0].words < WORDS_FOR_THREADS ? 1 : run->pool->size;
  run->memory = region_for(tables->game->context, WHAT);
  run->planes = NULL;
  run->abandoned = FALSE;
  run->exhaustive = problem->keeps_depths || !problem->root;
  choose_tracks(run, 0, 1);
  run->most_tracks = MAX(run->track_count, 1);

  gboolean follows_start = !problem->root || problem->root == &run->rules->start;
  _Alignas(CACHE_LINE) char small_block[SMALL_BLOCK];
  Slab slab = {small_block, SMALL_BLOCK, 0};
  lay_out(run, &slab, follows_start);
  gboolean keeps_depths = problem->keeps_depths || !run->opening.followed;
  double planes = keeps_depths ? planes_least_bytes(&run->layout) : 0;
  double needed = table_footprint(slab.bytes) + planes;
  if (!tables_afford(tables, needed, WHAT, error)) return NULL;

  if (slab.bytes <= SMALL_BLOCK) {
    memset(small_block, 0, (gsize)slab.bytes);
  } else {
    slab = (Slab){region_table(&run->memory, slab.bytes, error), slab.bytes, 0};
    if (slab.memory) {
      table_claim_pages(slab.memory, (gsize)slab.capacity, run->workers > 1 ? run->pool : NULL);
      lay_out(run, &slab, follows_start);
    }
  }
  Store *store = slab.memory ? run_passes(run, keeps_depths, error) : NULL;
  region_clear(&run->memory);
  return store;
}

static Store *solve_by_frontier(Tables *tables, const Problem *problem, GError **error) {
  /* Each turn has its open positions and an attractor for each track; one more table is spare. */
  double bits = 1 + goal_has_ending(tables, 0, 0) + goal_has_ending(tables, 0, 1) +
                1.0 / tables->rules->turn_count;
  ProductTerms terms = {problem->root, problem->keeps_depths, problem->effort, bits / 8, WHAT};
  Product product;
  Store *store = NULL;
  if (product_build(&product, tables, &terms, error)) {
    g_autofree Frontier *frontier = g_new0(Frontier, 1);
    frontier_init(frontier, tables, &product);
    store = solve(&frontier->run, problem, error);
  }
  product_clear(&product);
  return store;
}

static Store *solve_by_sweeps(Tables *tables, const Plan *plan, const Problem *problem,
                              gboolean may_abandon, GError **error) {
  Sweeper sweeper;
  return sweeper_init(&sweeper, tables, plan, may_abandon, WHAT, error)
             ? solve(&sweeper.run, problem, error)
             : NULL;
}

gboolean tile_can_sweep(const Tables *tables) {
  Plan plan;
  return plan_make(&plan, tables);
}

Store *tile_solve(Tables *tables, const Problem *problem, GError **error) {
  Plan plan;
  if (!plan_make(&plan, tables) || plan.is_pair) return solve_by_frontier(tables, problem, error);

  /* Only solving a game shows that it is long. Then its frontier may still not fit. */
  GError *failure = NULL;
  Store *store = solve_by_sweeps(tables, &plan, problem, plan.splits, &failure);
  if (!store && !failure) {
    store = solve_by_frontier(tables, problem, &failure);
    if (g_error_matches(failure, PURSUIT_ERROR, PURSUIT_ERROR_LIMIT)) {
      g_clear_error(&failure);
      store = solve_by_sweeps(tables, &plan, problem, FALSE, &failure);
    }
  }
  if (failure) g_propagate_error(error, failure);
  return store;
}
