/* Takes what a turn has gained, and passes it to the turn before. */
#include "solve/tile/kernels/variant.h"
#include "solve/tile/sweep/sweep.h"

static inline Word *wanted_before(const Sweeper *sweeper, const Gain *gain) {
  const TileRun *run = &sweeper->run;
  return sweeper->wanted[gain->track][turn_before(run->rules, gain->turn)] +
         cell_of(run->layout.shapes, gain->strip, gain->tile);
}

ALWAYS_INLINE void announce(Sweeper *sweeper, const Gain *gain, gboolean shared_rows) {
  TileRun *run = &sweeper->run;
  add_bits(&sweeper->due[gain->track], bit_of(turn_before(run->rules, gain->turn)),
           run->pool->sharing);
  run_note(run, gain, shared_rows);
}

void KERNEL(seed_sweeper)(TileRun *run, Gain *gain) {
  Word *wanted = wanted_before((Sweeper *)run, gain);
  for (gsize r = 0, rows = count_bits(gain->rows); r < rows; r += VECTOR_WORDS)
    *(Vector *)(wanted + r) ^= *(const Vector *)(gain->words + r);
  announce((Sweeper *)run, gain, run->pool->sharing && run->layout.shapes->strips > 1);
}

/* Narrows `result` to the open positions that reach the goal, closes them, and returns their rows.
 */
ALWAYS_INLINE Word close_rows(Word *result, Word flip, Word *open, Word *wanted, gsize rows,
                              Vector *still_open) {
  Word gaining = 0;
  for (gsize r = 0; r < rows; r += VECTOR_WORDS) {
    Vector gained = (*(Vector *)(result + r) ^ flip) & *(Vector *)(open + r);
    *(Vector *)(result + r) = gained;
    *still_open |= *(Vector *)(open + r) ^= gained;
    *(Vector *)(wanted + r) ^= gained;
    gaining |= words_with(gained, ALL_BITS) << r;
  }
  return gaining;
}

void KERNEL(take_gains)(gpointer data, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  GainJob *job = data;
  gsize gaining_rows = 0;
  const TileRun *run = &job->sweeper->run;
  Word flip = all_if(!track_chooses(run, job->track, job->turn));
  guint8 *closed = job->sweeper->closed[job->turn];
  for (gsize tile = begin; tile < end; tile++) {
    Vector still_open = {0};
    for (gsize strip = 0; strip < run->layout.shapes->strips && !closed[tile]; strip++) {
      gsize cell = cell_of(run->layout.shapes, strip, tile);
      Gain gain = {job->track, job->turn, strip, tile, job->result + cell, 0};
      gain.rows = close_rows(
          gain.words, flip, run->open[job->turn] + cell, wanted_before(job->sweeper, &gain),
          shape_words(run->layout.shapes,
                      MIN(WORD_BITS, run->layout.shapes->rows - tile * WORD_BITS)),
          &still_open);
      if (gain.rows) announce(job->sweeper, &gain, FALSE);
      gaining_rows += count_bits(gain.rows);
    }
    closed[tile] = !words_with(still_open, ALL_BITS);
  }
  add_to(&job->gaining_rows, gaining_rows, run->pool->sharing);
}
