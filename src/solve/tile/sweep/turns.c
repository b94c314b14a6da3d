/* Breaks a turn into sweeps, each the move of one copy. */
#include "solve/tile/sweep/fibres.h"

#define WORDS_A_TASK 8192

static const Digit *digit_of(const Sweeper *sweeper, guint piece) {
  const Layout *layout = &sweeper->run.layout;
  for (const Digit *digit = layout->digits; digit < layout->digits + layout->digit_count; digit++)
    if (digit->piece == piece) return digit;
  return NULL;
}

void sweep_run_kernel(Sweeper *sweeper, PoolTask kernel, CopyMove *job, gsize words,
                      gboolean share) {
  gsize tasks = words / WORDS_A_TASK;
  run_task(&sweeper->run, kernel, job, job->items, tasks ? job->items / tasks + 1 : job->items,
           share);
}

/* Adds to `spare` the unblocked positions of `more`. Returns whether any was new. */
static gboolean widen_walk(Sweeper *sweeper, const Word *more) {
  const Shape *shape = sweeper->run.layout.shapes;
  Word *restrict spare = sweeper->spare, grown = 0;
  for (gsize strip = 0; strip < shape->strips; strip++) {
    StripPlace place = layout_place(&sweeper->run.layout, strip);
    Word columns =
        place_repeat(place, lowest_bits(sweeper->run.layout.columns - place.word * WORD_BITS));
    for (gsize i = cell_of(shape, strip, 0), end = i + shape_words(shape, shape->rows); i < end;
         i++) {
      Word fresh = more[i] & columns & ~sweeper->on_blocker[i] & ~spare[i];
      spare[i] |= fresh;
      grown |= fresh;
    }
  }
  run_meet(&sweeper->run, MEET_FOR_WALK, &grown);
  return grown != 0;
}

/* A walk of several hops grows backward from its end. A piece never blocks the vertex where the
 * mover already stands, so the moves that end there are added last. */
static void sweep_blocked_columns(Sweeper *sweeper, const MoveLists *moves, const Word *in,
                                  Word *out) {
  const Shape *shape = sweeper->run.layout.shapes;
  guint32 hops = sweeper->run.tables->steps[moves->piece].hops;
  if (hops > 1) memcpy(sweeper->spare, in, shape->words * sizeof(Word));
  const Word *ends = hops > 1 ? sweeper->spare : in;
  do sweep_columns(sweeper, moves, ends, sweeper->on_blocker, out);
  while (--hops > 0 && widen_walk(sweeper, out));

  for (gsize strip = 0; strip < shape->strips; strip++) {
    StripPlace place = layout_place(&sweeper->run.layout, strip);
    Word loops = place_repeat(place, moves->loops[place.word]);
    gsize begin = cell_of(shape, strip, 0), end = begin + shape_words(shape, shape->rows);
    for (gsize i = begin; loops && i < end; i++) out[i] |= in[i] & loops;
    for (gsize i = begin; sweeper->returns && i < end; i++) out[i] |= in[i] & sweeper->returns[i];
  }
}

/* How many ways the other pieces, and `moved` of this one's copies, can stand. */
static gsize count_settings(const Sweeper *sweeper, const Digit *digit, guint moved) {
  const Layout *layout = &sweeper->run.layout;
  gsize own = multiset_count(&layout->multisets, digit->copies), rows = layout->shapes->rows;
  return (own == rows ? 1 : rows / own) * multiset_count(&layout->multisets, moved);
}

/* The fibres of a team cross, so threads cannot change them at once. */
static void sweep_fibres(Sweeper *sweeper, PoolTask kernel, CopyMove *job) {
  job->items = count_settings(sweeper, job->digit, job->moved);
  sweep_run_kernel(sweeper, kernel, job, job->items * sweeper->run.layout.multisets.n,
                   !job->adds || job->digit->copies == 1);
}

static void sweep_stage(Sweeper *sweeper, CopyMove *job) {
  const Multisets *multisets = &sweeper->run.layout.multisets;
  const Digit *digit = job->digit;
  gsize settings = count_settings(sweeper, digit, job->moved);
  guint waiting = digit->copies - job->moved;
  if (waiting == 1 && digit->weight == 1) { /* runs would be one word long */
    sweep_fibres(sweeper, sweeper->run.kernels->move_fibres, job);
    return;
  }
  job->items = (digit->weight == 1 ? settings : settings / digit->weight) * multisets->n;
  sweep_run_kernel(sweeper, sweeper->run.kernels->move_runs, job,
                   settings * multiset_count(multisets, waiting), TRUE);
}

/* The copies move one after another, the lowest first, at no cost in plies. */
static void sweep_digit(Sweeper *sweeper, const MoveLists *moves, const Word *in, Word *out) {
  const Shape *shape = sweeper->run.layout.shapes;
  const Digit *digit = digit_of(sweeper, moves->piece);
  for (gsize strip = 0; strip < shape->strips; strip++) {
    gsize cell = cell_of(shape, strip, 0);
    CopyMove job = {sweeper, moves, in + cell, .masks = move_lists_masks(moves, strip),
                    .digit = digit};
    for (job.moved = digit->copies; job.moved-- > 0; job.in = job.out) {
      job.out = job.moved ? sweeper->stages[job.moved % 2] : out + cell;
      sweep_stage(sweeper, &job);
    }
  }
}

static void add_one_of_digit(Sweeper *sweeper, const MoveLists *moves, SlotSet blockers,
                             const Word *in, Word *out) {
  const Shape *shape = sweeper->run.layout.shapes;
  const Digit *digit = digit_of(sweeper, moves->piece);
  for (gsize strip = 0; strip < shape->strips; strip++) {
    gsize cell = cell_of(shape, strip, 0);
    CopyMove job = {sweeper,
                    moves,
                    in + cell,
                    out + cell,
                    .adds = TRUE,
                    .masks = move_lists_masks(moves, strip),
                    .digit = digit,
                    .moved = digit->copies - 1,
                    .blockers = blockers};
    if (sweeper->turn != ALL_RESULTS)
      job.fibres =
          fibres_that_matter(sweeper, digit, job.in, sweeper->run.open[sweeper->turn] + cell);
    sweep_fibres(sweeper, sweeper->run.kernels->move_fibres, &job);
  }
}

/* The first victim on a vertex is the one that is taken, so its sweep comes last. */
static void take_by_column_piece(Sweeper *sweeper, FieldSet victims, const Word *in) {
  memcpy(sweeper->resolved, in, sweeper->run.layout.shapes->words * sizeof(Word));
  for (guint piece = sweeper->run.rules->piece_count; piece-- > 0;) {
    if (!has_field(victims, piece)) continue;
    const Digit *digit = digit_of(sweeper, piece);
    sweep_fibres(sweeper, sweeper->run.kernels->take_copies,
                 &(CopyMove){sweeper, NULL, in, sweeper->resolved, .adds = TRUE, .digit = digit,
                             .moved = digit->copies - 1});
  }
}

static void take_column_piece(Sweeper *sweeper, const Word *on_captor, const Word *in) {
  const Layout *layout = &sweeper->run.layout;
  const Shape *shape = layout->shapes;
  Word *off_rows = memset(sweeper->off_rows, 0, shape->tiles * sizeof(Word));
  gsize off_strip;
  guint bytes = shape->bytes, off_bit = layout_bit(layout, layout->n);
  if (layout_find_strip(layout, layout->n, &off_strip))
    for (gsize row = 0, cell = cell_of(shape, off_strip, 0); row < shape->rows; row++)
      off_rows[row / WORD_BITS] |= (segment_get(in + cell, row, bytes) >> off_bit & 1)
                                   << row % WORD_BITS;
  if (sweeper->run.peers && run_meet(&sweeper->run, MEET_FOR_CAPTURES, NULL))
    sweeper->run.peers->combine(off_rows, shape->tiles, COMBINE_BITS);
  for (gsize strip = 0; strip < shape->strips; strip++)
    for (gsize row = 0, cell = cell_of(shape, strip, 0); row < shape->rows; row++) {
      Word kept = segment_get(in + cell, row, bytes), taken = all_if(has_bit(off_rows, row));
      segment_set(sweeper->resolved + cell, row, bytes,
                  kept ^ ((kept ^ taken) & segment_get(on_captor + cell, row, bytes)));
    }
}

/* The positions that are in `in` once the piece has taken what it stands on. */
static const Word *resolve_captures(Sweeper *sweeper, guint piece, const Word *in) {
  FieldSet victims = sweeper->run.tables->steps[piece].victims;
  if (!victims) return in;
  if (piece == sweeper->run.layout.column_piece)
    take_by_column_piece(sweeper, victims, in);
  else
    take_column_piece(sweeper, sweeper->on_captor[piece], in);
  return sweeper->resolved;
}

void sweep_one_copy(Sweeper *sweeper, FieldSet movers, const Word *in, Word *out) {
  const TileRun *run = &sweeper->run;
  guint column_piece = run->layout.column_piece;
  gboolean written = has_field(movers, column_piece);
  if (written && sweeper->on_blocker)
    sweep_blocked_columns(sweeper, &sweeper->alone[column_piece],
                          resolve_captures(sweeper, column_piece, in), out);
  else if (written)
    sweep_columns(sweeper, &sweeper->alone[column_piece],
                  resolve_captures(sweeper, column_piece, in), NULL, out);
  EACH_BIT (piece, movers) {
    const Digit *digit = digit_of(sweeper, piece);
    if (!digit) continue;
    const Word *resolved = resolve_captures(sweeper, piece, in);
    SlotSet blockers =
        tables_slots(run->tables, run->tables->steps[piece].blockers & ~bit_of(column_piece));
    if (!written && digit->copies == 1 && !blockers) {
      sweep_digit(sweeper, &sweeper->alone[piece], resolved, out);
    } else {
      if (!written) memset(out, 0, run->layout.shapes->words * sizeof(Word));
      add_one_of_digit(sweeper, &sweeper->alone[piece], blockers, resolved, out);
    }
    written = TRUE;
  }
}

void sweep_turn(Sweeper *sweeper, guint turn, const Word *in, Word *out) {
  const TileRun *run = &sweeper->run;
  const TurnRule *rule = &run->tables->turns[turn];
  guint piece = __builtin_ctzll(rule->steps);
  if (!rule->together) {
    sweep_one_copy(sweeper, rule->steps, in, out);
  } else if (piece != run->layout.column_piece) {
    sweep_digit(sweeper, &sweeper->together[piece], resolve_captures(sweeper, piece, in), out);
  } else {
    sweep_digit(sweeper, &sweeper->together[piece], in, sweeper->spare);
    sweep_columns(sweeper, &sweeper->together[piece], sweeper->spare, NULL, out);
  }
  if (!(sweeper->passing >> turn & 1)) return;
  const Word *stuck = sweeper->stuck[turn];
  for (gsize i = 0, end = run->layout.shapes->words; i < end; i++) out[i] |= in[i] & stuck[i];
}
