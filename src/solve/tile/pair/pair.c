#include "solve/tile/pair/pair.h"

#define ROWS_A_TASK 4096
#define PLIES_BEFORE_BUNDLES 32

static gsize row_unit(const Geometry *geometry G_GNUC_UNUSED) {
  return WORD_BITS;
}

static Sheet take_sheets(Arena *arena, const Geometry *geometry, gsize count) {
  Word *words = arena_take(arena, Word, count * geometry->stride);
  return (Sheet){words, arena_take(arena, Word, count * sheet_tiles(geometry))};
}

static void front_lay_out(Front *front, Arena *arena, const Pair *pair) {
  gsize strips = pair->run.geometry.strips;
  front->reached = arena_take(arena, Word, pair->run.geometry.words);
  front->rows = arena_take(arena, Word, strips * strips);
  front->tiles = arena_take(arena, Word, strips * pair->tile_words);
  front->strips = arena_take(arena, Word, pair->tile_words);
  front->columns = arena_take(arena, Word, strips);
  front->row_count = 0;
}

/* A pass that stops at the limit leaves marks too. */
static void front_clear(Front *front, const Pair *pair) {
  Word *end = front->columns + pair->run.geometry.strips;
  memset(front->reached, 0, (end - front->reached) * sizeof(Word));
  front->row_count = 0;
}

static void lay_out(Run *run, Arena *arena) {
  Pair *pair = (Pair *)run;
  const Geometry *geometry = &run->geometry;
  pair->tile_words = words_for(geometry->strips);
  EACH_BIT (piece, run->plan->moving) side_lay_out(&pair->sides[piece], arena, run, piece);
  for (guint list = 0; list < 2; list++)
    pair->strip_lists[list] = arena_take(arena, guint32, geometry->strips);
  pair->column_scratch = arena_take(arena, Word, run->pool.size * WORD_BITS * geometry->strips);
  pair->sheets = take_sheets(arena, geometry, run->pool.size);
  pair->held_spans = arena_take(arena, Span, geometry->strips);
  for (guint track = 0; track < run->most_tracks; track++)
    for (guint turn = 0; turn < run->rules->turn_count; turn++)
      front_lay_out(&pair->steps[track][turn].front, arena, pair);
  pair->held = take_sheets(arena, geometry, geometry->strips);
}

static void prepare(Run *run) {
  EACH_BIT (piece, run->plan->moving) side_fill(&((Pair *)run)->sides[piece], run);
}

static const Side *side_of(const Pair *pair, guint turn) {
  return &pair->sides[first_mover(&pair->run.rules->turns[turn])];
}

static void open_where_movable(Pair *pair, guint turn) {
  const Moves *moves = &side_of(pair, turn)->moves;
  const guint32 *first = moves->to.first;
  for (gsize strip = 0; strip < pair->run.geometry.strips; strip++) {
    const Word *masks = moves_masks(moves, strip);
    Word *open = pair->run.open[turn] + cell_of(&pair->run, strip, 0);
    for (gsize row = 0, rows = pair->run.geometry.rows; row < rows; row++) {
      Word movable = all_if(!masks && first[row] < first[row + 1]);
      for (guint32 e = first[row]; masks && e < first[row + 1]; e++) movable |= masks[e];
      open[row] = movable;
    }
  }
}

static void begin_pass(Run *run, gboolean again) {
  Pair *pair = (Pair *)run;
  EACH_BIT (turn, run->sticky) open_where_movable(pair, turn);
  for (guint track = 0; track < run->track_count; track++)
    for (guint turn = 0; turn < run->rules->turn_count; turn++) {
      PairStep *step = &pair->steps[track][turn];
      guint before = turn_before(run->rules, turn);
      if (again) front_clear(&step->front, pair);
      *step = (PairStep){.pair = pair,
                         .track = track,
                         .turn = turn,
                         .side = side_of(pair, turn),
                         .open = run->open[turn],
                         .flip = all_if(track_chooses(run, track, turn)),
                         .front = step->front,
                         .target = &pair->steps[track][before].front,
                         .transposes = side_of(pair, turn) != side_of(pair, before),
                         .strips = pair->strip_lists[turn > 0]};
    }
}

static void seed(Run *run, Gain *gain) {
  run->kernels->seed_pair(run, gain);
}

/* Lists the strips that have grown, and returns how many of them make a task. */
static gsize list_strips(PairStep *step) {
  gsize count = 0, rows = step->front.row_count;
  for (gsize word = 0; word < step->pair->tile_words; word++) {
    EACH_BIT (bit, step->front.strips[word]) step->strips[count++] = word * WORD_BITS + bit;
    step->front.strips[word] = 0;
  }
  step->front.row_count = 0;
  step->strip_count = count;
  return rows <= ROWS_A_TASK ? count : count * ROWS_A_TASK / rows + 1;
}

/* Each turn feeds the one before, which has had its step in this ply, except that the first feeds
 * the last. So the first turn's gains wait until the last has stepped. */
static gboolean advance(Run *run, guint track) {
  Pair *pair = (Pair *)run;
  if (run->depth == PLIES_BEFORE_BUNDLES)
    EACH_BIT (piece, run->plan->moving) side_bundle(&pair->sides[piece], run->geometry.n);

  PairStep *first = pair->steps[track], *last = first + run->rules->turn_count - 1;
  gboolean last_is_due = last->front.row_count > 0, stepped = FALSE;
  first->holds_back = last != first && last_is_due && first->front.row_count > 0;
  gsize first_grain = 0;
  for (PairStep *step = first; step <= last; step++) {
    if (step->front.row_count == 0 || (step == last && !last_is_due)) continue;
    gsize grain = list_strips(step);
    pool_run(&run->pool, run->kernels->step_strips, step, step->strip_count, grain, TRUE);
    if (step == first) first_grain = grain;
    stepped = TRUE;
  }
  if (first->holds_back)
    pool_run(&run->pool, run->kernels->release_strips, first, first->strip_count, first_grain,
             TRUE);
  return stepped;
}

static guint64 count(Run *run, guint track) {
  guint64 total = 0;
  for (guint turn = 0; turn < run->rules->turn_count; turn++)
    total += run_count(run, ((Pair *)run)->steps[track][turn].front.reached, 0);
  return total;
}

const Engine pair_engine = {row_unit, lay_out, prepare, begin_pass, seed, advance, count};
