#include "solve/tile/kernels/variant.h"

static guint64 count(const Word *words, Word flip, const Word *masks, gsize length) {
  guint64 total = 0;
  for (gsize i = 0; i < length; i++)
    total += count_bits((words[i] ^ flip) & (masks ? masks[i] : ALL_BITS));
  return total;
}

const Kernels KERNEL(kernels) = {
    .count = count,
    .step_strips = KERNEL(step_strips),
    .release_strips = KERNEL(release_strips),
    .seed_frontier = KERNEL(seed_frontier),
    .seed_sweeper = KERNEL(seed_sweeper),
    .move_runs = KERNEL(move_runs),
    .move_lines = KERNEL(move_lines),
    .move_axis = KERNEL(move_axis),
    .move_narrow_axis = KERNEL(move_narrow_axis),
    .take_copies = KERNEL(take_copies),
    .take_gains = KERNEL(take_gains),
};
