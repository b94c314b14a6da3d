/* Moves the column piece. */
#include "solve/tile/kernels/lanes.h"
#include "solve/tile/kernels/transpose.h"

static inline gboolean is_closed(const CopyMove *job, gsize first_row) {
  gsize first = first_row / WORD_BITS, end = MIN(first + LANES, job->shape->tiles);
  return job->closed && !memchr(job->closed + first, FALSE, end - first);
}

/* One block of the positions that a move may end in. */
static inline const Word *unblocked(const CopyMove *job, gsize cell, Word *scratch) {
  if (!job->blocked) return job->in + cell;
  for (gsize i = 0; i < BLOCK_ROWS; i += VECTOR_WORDS)
    *(Vector *)(scratch + i) =
        *(const Vector *)(job->in + cell + i) & ~*(const Vector *)(job->blocked + cell + i);
  return scratch;
}

/* Transposed, the piece's vertex picks the word, and it moves as any other. Items are blocks. */
void KERNEL(move_columns)(gpointer data, guint worker, gsize begin, gsize end) {
  const CopyMove *job = data;
  const Layout *layout = &job->sweeper->run.layout;
  const Shape *shape = job->shape;
  Word *before = lanes_of(job->sweeper, worker), *after = before + lane_words(layout);
  for (gsize row = begin * BLOCK_ROWS; row < end * BLOCK_ROWS; row += BLOCK_ROWS) {
    if (is_closed(job, row)) continue;
    for (gsize strip = 0; strip < shape->strips; strip++)
      transpose_lanes(unblocked(job, strip * shape->stride + row, before),
                      after + strip * BLOCK_ROWS);
    lanes_move(job->moves, NULL, layout->columns, after, before);
    for (gsize strip = 0; strip < shape->strips; strip++)
      transpose_lanes(before + strip * BLOCK_ROWS, job->out + strip * shape->stride + row);
  }
}

/* Items are LANES rows. */
void KERNEL(move_narrow_columns)(gpointer data, guint worker G_GNUC_UNUSED, gsize begin,
                                 gsize end) {
  const CopyMove *job = data;
  const Sweeper *sweeper = job->sweeper;
  gsize n = sweeper->run.layout.columns;
  gboolean together = job->moves == &sweeper->together[job->moves->piece];
  const Word *successors = sweeper->column_successors + together * n;
  for (gsize row = begin * LANES; row < end * LANES; row += LANES) {
    Vector in[LANE_VECTORS];
    UNROLLED
    for (guint i = 0; i < LANE_VECTORS; i++) {
      in[i] = ((const Vector *)(job->in + row))[i];
      if (job->blocked) in[i] &= ~((const Vector *)(job->blocked + row))[i];
    }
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
    lanes_store(&missed, job->out + row);
  }
}
