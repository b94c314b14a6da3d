/* Moves one copy of a piece in the rows.
 *
 * Partway through a team's move, a strip is indexed
 *
 *   [pieces before] [multiset moved] [multiset waiting] [pieces after]
 *
 * The lowest waiting copy moves next. The rows where it is on u form one run, and after a move to v
 * they form one run again: the tail, from u on, of the block of (moved + v). */
#include "solve/tile/kernels/lanes.h"

/* Walks over the first two indices. */
typedef struct {
  gsize outer;
  Vertex moved[MAX_SLOTS];
} Setting;

static void setting_start(Setting *setting, const CopyMove *job, gsize number) {
  const Multisets *sets = &job->sweeper->run.layout.multisets;
  gsize count = multiset_count(sets, job->moved);
  setting->outer = number / count;
  multiset_unrank(sets, number % count, setting->moved, job->moved);
}

ALWAYS_INLINE void setting_next(Setting *setting, const CopyMove *job) {
  const Multisets *sets = &job->sweeper->run.layout.multisets;
  setting->outer += !multiset_next(sets, setting->moved, job->moved);
}

/* Where the block of (moved + v) begins, for each v. */
ALWAYS_INLINE void find_blocks(const Setting *setting, const CopyMove *job, gsize block_words,
                               gsize offset, gsize *restrict places) {
  const Multisets *sets = &job->sweeper->run.layout.multisets;
  multiset_rank_additions(sets, setting->moved, job->moved, places);
  gsize first = setting->outer * multiset_count(sets, job->moved + 1);
  for (gsize v = 0, n = sets->n; (first || block_words > 1) && v < n; v++)
    places[v] = (first + places[v]) * block_words + offset;
}

/* A run's last store spills over into the next run, which then overwrites it: but not past `limit`,
 * where another thread's runs begin. */
ALWAYS_INLINE void move_run(const MoveLists *moves, const Word *masks, Vertex from, const Word *in,
                            const gsize *places, Word *out, gsize length, const Word *limit) {
  for (gsize i = 0; i < length; i += LANES) {
    Lanes sum = lanes_after_move(moves, masks, from, in + i, places);
    if (G_LIKELY(out + i + LANES <= limit)) {
      lanes_store(&sum, out + i);
    } else {
      Word words[LANES];
      lanes_store(&sum, words);
      memcpy(out + i, words, (limit - out - i) * sizeof(Word));
    }
  }
}

/* Items are runs: a setting, and the vertex of the copy that moves. */
void KERNEL(move_runs)(gpointer data, guint worker, gsize begin, gsize end) {
  const CopyMove *job = data;
  const Multisets *sets = &job->sweeper->run.layout.multisets;
  MoveLists moves = *job->moves;
  gsize n = sets->n, weight = job->digit->weight, *places = ranks_of(job->sweeper, worker);
  guint waiting = job->digit->copies - job->moved;
  const gsize *before = multiset_tails(sets, waiting), *after = multiset_tails(sets, waiting - 1);
  Word *out = job->out + ((begin / n + 1) * before[0] - before[begin % n]) * weight;
  const Word *limit = job->out + ((end / n + 1) * before[0] - before[end % n]) * weight;
  if (end == job->items) limit += LANES;

  Setting setting;
  setting_start(&setting, job, begin / n);
  for (gsize item = begin, from = begin % n; item < end; from = 0) {
    find_blocks(&setting, job, after[0] * weight, 0, places);
    for (; from < n && item < end; from++, item++) {
      gsize length = after[from] * weight;
      const Word *in = job->in + after[0] * weight - length;
      if (job->masks)
        move_run(&moves, job->masks, from, in, places, out, length, limit);
      else
        move_run(&moves, NULL, from, in, places, out, length, limit);
      out += length;
    }
    setting_next(&setting, job);
  }
}

/* Takes away the moves of a line that end on a blocker in the rows. A move that stays is never
 * blocked, so that goes straight to the result. */
ALWAYS_INLINE void block_line(const CopyMove *job, const Setting *setting, const gsize *rows, Word *lane) {
  const Layout *layout = &job->sweeper->run.layout;
  const Digit *own = job->digit;
  Vertex slots[MAX_SLOTS];
  SlotSet own_slots = lowest_bits(own->copies) << own->slot;
  if (job->blockers & ~own_slots) layout_decode(layout, rows[0], slots);
  for (guint copy = 0; copy < job->moved; copy++) slots[own->slot + copy] = setting->moved[copy];
  EACH_BIT (slot, job->blockers & ~bit_of(own->slot + job->moved)) {
    Vertex v = slots[slot];
    if (v == layout->n) continue;
    lane[(gsize)v * LANES] = 0;
    if (has_bit(job->moves->loops, v)) job->out[rows[v]] |= job->in[rows[v]];
  }
}

/* A line is the n rows that differ only in the place of one copy. Gathering LANES lines side by
 * side lets them move as vectors. Items are lines. */
void KERNEL(move_lines)(gpointer data, guint worker, gsize begin, gsize end) {
  const CopyMove *job = data;
  const TileRun *run = &job->sweeper->run;
  gsize n = run->layout.multisets.n, weight = job->digit->weight, offset = begin % weight;
  gsize *all_rows = ranks_of(job->sweeper, worker);
  Word *before = lanes_of(job->sweeper, worker), *after = before + lane_words(&run->layout);
  const Word *in = job->in;
  Word *out = job->out;

  Setting setting;
  setting_start(&setting, job, begin / weight);
  for (gsize line = begin; line < end; line += LANES) {
    gsize lanes = MIN(LANES, end - line);
    for (gsize lane = 0; lane < lanes; lane++) {
      gsize *rows = all_rows + lane * n;
      find_blocks(&setting, job, weight, offset, rows);
      for (gsize v = 0; v < n; v++) after[v * LANES + lane] = in[rows[v]];
      if (job->blockers) block_line(job, &setting, rows, after + lane);
      if (++offset < weight) continue;
      offset = 0;
      setting_next(&setting, job);
    }
    if (lanes > 1)
      lanes_move(job->moves, job->masks, n, after, before);
    else
      lane_move(job->moves, job->masks, n, after, before);
    for (gsize lane = 0; lane < lanes; lane++)
      if (job->adds)
        for (gsize v = 0; v < n; v++) out[all_rows[lane * n + v]] |= before[v * LANES + lane];
      else
        for (gsize v = 0; v < n; v++) out[(line + lane) * n + v] = before[v * LANES + lane];
  }
}

/* Where the axis piece stands on a copy, `out` takes the bit that `in` has with that copy off the
 * board. Items are lines, and the tables are whole. */
void KERNEL(take_copies)(gpointer data, guint worker, gsize begin, gsize end) {
  const CopyMove *job = data;
  const Layout *layout = &job->sweeper->run.layout;
  gsize weight = job->digit->weight, offset = begin % weight, *rows = ranks_of(job->sweeper, worker);
  gsize n = layout->n, stride = layout->shapes->stride;
  Setting setting;
  setting_start(&setting, job, begin / weight);
  for (gsize line = begin; line < end; line++) {
    find_blocks(&setting, job, weight, offset, rows);
    for (gsize v = 0, cell = 0; v < n; cell += stride) {
      Word taken = job->in[cell + rows[n]], *restrict out = job->out + cell;
      for (Word bit = 1; bit && v < n; bit <<= 1, v++) out[rows[v]] ^= (out[rows[v]] ^ taken) & bit;
    }
    if (++offset < weight) continue;
    offset = 0;
    setting_next(&setting, job);
  }
}
