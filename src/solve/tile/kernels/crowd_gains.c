/* Takes what a crowd's turn has gained, and passes it to the turn before. */
#include "solve/tile/kernels/variant.h"

ALWAYS_INLINE void pass_on(Crowd *crowd, const Gain *gain, gboolean shared_rows) {
  Run *run = &crowd->run;
  guint before = turn_before(run->rules, gain->turn);
  Word *wanted = crowd->wanted[gain->track][before] + cell_of(run, gain->strip, gain->tile);
  const Word *words = gain->words;
  for (gsize r = 0, rows = count_bits(gain->rows); r < rows; r += VECTOR_WORDS)
    *(Vector *)(wanted + r) ^= *(const Vector *)(words + r);
  add_bits(&crowd->due[gain->track], bit_of(before), run->crew.sharing);
  run_note(run, gain, shared_rows);
}

void KERNEL(seed_crowd)(Run *run, Gain *gain) {
  pass_on((Crowd *)run, gain, run->crew.sharing);
}

/* Narrows `result` to the open positions that reach the goal, and closes them. */
ALWAYS_INLINE gboolean close_rows(Word *result, Word flip, Word *open, gsize rows) {
  Vector any = {0};
  for (gsize i = 0; i < rows; i += VECTOR_WORDS) {
    Vector gained = (*(Vector *)(result + i) ^ flip) & *(Vector *)(open + i);
    *(Vector *)(result + i) = gained;
    *(Vector *)(open + i) ^= gained;
    any |= gained;
  }
  return vector_union(&any) != 0;
}

void KERNEL(take_gains)(gpointer data, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  const Harvest *job = data;
  const Run *run = &job->crowd->run;
  Word flip = all_if(!track_chooses(run, job->track, job->turn));
  for (gsize strip = 0; strip < run->geometry.strips; strip++)
    for (gsize tile = begin; tile < end; tile++) {
      gsize cell = cell_of(run, strip, tile);
      gsize rows = MIN(WORD_BITS, run->geometry.rows - tile * WORD_BITS);
      if (!close_rows(job->result + cell, flip, run->open[job->turn] + cell, rows)) continue;
      Gain gain = {job->track, job->turn, strip, tile, job->result + cell, lowest_bits(rows)};
      pass_on(job->crowd, &gain, FALSE);
    }
}
