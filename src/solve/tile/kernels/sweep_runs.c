/* Moves the lowest waiting copy of a team. The rows where it is on u form one run, and after a move
 * to v they form one run again: the tail, from u on, of the block of (moved + v). */
#include "solve/tile/kernels/setting.h"

/* A run's last store spills over into the next run, which then overwrites it: but not past `limit`,
 * where another thread's runs begin. */
ALWAYS_INLINE void move_run(const MoveLists *moves, const Word *masks, Vertex from, const char *in,
                            const gsize *offsets, char *out, gsize length, const char *limit) {
  for (gsize i = 0; i < length; i += LANE_BYTES) {
    Lanes sum = lanes_after_move(moves, masks, from, in + i, offsets);
    if (G_LIKELY(out + i + LANE_BYTES <= limit)) {
      lanes_store(&sum, out + i);
    } else {
      Word words[LANES];
      lanes_store(&sum, words);
      memcpy(out + i, words, limit - out - i);
    }
  }
}

/* Items are runs: a setting, and the vertex of the copy that moves. */
void KERNEL(move_runs)(gpointer data, guint worker, gsize begin, gsize end) {
  const CopyMove *job = data;
  const Multisets *sets = &job->sweeper->run.layout.multisets;
  MoveLists moves = *job->moves;
  gsize weight = job->digit->weight * job->sweeper->run.layout.shapes->bytes; /* in bytes */
  gsize n = sets->n, *offsets = ranks_of(job->sweeper, worker);
  guint waiting = job->digit->copies - job->moved;
  const gsize *before = multiset_tails(sets, waiting), *after = multiset_tails(sets, waiting - 1);
  char *out = (char *)job->out + ((begin / n + 1) * before[0] - before[begin % n]) * weight;
  const char *limit = (char *)job->out + ((end / n + 1) * before[0] - before[end % n]) * weight;
  if (end == job->items) limit += LANE_BYTES;

  Setting setting;
  setting_start(&setting, job, begin / n);
  for (gsize item = begin, from = begin % n; item < end; from = 0) {
    find_blocks(&setting, job, after[0] * weight, 0, offsets);
    for (; from < n && item < end; from++, item++) {
      gsize length = after[from] * weight;
      const char *in = (const char *)job->in + after[0] * weight - length;
      if (job->masks)
        move_run(&moves, job->masks, from, in, offsets, out, length, limit);
      else
        move_run(&moves, NULL, from, in, offsets, out, length, limit);
      out += length;
    }
    setting_next(&setting, job);
  }
}
