/* Moves a crowd's axis piece, and takes a turn's gains. */
#include "solve/tile/kernels/lanes.h"
#include "solve/tile/kernels/transpose.h"

/* Transposed, the piece's vertex picks the word, and it moves as any other. Items are blocks. */
void KERNEL(move_axis)(gpointer data, guint worker, gsize begin, gsize end) {
  const Sweep *sweep = data;
  const Geometry *geometry = &sweep->crowd->run.geometry;
  Word *before = lanes_of(sweep->crowd, worker), *after = before + lane_words(geometry);
  for (gsize row = begin * BLOCK_ROWS; row < end * BLOCK_ROWS; row += BLOCK_ROWS) {
    for (gsize strip = 0; strip < geometry->strips; strip++)
      transpose_lanes(sweep->in + strip * geometry->stride + row, after + strip * BLOCK_ROWS);
    lanes_move(sweep->moves, NULL, geometry->n, after, before);
    for (gsize strip = 0; strip < geometry->strips; strip++)
      transpose_lanes(before + strip * BLOCK_ROWS, sweep->out + strip * geometry->stride + row);
  }
}

/* Items are LANES rows. */
void KERNEL(move_narrow_axis)(gpointer data, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  const Sweep *sweep = data;
  const Crowd *crowd = sweep->crowd;
  gsize n = crowd->run.geometry.n;
  gboolean together = sweep->moves == &crowd->together[sweep->moves->piece];
  const Word *successors = crowd->axis_successors + together * n;
  for (gsize row = begin * LANES; row < end * LANES; row += LANES) {
    const Vector *in = (const Vector *)(sweep->in + row);
    Lanes missed = {0}; /* filled from the top: a true comparison is -1 */
    for (gsize from = n; from-- > 0;) {
      UNROLLED
      for (guint i = 0; i < LANE_VECTORS; i++) {
        missed.parts[i] += missed.parts[i] - (Vector)((in[i] & successors[from]) == 0);
      }
    }
    UNROLLED
    for (guint i = 0; i < LANE_VECTORS; i++) {
      missed.parts[i] = ~missed.parts[i];
    }
    lanes_store(&missed, sweep->out + row);
  }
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
      crowd_add_gain(job->crowd, &gain, rows, FALSE);
    }
}
