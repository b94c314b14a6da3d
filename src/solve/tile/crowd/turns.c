/* Breaks a turn into sweeps, each the move of one copy. */
#include "solve/tile/crowd/crowd.h"

#define WORDS_A_TASK 8192

static const Group *group_of(const Crowd *crowd, guint piece) {
  const Layout *layout = &crowd->run.geometry.layouts[0];
  for (const Group *group = layout->groups; group < layout->groups + layout->group_count; group++)
    if (group->piece == piece) return group;
  return NULL;
}

static void run_sweep(Crowd *crowd, PoolTask kernel, Sweep *sweep, gsize words, gboolean share) {
  gsize tasks = words / WORDS_A_TASK;
  pool_run(&crowd->run.pool, kernel, sweep, sweep->items,
           tasks ? sweep->items / tasks + 1 : sweep->items, share);
}

static void sweep_axis(Crowd *crowd, const Moves *moves, const Word *in, Word *out) {
  const Run *run = &crowd->run;
  const Geometry *geometry = &run->geometry;
  gboolean narrow = axis_is_narrow(geometry);
  gsize unit = narrow ? LANES : BLOCK_ROWS;
  Sweep sweep = {crowd, moves, in, out, .items = round_up(geometry->rows, unit) / unit};
  run_sweep(crowd, narrow ? run->kernels->move_narrow_axis : run->kernels->move_axis, &sweep,
            geometry->words, TRUE);
}

/* A piece never blocks the vertex where the mover already stands. */
static void sweep_blocked_axis(Crowd *crowd, const Moves *moves, const Word *in, Word *out) {
  const Geometry *geometry = &crowd->run.geometry;
  for (gsize i = 0, end = geometry->words; i < end; i++)
    crowd->spare[i] = in[i] & ~crowd->occupied[i];
  sweep_axis(crowd, moves, crowd->spare, out);
  for (gsize strip = 0; strip < geometry->strips; strip++) {
    Word stays = crowd->axis_stays[strip];
    for (gsize i = strip * geometry->stride, end = i + geometry->rows; stays && i < end; i++)
      out[i] |= in[i] & stays;
  }
}

/* How many ways the other pieces, and `moved` of this one's copies, can stand. */
static gsize count_settings(const Crowd *crowd, const Group *group, guint moved) {
  const Geometry *geometry = &crowd->run.geometry;
  gsize own = multiset_count(&geometry->multisets, group->copies);
  gsize others = own == geometry->rows ? 1 : geometry->rows / own;
  return others * multiset_count(&geometry->multisets, moved);
}

static void sweep_lines(Crowd *crowd, Sweep *sweep) {
  gsize lines = count_settings(crowd, sweep->group, sweep->moved);
  sweep->items = lines;
  /* Lines of a team cross, so threads cannot add to them at once. */
  run_sweep(crowd, crowd->run.kernels->move_lines, sweep, lines * crowd->run.geometry.n,
            !sweep->adds || sweep->group->copies == 1);
}

static void sweep_phase(Crowd *crowd, Sweep *sweep) {
  const Geometry *geometry = &crowd->run.geometry;
  const Group *group = sweep->group;
  gsize settings = count_settings(crowd, group, sweep->moved);
  guint waiting = group->copies - sweep->moved;
  if (waiting == 1 && group->inner == 1) { /* runs would be one word long */
    sweep_lines(crowd, sweep);
    return;
  }
  sweep->items = (group->inner == 1 ? settings : settings / group->inner) * geometry->n;
  run_sweep(crowd, crowd->run.kernels->move_runs, sweep,
            settings * multiset_count(&geometry->multisets, waiting), TRUE);
}

/* The copies move one after another, the lowest first, at no cost in plies. */
static void sweep_group(Crowd *crowd, const Moves *moves, const Group *group, const Word *in,
                        Word *out) {
  for (gsize strip = 0; strip < crowd->run.geometry.strips; strip++) {
    gsize cell = cell_of(&crowd->run, strip, 0);
    Sweep sweep = {crowd, moves, in + cell, .masks = moves_masks(moves, strip), .group = group};
    for (sweep.moved = group->copies; sweep.moved-- > 0; sweep.in = sweep.out) {
      sweep.out = sweep.moved ? crowd->phases[sweep.moved % 2] : out + cell;
      sweep_phase(crowd, &sweep);
    }
  }
}

static void add_one_of_group(Crowd *crowd, const Moves *moves, const Group *group, const Word *in,
                             Word *out) {
  for (gsize strip = 0; strip < crowd->run.geometry.strips; strip++) {
    gsize cell = cell_of(&crowd->run, strip, 0);
    sweep_lines(crowd, &(Sweep){crowd, moves, in + cell, out + cell, TRUE,
                                moves_masks(moves, strip), group, group->copies - 1, 0});
  }
}

void crowd_move_one(Crowd *crowd, FieldSet movers, const Word *in, Word *out) {
  const Run *run = &crowd->run;
  guint axis = run->plan->axis;
  gboolean written = FALSE;
  if (has_field(movers, axis)) {
    (crowd->occupied ? sweep_blocked_axis : sweep_axis)(crowd, &crowd->alone[axis], in, out);
    written = TRUE;
  }
  EACH_BIT (piece, movers) {
    const Group *group = group_of(crowd, piece);
    if (!group) continue;
    gboolean blocked = (run->rules->fields[piece].avoid & ~bit_of(axis)) != 0;
    if (!written && group->copies == 1 && !blocked) {
      sweep_group(crowd, &crowd->alone[piece], group, in, out);
    } else {
      if (!written) memset(out, 0, run->geometry.words * sizeof(Word));
      add_one_of_group(crowd, &crowd->alone[piece], group, in, out);
    }
    written = TRUE;
  }
}

void crowd_move(Crowd *crowd, guint turn, const Word *in, Word *out) {
  const Run *run = &crowd->run;
  const Turn *entry = &run->rules->turns[turn];
  guint piece = first_mover(entry);
  if (!moves_together(run->rules, entry)) {
    crowd_move_one(crowd, entry->movers, in, out);
  } else if (piece != run->plan->axis) {
    sweep_group(crowd, &crowd->together[piece], group_of(crowd, piece), in, out);
  } else {
    sweep_group(crowd, &crowd->together[piece], group_of(crowd, piece), in, crowd->spare);
    sweep_axis(crowd, &crowd->together[piece], crowd->spare, out);
  }
  if (!(crowd->passing >> turn & 1)) return;
  const Word *stuck = crowd->stuck[turn];
  for (gsize i = 0, end = run->geometry.words; i < end; i++) out[i] |= in[i] & stuck[i];
}
