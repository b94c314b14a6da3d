/* Takes what a crowd's turn has gained, and passes it to the turn before. */
#include "solve/tile/kernels/variant.h"

static inline Word *wanted_before(const Crowd *crowd, const Gain *gain) {
  const Run *run = &crowd->run;
  return crowd->wanted[gain->track][turn_before(run->rules, gain->turn)] +
         cell_of(run, gain->strip, gain->tile);
}

ALWAYS_INLINE void announce(Crowd *crowd, const Gain *gain, gboolean shared_rows) {
  Run *run = &crowd->run;
  add_bits(&crowd->due[gain->track], bit_of(turn_before(run->rules, gain->turn)),
           run->pool.sharing);
  run_note(run, gain, shared_rows);
}

void KERNEL(seed_crowd)(Run *run, Gain *gain) {
  Word *wanted = wanted_before((Crowd *)run, gain);
  for (gsize r = 0, rows = count_bits(gain->rows); r < rows; r += VECTOR_WORDS)
    *(Vector *)(wanted + r) ^= *(const Vector *)(gain->words + r);
  announce((Crowd *)run, gain, run->pool.sharing && run->geometry.strips > 1);
}

/* Narrows `result` to the open positions that reach the goal, closes them, and returns their rows.
 */
ALWAYS_INLINE Word close_rows(Word *result, Word flip, Word *open, Word *wanted, gsize rows) {
  Word gaining = 0;
  for (gsize r = 0; r < rows; r += VECTOR_WORDS) {
    Vector gained = (*(Vector *)(result + r) ^ flip) & *(Vector *)(open + r);
    *(Vector *)(result + r) = gained;
    *(Vector *)(open + r) ^= gained;
    *(Vector *)(wanted + r) ^= gained;
    gaining |= words_with(gained, ALL_BITS) << r;
  }
  return gaining;
}

void KERNEL(take_gains)(gpointer data, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  const Harvest *job = data;
  const Run *run = &job->crowd->run;
  Word flip = all_if(!track_chooses(run, job->track, job->turn));
  for (gsize strip = 0; strip < run->geometry.strips; strip++)
    for (gsize tile = begin; tile < end; tile++) {
      gsize cell = cell_of(run, strip, tile);
      Gain gain = {job->track, job->turn, strip, tile, job->result + cell, 0};
      gain.rows = close_rows(gain.words, flip, run->open[job->turn] + cell,
                             wanted_before(job->crowd, &gain),
                             MIN(WORD_BITS, run->geometry.rows - tile * WORD_BITS));
      if (gain.rows) announce(job->crowd, &gain, FALSE);
    }
}
