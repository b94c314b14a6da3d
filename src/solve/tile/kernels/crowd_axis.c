/* Moves a crowd's axis piece. */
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
