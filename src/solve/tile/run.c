#include "solve/tile/run.h"

#include "game/ending.h"

#define TILES_A_TASK 256

gboolean turn_may_stick(const PursuitGame *game, const Turn *turn) {
  EACH_BIT (piece, turn->movers)
    if (!piece_may_stick(game, piece)) return FALSE;
  return TRUE;
}

static void seed_track(Run *run, const Referee *referee, const Ruling *ruling, const Word *stuck,
                       Gain gain) {
  const Track *track = &run->tracks[gain.track];
  guint stuck_result = stuck_winner(run->rules, run->rules->turns[gain.turn].player);
  Word words[WORD_BITS], any = 0;
  EACH_ROW (r, referee) any |= words[r] = ruling->ended[track->player][r];
  if (track->goal == GOAL_ESCAPE)
    EACH_ROW (r, referee) any |= words[r] |= ruling->ended[PURSUIT_DRAW][r];
  if (stuck && goal_includes(run->rules, track->goal, stuck_result))
    EACH_ROW (r, referee) any |= words[r] |= stuck[r];
  if (!any) return;
  for (gsize r = referee->count; r < WORD_BITS; r++) words[r] = 0;
  gain.words = words;
  gain.rows = lowest_bits(referee->count);
  run->engine->seed(run, &gain);
}

static void seed_turn(Run *run, const Referee *referee, const Ruling *ruling, guint turn,
                      gsize tile) {
  Word *restrict open = run->open[turn] + cell_of(run, referee->strip, tile), stuck[WORD_BITS];
  gboolean sticky = run->sticky >> turn & 1;
  if (sticky)
    EACH_ROW (r, referee) {
      stuck[r] = ruling->going_on[r] & ~open[r];
      open[r] &= ruling->going_on[r];
    }
  else
    EACH_ROW (r, referee) open[r] = ruling->going_on[r];
  for (guint track = 0; track < run->track_count; track++)
    seed_track(run, referee, ruling, sticky ? stuck : NULL,
               (Gain){track, turn, referee->strip, tile, NULL, 0});
}

/* A team that lends the axis a copy has a bit for each choice of that copy. The one that counts has
 * the last copy on the axis. */
static guint64 count_placements(const Run *run, const Referee *referee, Ruling *ruling,
                                gsize tile) {
  for (guint r = 0; run->distinct && r < referee->count; r++) {
    gsize least = referee->at[referee->layout->axis_slot - 1][r], base = referee->strip * WORD_BITS;
    ruling->allowed[r] &= least > base ? ~lowest_bits(least - base) : ALL_BITS;
    run->distinct[cell_of(run, referee->strip, tile) + r] = ruling->allowed[r];
  }
  return run->kernels->count(ruling->allowed, 0, NULL, referee->count);
}

static void seed_tiles(Run *run, guint worker, guint side, gsize strip, gsize begin, gsize end) {
  Referee referee;
  referee.game = run->game;
  referee.geometry = &run->geometry;
  referee.layout = &run->geometry.layouts[side];
  referee.strip = strip;
  referee.error = &run->pool.error;
  referee_start(&referee, &run->referees, &run->floods, worker, begin * WORD_BITS);

  Word turns = lowest_bits(run->rules->turn_count) & (run->geometry.turned ^ all_if(side == 0));
  guint64 placements = 0;
  for (gsize tile = begin; tile < end; tile++) {
    Ruling ruling;
    referee_rule_next_tile(&referee, &ruling);
    EACH_BIT (turn, turns) seed_turn(run, &referee, &ruling, turn, tile);
    if (run->counts && side == 0) placements += count_placements(run, &referee, &ruling, tile);
  }
  add_to(&run->placements, placements, run->pool.sharing);
}

/* Items are tiles, strip after strip. */
static void seed_items(gpointer data, guint worker, gsize begin, gsize end) {
  Run *run = data;
  gsize tiles = words_for(run->geometry.rows);
  for (gsize strip = begin / tiles; strip * tiles < end; strip++) {
    gsize base = strip * tiles;
    for (guint side = 0; side <= (run->geometry.turned != 0); side++)
      seed_tiles(run, worker, side, strip, MAX(begin, base) - base, MIN(end - base, tiles));
  }
}

void run_seed(Run *run) {
  const Geometry *geometry = &run->geometry;
  run->placements = 0;
  /* A task prepares its aids anew, which costs as much as n rows. */
  gsize grain = round_up(TILES_A_TASK, geometry->strips);
  pool_run(&run->pool, seed_items, run, geometry->strips * words_for(geometry->rows), grain,
           !run->referees.asks_game);
}

typedef struct {
  const Run *run;
  const Word *table;
  Word flip;
  guint64 total;
} Tally;

static void count_strips(gpointer data, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  Tally *tally = data;
  const Run *run = tally->run;
  guint64 count = 0;
  for (gsize strip = begin; strip < end; strip++) {
    gsize cell = cell_of(run, strip, 0);
    count += run->kernels->count(tally->table + cell, tally->flip,
                                 run->distinct ? run->distinct + cell : NULL, run->geometry.rows);
  }
  add_to(&tally->total, count, run->pool.sharing);
}

guint64 run_count(Run *run, const Word *table, Word flip) {
  Tally tally = {run, table, flip, 0};
  pool_run(&run->pool, count_strips, &tally, run->geometry.strips,
           TILES_A_TASK * WORD_BITS / run->geometry.rows + 1, TRUE);
  return tally.total;
}
