/* The two walks over all positions: finding where the game ends, and counting. */
#include "solve/tile/run.h"

#define TILES_A_TASK 256

typedef struct {
  TileRun *run;
  guint side;
  TurnSet turns;
} Seeding;

static void seed_track(TileRun *run, const Block *block, const Ruling *ruling, const Word *stuck,
                       Gain gain) {
  const Track *track = &run->tracks[gain.track];
  gboolean sticks =
      stuck && goal_includes(run->rules, track->goal, run->tables->turns[gain.turn].if_stuck);
  if (!sticks && !ruling->winners) return;
  Word words[WORD_BITS], any = 0;
  EACH_ROW (r, block) any |= words[r] = ruling->ended[track->player][r];
  if (track->goal == GOAL_ESCAPE)
    EACH_ROW (r, block) any |= words[r] |= ruling->ended[PURSUIT_DRAW][r];
  if (sticks)
    EACH_ROW (r, block) any |= words[r] |= stuck[r];
  if (!any) return;
  for (gsize r = block->rows; r < WORD_BITS; r++) words[r] = 0;
  gain.words = words;
  gain.rows = lowest_bits(block->rows);
  run->method->seed(run, &gain);
}

/* `movable` is NULL if the player always has a move. */
static void seed_turn(TileRun *run, const Block *block, const Ruling *ruling, const Word *movable,
                      Gain gain) {
  const Shape *shape = layout_shape(&run->layout, gain.turn);
  Word stuck[WORD_BITS], whole[WORD_BITS];
  Word *table = run->open[gain.turn] + cell_of(shape, gain.strip, gain.tile);
  Word *open = layout_is_slim(&run->layout) ? whole : table;
  gboolean ends_stuck = movable && run->tables->turns[gain.turn].if_stuck != GAME_GOES_ON;
  if (ends_stuck)
    EACH_ROW (r, block) {
      stuck[r] = ruling->open[r] & ~movable[r];
      open[r] = ruling->open[r] & movable[r];
    }
  else
    EACH_ROW (r, block) open[r] = ruling->open[r];
  if (open == whole)
    segments_from_words(layout_place(&run->layout, gain.strip), whole, block->rows, table);
  for (gain.track = 0; gain.track < run->track_count; gain.track++)
    seed_track(run, block, ruling, ends_stuck ? stuck : NULL, gain);
}

/* A team that has the column piece among its copies has a bit for each choice of that copy. The one
 * that counts has the last copy in the column. */
static guint64 count_legal(const TileRun *run, const Block *block, Word *legal, gsize strip,
                           gsize tile) {
  StripPlace place = layout_place(&run->layout, strip);
  for (guint r = 0; run->distinct && r < block->rows; r++) {
    gsize least = block->at[run->layout.column_slot - 1][r], base = place.word * WORD_BITS;
    legal[r] &= least > base ? ~lowest_bits(least - base) : ALL_BITS;
  }
  if (run->distinct)
    segments_from_words(place, legal, block->rows,
                        run->distinct + cell_of(run->layout.shapes, strip, tile));
  return run->kernels->count(legal, 0, NULL, block->rows);
}

/* Once one digit of the sweep method can hold VERTEX_OFF, all have a value for it. */
static void drop_unused_rows(const TileRun *run, const Block *block, Word *legal) {
  const Layout *layout = &run->layout;
  if (layout->space || layout->multisets.n == layout->n) return;
  SlotSet always_on =
      run->tables->piece_slots & ~tables_slots(run->tables, run->tables->may_be_off);
  EACH_BIT (slot, always_on & ~block->column_slots)
    EACH_ROW (r, block) legal[r] &= all_if(block->at[slot][r] != layout->n);
}

/* Returns how many positions the tile has at one turn, if they are wanted. */
static guint64 seed_tile(const Seeding *job, Block *block, gsize strip, gsize tile) {
  TileRun *run = job->run;
  gboolean depends_on_turn =
      tables_have(run->tables, PREDICATE_TURN) || tables_have(run->tables, PREDICATE_STUCK);
  Word legal[WORD_BITS], found[WORD_BITS];
  Ruling ruling;
  block_find_legal(block, legal);
  drop_unused_rows(run, block, legal);
  if (layout_is_slim(&run->layout))
    EACH_ROW (r, block) legal[r] &= place_columns(layout_place(&run->layout, strip));
  if (!depends_on_turn) block_judge(block, 0, legal, NULL, &ruling);
  EACH_BIT (turn, job->turns) {
    Word *movable = run->may_stick >> turn & 1 ? found : NULL;
    if (movable) run->method->find_movable(run, turn, strip, tile, movable);
    if (depends_on_turn) block_judge(block, turn, legal, movable, &ruling);
    if (run->product)
      relation_meet_faults(run->product->relations[turn], block, turn, strip, tile, legal, &ruling);
    seed_turn(run, block, &ruling, movable, (Gain){0, turn, strip, tile, NULL, 0});
  }
  return run->exhaustive ? count_legal(run, block, legal, strip, tile) : 0;
}

/* Items are tiles, strip after strip. */
static void seed_tiles(gpointer data, guint worker, gsize begin, gsize end) {
  Seeding *job = data;
  TileRun *run = job->run;
  Workers *workers = &run->tables->workers;
  gsize tiles = run->layout.shapes[job->side].tiles;
  guint32 buffer[MAX_SLOTS][WORD_BITS];
  Block block = {.tables = run->tables,
                 .game = workers_game(workers, workers->copies ? worker : 0),
                 .scratch = run->block_scratch + worker * block_scratch_words(run->tables)};
  guint64 positions = 0;
  for (gsize item = begin, strip = begin / tiles; item < end && !block.error; strip++) {
    layout_show_columns(&run->layout, job->side, layout_place(&run->layout, strip).word, &block,
                        buffer);
    block_prepare_columns(&block);
    for (gsize tile = item - strip * tiles; tile < tiles && item < end; tile++, item++) {
      layout_show_rows(&run->layout, job->side, tile, &block, buffer);
      if (worker == 0 && run->tables->slow_test && !block.error)
        workers_report(workers, run->tables->slow_test, FALSE, (double)item,
                       (double)(tiles * run->layout.shapes[job->side].strips), &block.error);
      positions += seed_tile(job, &block, strip, tile);
    }
  }
  add_to(&run->positions, positions * count_bits(job->turns), run->pool->sharing);
  if (block.error) pool_fail(run->pool, begin, block.error);
}

static gboolean needs_game(const Seeding *job) {
  const TileRun *run = job->run;
  const Space *space = run->layout.space;
  EACH_BIT (turn, space ? job->turns : 0)
    if (run->product->relations[turn]->faults.count) return TRUE;
  return block_needs_game(run->tables,
                          space ? tables_slots(run->tables, space->sides[1 - job->side].fields)
                                : bit_of(run->layout.column_slot));
}

void run_seed(TileRun *run) {
  run->positions = 0;
  for (guint side = 0; side < 2 && !run->pool->error; side++) {
    TurnSet turns = side ? run->layout.second_shape : ~run->layout.second_shape;
    Seeding job = {run, side, turns & lowest_bits(run->rules->turn_count)};
    if (!job.turns) continue;
    /* A task prepares its columns anew, which costs as much as n rows. */
    const Shape *shape = &run->layout.shapes[side];
    gsize grain = MAX(TILES_A_TASK, 4 * words_for(run->tables->n));
    if (shape->tiles < grain) grain = round_up(TILES_A_TASK, shape->tiles);
    gboolean share =
        run->workers > 1 && (!needs_game(&job) || workers_copy_game(&run->tables->workers));
    if (run->peers && run->method->run_seeding)
      run->method->run_seeding(
          run, &(StripTask){seed_tiles, &job, shape->strips, shape->tiles, grain, share});
    else
      run_task(run, seed_tiles, &job, shape->strips * shape->tiles, grain, share);
  }
}

typedef struct {
  const TileRun *run;
  const Shape *shape;
  const Word *table;
  Word flip;
  guint64 total;
} Counting;

static void count_strips(gpointer data, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  Counting *job = data;
  const TileRun *run = job->run;
  guint64 count = 0;
  for (gsize strip = begin; strip < end; strip++) {
    gsize cell = cell_of(job->shape, strip, 0);
    count += run->kernels->count(job->table + cell, job->flip,
                                 run->distinct ? run->distinct + cell : NULL,
                                 shape_words(job->shape, job->shape->rows));
  }
  add_to(&job->total, count, run->pool->sharing);
}

guint64 run_count(TileRun *run, guint turn, const Word *table, Word flip) {
  Counting job = {run, layout_shape(&run->layout, turn), table, flip, 0};
  run_task(run, count_strips, &job, job.shape->strips, TILES_A_TASK / job.shape->tiles + 1, TRUE);
  return job.total;
}
