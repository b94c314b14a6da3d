/* The passes of one run, which both methods share: see run.h. */
#include "solve/tile/run.h"

#define WORDS_FOR_THREADS 4096
#define PLIES_BETWEEN_CHECKS 16

gboolean goal_has_ending(const Tables *tables, TurnSet may_stick, guint goal) {
  for (guint i = 0; i < tables->terminal_count; i++)
    if (goal_includes(tables->rules, goal, tables->terminals[i].winner)) return TRUE;
  EACH_BIT (turn, may_stick)
    if (goal_includes(tables->rules, goal, tables->turns[turn].if_stuck)) return TRUE;
  return FALSE;
}

static void choose_tracks(TileRun *run, guint first_goal, guint last_goal) {
  run->track_count = 0;
  run->tracks[0].goal = first_goal; /* enter_depth() reads it even if there are no tracks */
  for (guint goal = first_goal; goal <= last_goal; goal++)
    if (goal_has_ending(run->tables, run->may_stick, goal))
      run->tracks[run->track_count++] = (Track){goal, goal_player(run->rules, goal)};
}

/* Where one player wins endless play and nothing is drawn, all that the other cannot win is that
 * player's. Only distances then need that player's goal, so it can wait until the start needs it.
 */
static gboolean endless_goal_can_wait(const TileRun *run) {
  return !run->planes && run->track_count == 2 && run->rules->endless != PURSUIT_DRAW &&
         !goal_exists(run->rules, GOAL_ESCAPE);
}

void run_init(TileRun *run, const Problem *problem) {
  Tables *tables = run->tables;
  run->kernels = kernels_for(tables->game->context);
  run->pool = &tables->workers.pool;
  run->peers = tables->game->context->peers;
  run->workers = run->layout.shapes[0].words < WORDS_FOR_THREADS ? 1 : run->pool->size;
  run->memory = region_for(tables->game->context, TILE_SOLVER);
  run->planes = NULL;
  run->abandoned = FALSE;
  run->positions = 0;
  run->exhaustive = problem->keeps_depths || !problem->root;
  choose_tracks(run, 0, 1);
  run->most_tracks = MAX(run->track_count, 1);
}

void run_lay_out(TileRun *run, const Problem *problem, Slab *slab) {
  gboolean follows_start = !problem->root || problem->root == &run->rules->start;
  const Layout *layout = &run->layout;
  run->block_scratch = slab_take(slab, Word, block_scratch_words(run->tables) * run->workers);
  opening_lay_out(&run->opening, slab, run->tables, layout, follows_start);
  run->exhaustive |= !run->opening.followed;
  gboolean team_picks_column =
      !layout->space && has_field(run->tables->teams, layout->column_piece);
  run->distinct =
      run->exhaustive && team_picks_column ? slab_take(slab, Word, layout->shapes[0].words) : NULL;
  for (guint turn = 0; turn < run->rules->turn_count; turn++)
    run->open[turn] = slab_take(slab, Word, layout_shape(layout, turn)->words);
  run->method->lay_out(run, slab);
}

static gboolean goes_on(const TileRun *run) {
  return !run->pool->error && !run->abandoned && (run->exhaustive || !run->opening.decided);
}

void run_note_slim(TileRun *run, const Gain *gain, gboolean shared) {
  StripPlace place = layout_place(&run->layout, gain->strip);
  if (!(run->opening.bits[place.word] & place_columns(place))) return;
  Word words[WORD_BITS] = {0};
  segments_add_to_words(place, gain->words, WORD_BITS, words);
  opening_note(&run->opening, run->tracks[gain->track].player, place.word, gain->tile, words,
               ALL_BITS, shared);
}

static void settle_opening(TileRun *run, guint track) {
  guint goal = run->tracks[track].goal, player = run->tracks[track].player;
  if (!run->opening.followed || run->opening.decided) return;
  Word any_won = run->opening.any_won[player];
  if (!run_meet(run, MEET_FOR_OPENING, &any_won) || !any_won ||
      (run->peers && !opening_combine(&run->opening, run->peers, player)))
    return;
  Value value = {.winner = goal == GOAL_ESCAPE ? PURSUIT_DRAW : goal, .plies = run->depth};
  opening_settle(&run->opening, run->rules, player, &value);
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

static void seed_pass(TileRun *run, gboolean again) {
  run->method->begin_pass(run, again);
  if (!goes_on(run) || !enter_depth(run, 0)) return;
  run_seed(run);
  for (guint track = 0; track < run->track_count; track++) settle_opening(run, track);
}

static void finish_pass(TileRun *run, Store *store) {
  Word live = lowest_bits(run->track_count);
  while (live && goes_on(run) && run->depth < run->rules->limit && enter_depth(run, run->depth + 1))
    EACH_BIT (track, live) {
      if (!run->method->advance(run, track)) live &= ~bit_of(track);
      settle_opening(run, track);
    }

  for (guint track = 0; run->exhaustive && goes_on(run) && track < run->track_count; track++)
    store->reached[run->tracks[track].goal] = run->method->count(run, track);
}

static void run_further_pass(TileRun *run, guint goal, Store *store) {
  choose_tracks(run, goal, goal);
  seed_pass(run, TRUE);
  finish_pass(run, store);
}

void run_begin(TileRun *run, gboolean keeps_depths) {
  run->method->prepare(run);
  opening_fill(&run->opening, run->tables, &run->layout);
  if (keeps_depths && !run->pool->error)
    run->planes = planes_new(run->tables->game, &run->layout, &run->pool->error);
  run->defers_endless = endless_goal_can_wait(run);
  if (run->defers_endless) choose_tracks(run, 1 - run->rules->endless, 1 - run->rules->endless);
  seed_pass(run, FALSE);
}

static Store *new_bare_store(void) {
  static const StoreKind bare = {0};
  Store *store = g_new(Store, 1);
  *store = (Store){.kind = &bare};
  return store;
}

static void add_up_counts(TileRun *run, Store *store) {
  if (!run_meet(run, MEET_AFTER_RUN, NULL)) return;
  run->peers->combine(&store->positions, 1, COMBINE_SUMS);
  run->peers->combine(store->reached, GOAL_COUNT, COMBINE_SUMS);
}

Store *run_finish(TileRun *run, GError **error) {
  g_autoptr(Store) store = run->planes ? &run->planes->store : new_bare_store();
  finish_pass(run, store);
  store->is_complete = run->exhaustive && (!run->product || run->product->is_complete);
  store->positions = run->positions;
  if (run->defers_endless && !run->opening.decided && !run->abandoned) {
    run->exhaustive = FALSE;
    run_further_pass(run, run->rules->endless, store);
  }
  if (goal_exists(run->rules, GOAL_ESCAPE) && goes_on(run))
    run_further_pass(run, GOAL_ESCAPE, store);
  if (run->peers) add_up_counts(run, store);
  if (!pool_succeeded(run->pool, error) || run->abandoned) return NULL;

  store->may_be_off = run->tables->may_be_off;
  store->has_start = run->opening.followed;
  if (store->has_start)
    store->start = opening_conclude(&run->opening, &run->layout, &store->placed);
  if (run->planes && run->product) planes_adopt_space(run->planes, &run->product->space);
  return g_steal_pointer(&store);
}
