/* Partway through a team's move, a strip is indexed
 *
 *   [pieces before] [multiset moved] [multiset waiting] [pieces after]
 *
 * A setting is a value of the first two indices. */
#pragma once

#include "solve/tile/kernels/lanes.h"

typedef struct {
  gsize outer;
  Vertex moved[MAX_SLOTS];
} Setting;

static inline void setting_start(Setting *setting, const CopyMove *job, gsize number) {
  const Multisets *sets = &job->sweeper->run.layout.multisets;
  gsize count = multiset_count(sets, job->moved);
  setting->outer = number / count;
  multiset_unrank(sets, number % count, setting->moved, job->moved);
}

ALWAYS_INLINE void setting_next(Setting *setting, const CopyMove *job) {
  const Multisets *sets = &job->sweeper->run.layout.multisets;
  setting->outer += !multiset_next(sets, setting->moved, job->moved);
}

/* Where the block of (moved + v) begins, for each v, in the unit of `block_size`. */
ALWAYS_INLINE void find_blocks(const Setting *setting, const CopyMove *job, gsize block_size,
                               gsize within, gsize *restrict offsets) {
  const Multisets *sets = &job->sweeper->run.layout.multisets;
  multiset_rank_additions(sets, setting->moved, job->moved, offsets);
  gsize first = setting->outer * multiset_count(sets, job->moved + 1);
  for (gsize v = 0, n = sets->n; (first || block_size > 1) && v < n; v++)
    offsets[v] = (first + offsets[v]) * block_size + within;
}
