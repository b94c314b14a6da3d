#include "solve/tile/crowd/crowd.h"

#define TILES_A_TASK 128

static gsize row_unit(const Geometry *geometry) {
  return axis_is_narrow(geometry) ? LANES : BLOCK_ROWS;
}

/* Works out which lists of moves the turns need. */
static void sort_turns(Crowd *crowd) {
  const Run *run = &crowd->run;
  const Rules *rules = run->rules;
  crowd->moves_alone = crowd->moves_together = crowd->passing = 0;
  for (guint t = 0; t < rules->turn_count; t++) {
    const Turn *turn = &rules->turns[t];
    gboolean together = moves_together(rules, turn);
    if (together) crowd->moves_together |= turn->movers;
    if (!together || run->sticky >> t & 1) crowd->moves_alone |= turn->movers;
    if (!together && rules->stuck == STUCK_PASS && turn_may_stick(run->game, turn))
      crowd->passing |= (TurnSet)1 << t;
  }
}

/* Phases alternate between two buffers, each as large as the largest that it takes. */
static void lay_out_phases(Crowd *crowd, Arena *arena) {
  const Geometry *geometry = &crowd->run.geometry;
  const Layout *layout = &geometry->layouts[0];
  double words[2] = {0, 0};
  for (const Group *group = layout->groups; group < layout->groups + layout->group_count; group++)
    for (guint moved = 1; has_field(crowd->moves_together, group->piece) && moved < group->copies;
         moved++) {
      double others = geometry->rows / multiset_estimate(geometry->n, group->copies);
      double splits = multiset_estimate(geometry->n, moved) *
                      multiset_estimate(geometry->n, group->copies - moved);
      words[moved % 2] = MAX(words[moved % 2], others * splits + LANES + 1);
    }
  for (guint i = 0; i < 2; i++) crowd->phases[i] = arena_take_bytes(arena, words[i] * sizeof(Word));
}

static FieldSet avoided_by_axis(const Run *run) {
  guint axis = run->plan->axis;
  return has_field(run->plan->moving, axis) ? run->rules->fields[axis].avoid & ~bit_of(axis) : 0;
}

static void lay_out(Run *run, Arena *arena) {
  Crowd *crowd = (Crowd *)run;
  const Geometry *geometry = &run->geometry;
  guint axis = run->plan->axis;
  sort_turns(crowd);
  EACH_BIT (piece, crowd->moves_alone)
    moves_lay_out(&crowd->alone[piece], arena, run->game, piece, axis, FALSE, FALSE);
  EACH_BIT (piece, crowd->moves_together)
    moves_lay_out(&crowd->together[piece], arena, run->game, piece, axis,
                  piece_may_stick(run->game, piece), FALSE);

  for (guint track = 0; track < run->most_tracks; track++)
    for (guint turn = 0; turn < run->rules->turn_count; turn++)
      crowd->wanted[track][turn] = arena_take(arena, Word, geometry->words);
  EACH_BIT (turn, crowd->passing) crowd->stuck[turn] = arena_take(arena, Word, geometry->words);
  for (guint i = 0; i < 2; i++) crowd->results[i] = arena_take(arena, Word, geometry->words);
  if (avoided_by_axis(run) || has_field(crowd->moves_together, axis))
    crowd->spare = arena_take(arena, Word, geometry->words);
  crowd->occupied = avoided_by_axis(run) ? arena_take(arena, Word, geometry->words) : NULL;
  crowd->axis_stays = arena_take(arena, Word, geometry->strips);
  if (axis_is_narrow(geometry)) crowd->axis_successors = arena_take(arena, Word, 2 * geometry->n);
  lay_out_phases(crowd, arena);
  crowd->lanes = arena_take(arena, Word, 2 * run->pool.size * lane_words(geometry));
  crowd->ranks = arena_take(arena, gsize, (gsize)run->pool.size * LANES * geometry->n);
}

static void find_occupied(Crowd *crowd) {
  const Run *run = &crowd->run;
  const Geometry *geometry = &run->geometry;
  Word avoided = 0;
  EACH_BIT (piece, avoided_by_axis(run))
    avoided |= lowest_bits(run->rules->fields[piece].width) << run->rules->fields[piece].slot;
  Vertex slots[MAX_SLOTS] = {0};
  for (gsize row = 0; row < geometry->rows; row++) {
    EACH_BIT (slot, avoided)
      crowd->occupied[cell_of(run, slots[slot] / WORD_BITS, 0) + row] |= bit_of(slots[slot]);
    layout_next_row(geometry, &geometry->layouts[0], slots);
  }
  for (Vertex v = 0; v < geometry->n; v++)
    if (piece_may_stay(run->game, run->plan->axis, v)) set_bit(crowd->axis_stays, v);
}

static void fill_moves(Crowd *crowd, Moves *moves, gboolean together) {
  Run *run = &crowd->run;
  const Geometry *geometry = &run->geometry;
  moves_fill(moves, run->game, geometry, run->plan->axis, &run->floods, &run->pool);
  if (moves->piece != run->plan->axis || !axis_is_narrow(geometry)) return;
  for (Vertex v = 0; v < geometry->n; v++) {
    Word successors = (Word)moves->stay << v;
    VertexList next = adjacent(moves->to, v);
    for (guint32 i = 0; i < next.count; i++) successors |= bit_of(next.items[i]);
    crowd->axis_successors[together * geometry->n + v] = successors;
  }
}

/* The positions at which the turn's player has a move. */
static void find_movable(Crowd *crowd, guint turn, Word *movable) {
  memset(crowd->results[0], 0xff, crowd->run.geometry.words * sizeof(Word));
  crowd_move_one(crowd, crowd->run.rules->turns[turn].movers, crowd->results[0], movable);
}

static void prepare(Run *run) {
  Crowd *crowd = (Crowd *)run;
  EACH_BIT (piece, crowd->moves_alone) fill_moves(crowd, &crowd->alone[piece], FALSE);
  EACH_BIT (piece, crowd->moves_together) fill_moves(crowd, &crowd->together[piece], TRUE);
  if (crowd->occupied) find_occupied(crowd);
  EACH_BIT (turn, crowd->passing) {
    Word *stuck = crowd->stuck[turn];
    find_movable(crowd, turn, stuck);
    for (gsize i = 0; i < run->geometry.words; i++) stuck[i] = ~stuck[i];
  }
}

static void begin_pass(Run *run, gboolean again) {
  Crowd *crowd = (Crowd *)run;
  const Geometry *geometry = &run->geometry;
  EACH_BIT (turn, run->sticky) {
    find_movable(crowd, turn, run->open[turn]);
    for (gsize strip = 0; strip < geometry->strips; strip++)
      memset(run->open[turn] + cell_of(run, strip, 0) + geometry->rows, 0,
             (geometry->stride - geometry->rows) * sizeof(Word));
  }
  for (guint track = 0; track < run->track_count; track++) {
    crowd->due[track] = 0;
    for (guint turn = 0; turn < run->rules->turn_count; turn++) {
      gboolean defends = !track_chooses(run, track, turn);
      if (again || defends)
        memset(crowd->wanted[track][turn], defends ? 0xff : 0, geometry->words * sizeof(Word));
    }
  }
}

static void seed(Run *run, Gain *gain) {
  run->kernels->seed_crowd(run, gain);
}

static void harvest(Crowd *crowd, guint track, guint turn) {
  Run *run = &crowd->run;
  Harvest job = {crowd, track, turn, crowd->results[turn > 0]};
  pool_run(&run->pool, run->kernels->take_gains, &job, words_for(run->geometry.rows),
           TILES_A_TASK / run->geometry.strips + 1, TRUE);
}

/* The first turn feeds the last, so its gains wait until the last has moved. */
static gboolean advance(Run *run, guint track) {
  Crowd *crowd = (Crowd *)run;
  Word due = crowd->due[track];
  crowd->due[track] = 0;
  EACH_BIT (turn, due) {
    crowd_move(crowd, turn, crowd->wanted[track][turn], crowd->results[turn > 0]);
    if (turn > 0) harvest(crowd, track, turn);
  }
  if (due & 1) harvest(crowd, track, 0);
  return crowd->due[track] != 0;
}

static guint64 count(Run *run, guint track) {
  guint64 total = 0;
  for (guint turn = 0; turn < run->rules->turn_count; turn++)
    total += run_count(run, ((Crowd *)run)->wanted[track][turn],
                       all_if(!track_chooses(run, track, turn)));
  return total;
}

const Engine crowd_engine = {row_unit, lay_out, prepare, begin_pass, seed, advance, count};
