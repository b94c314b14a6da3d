/* Moves one copy along the fibres of sweep/fibres.h. Consecutive fibres, as many as have their
 * segments in LANES words, are gathered side by side, so that they move as vectors. They differ
 * only in the digits after the mover's, and then their rows are side by side already; or else only
 * in the highest of the other copies:
 *
 *              mover on  0   1   2   3   4
 *   others {2}           02  12  22  23  24       below the highest copy of the first fibre,
 *   others {3}           03  13  23  33  34       the rows of a column are consecutive
 *                        \____/ */
#include "solve/tile/kernels/setting.h"

/* The next fibres have the next rows, but in more streams than the processor follows. */
#define PREFETCH_BYTES (3 * LANE_BYTES)

typedef struct {
  gsize lanes;
  gsize aligned;             /* for a mover below this vertex, lane i has row rows[v] + i */
  const gsize *rows;         /* of the first fibre, by vertex */
  gsize doubled[LANE_BYTES]; /* the row in which the mover joins the highest copy of each fibre */
} FibreBatch;

ALWAYS_INLINE gsize row_of(const FibreBatch *batch, gsize lane, gsize v) {
  if (v < batch->aligned) return batch->rows[v] + lane;
  gsize other = v - batch->aligned;
  return other < lane ? batch->doubled[other] + lane - other : batch->doubled[lane] + other - lane;
}

/* Takes away the moves of a fibre that end on a blocker in the rows. A move that stays is never
 * blocked, so that goes straight to the result. */
ALWAYS_INLINE void block_fibre(const CopyMove *job, const Setting *setting, const FibreBatch *batch,
                               gsize lane, Word *after, guint bytes) {
  const Layout *layout = &job->sweeper->run.layout;
  const Digit *own = job->digit;
  Vertex slots[MAX_SLOTS];
  if (job->blockers & ~(lowest_bits(own->copies) << own->slot))
    layout_decode(layout, row_of(batch, lane, 0), slots);
  for (guint copy = 0; copy < job->moved; copy++)
    slots[own->slot + copy] =
        setting->moved[copy] + (own->weight == 1 && copy + 1 == job->moved ? lane : 0);
  EACH_BIT (slot, job->blockers & ~bit_of(own->slot + job->moved)) {
    gsize v = slots[slot];
    if (v == layout->n) continue;
    segment_set(after + v * LANES, lane, bytes, 0);
    gsize row = row_of(batch, lane, v);
    if (has_bit(job->moves->loops, v))
      segment_add(job->out, row, bytes, segment_get(job->in, row, bytes));
  }
}

/* Unused lanes read on into the next rows, or the strip's slack. */
ALWAYS_INLINE void gather(const FibreBatch *batch, gsize n, const Word *in, Word *restrict after,
                          guint bytes) {
  for (gsize v = 0; v < batch->aligned; v++) {
    Lanes lanes = {0};
    const char *segments = (const char *)in + batch->rows[v] * bytes;
    __builtin_prefetch(segments + PREFETCH_BYTES);
    lanes_add(&lanes, segments, ALL_BITS);
    lanes_store(&lanes, after + v * LANES);
  }
  /* As row_of() says, but without its branches: the rest lie in one run for each lane. */
  for (gsize lane = 0; batch->aligned < n && lane < batch->lanes; lane++) {
    gsize run = batch->doubled[lane];
    Word *corner = after + (batch->aligned + lane) * LANES;
    for (gsize i = 0, end = n - batch->aligned - lane; i < end; i++)
      segment_set(corner + i * LANES, lane, bytes, segment_get(in, run + i, bytes));
    for (gsize i = 1; lane + i < batch->lanes; i++)
      segment_set(corner, lane + i, bytes, segment_get(in, run + i, bytes));
  }
}

/* Unused lanes add nothing to their rows. Those rows may be another thread's only when `shared`. */
ALWAYS_INLINE void scatter(const FibreBatch *batch, gsize n, const Word *before, Word *restrict out,
                           gboolean shared, guint bytes) {
  static const Word ones_then_zeros[2 * LANES] = {ALL_BITS, ALL_BITS, ALL_BITS, ALL_BITS,
                                                  ALL_BITS, ALL_BITS, ALL_BITS, ALL_BITS};
  const Vector *used =
      (const Vector *)((const char *)(ones_then_zeros + LANES) - batch->lanes * bytes);
  gsize v = 0;
  for (; v < batch->aligned && (!shared || batch->lanes * bytes == LANE_BYTES); v++) {
    char *segments = (char *)out + batch->rows[v] * bytes;
    __builtin_prefetch(segments + PREFETCH_BYTES, 1);
    UNROLLED
    for (guint i = 0; i < LANE_VECTORS; i++) {
      ((Vector *)segments)[i] |= ((const Vector *)(before + v * LANES))[i] & used[i];
    }
  }
  for (; v < n; v++)
    for (gsize lane = 0; lane < batch->lanes; lane++)
      segment_add(out, row_of(batch, lane, v), bytes, segment_get(before + v * LANES, lane, bytes));
}

ALWAYS_INLINE void move_batch(const CopyMove *job, const Setting *setting, FibreBatch *batch,
                              gsize fibre, guint worker, guint bytes) {
  const TileRun *run = &job->sweeper->run;
  gsize n = run->layout.multisets.n;
  Word *before = lanes_of(job->sweeper, worker), *after = before + lane_words(&run->layout);
  batch->doubled[0] = batch->aligned < n ? batch->rows[batch->aligned] : 0;
  for (gsize lane = 1; lane < LANE_BYTES / bytes; lane++)
    batch->doubled[lane] = batch->doubled[lane - 1] + n - (batch->aligned + lane - 1);

  gather(batch, n, job->in, after, bytes);
  for (gsize lane = 0; job->blockers && lane < batch->lanes; lane++)
    block_fibre(job, setting, batch, lane, after, bytes);
  if (batch->lanes > 1)
    lanes_move(job->moves, job->masks, n, after, before);
  else
    lane_move(job->moves, job->masks, n, LANES, after, before);
  Word *out = job->out;
  if (job->adds)
    scatter(batch, n, before, out, run->pool->sharing, bytes);
  else
    for (gsize lane = 0, lanes = batch->lanes; lane < lanes; lane++)
      for (gsize v = 0; v < n; v++)
        segment_set(out, (fibre + lane) * n + v, bytes,
                    segment_get(before + v * LANES, lane, bytes));
}

ALWAYS_INLINE gboolean any_matters(const Word *fibres, gsize first, gsize count) {
  for (gsize fibre = first; fibres && fibre < first + count; fibre++)
    if (has_bit(fibres, fibre)) return TRUE;
  return !fibres;
}

ALWAYS_INLINE void move_batches(const CopyMove *job, guint worker, gsize begin, gsize end,
                                guint bytes) {
  gsize n = job->sweeper->run.layout.multisets.n, weight = job->digit->weight,
        offset = begin % weight;
  gsize *rows = ranks_of(job->sweeper, worker);
  Setting setting;
  setting_start(&setting, job, begin / weight);
  Vertex *highest = weight == 1 && job->moved ? &setting.moved[job->moved - 1] : NULL;
  FibreBatch batch;
  batch.rows = rows;
  for (gsize fibre = begin; fibre < end; fibre += batch.lanes) {
    batch.aligned = highest ? *highest : n;
    batch.lanes =
        MIN(MIN(LANE_BYTES / bytes, end - fibre), highest ? n - *highest : weight - offset);
    if (any_matters(job->fibres, fibre, batch.lanes)) {
      find_blocks(&setting, job, weight, offset, rows);
      move_batch(job, &setting, &batch, fibre, worker, bytes);
    }
    if (highest) *highest += batch.lanes - 1;
    if (!highest && (offset += batch.lanes) < weight) continue;
    offset = 0;
    setting_next(&setting, job);
  }
}

__attribute__((noinline)) static void move_slim_batches(const CopyMove *job, guint worker,
                                                        gsize begin, gsize end, guint bytes) {
  if (bytes == sizeof(HalfWord))
    move_batches(job, worker, begin, end, sizeof(HalfWord));
  else if (bytes == sizeof(QuarterWord))
    move_batches(job, worker, begin, end, sizeof(QuarterWord));
  else
    move_batches(job, worker, begin, end, 1);
}

/* Items are fibres. */
void KERNEL(move_fibres)(gpointer data, guint worker, gsize begin, gsize end) {
  const CopyMove *job = data;
  const Layout *layout = &job->sweeper->run.layout;
  gsize n = layout->multisets.n;
  if (layout_is_slim(layout))
    move_slim_batches(job, worker, begin, end, layout->shapes->bytes);
  else if (job->digit->weight > 1 || job->moved || job->adds)
    move_batches(job, worker, begin, end, WHOLE_WORD);
  else /* each fibre's rows are consecutive */
    for (gsize row = begin * n; row < end * n; row += n)
      lane_move(job->moves, job->masks, n, 1, job->in + row, job->out + row);
}

ALWAYS_INLINE void take_in_strip(const Word *in, Word *out, const gsize *rows, gsize v, gsize n,
                                 guint bytes) {
  Word taken = segment_get(in, rows[n], bytes);
  for (Word bit = 1, end = MIN(n, v + (gsize)bytes * 8); v < end; bit <<= 1, v++) {
    Word kept = segment_get(out, rows[v], bytes);
    segment_set(out, rows[v], bytes, kept ^ ((kept ^ taken) & bit));
  }
}

/* Where the column piece stands on a copy, `out` takes the bit that `in` has with that copy off the
 * board. Items are fibres, and the tables are whole. */
void KERNEL(take_copies)(gpointer data, guint worker, gsize begin, gsize end) {
  const CopyMove *job = data;
  const Layout *layout = &job->sweeper->run.layout;
  gsize weight = job->digit->weight, offset = begin % weight,
        *rows = ranks_of(job->sweeper, worker);
  gsize n = layout->n, stride = layout->shapes->stride;
  Setting setting;
  setting_start(&setting, job, begin / weight);
  for (gsize fibre = begin; fibre < end; fibre++) {
    find_blocks(&setting, job, weight, offset, rows);
    for (gsize strip = 0, cell = 0; strip < layout->shapes->strips; strip++, cell += stride) {
      guint bytes = layout->shapes->bytes;
      take_in_strip(job->in + cell, job->out + cell, rows, layout_strip(layout, strip) * bytes * 8,
                    n, bytes);
    }
    if (++offset < weight) continue;
    offset = 0;
    setting_next(&setting, job);
  }
}
