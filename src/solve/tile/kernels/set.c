/* One set of kernels, with those that are too small for a file of their own. */
#include "base/subsets.h"
#include "solve/tile/kernels/transpose.h"

static guint64 count(const Word *words, Word flip, const Word *masks, gsize length) {
  guint64 total = 0;
  gsize i = 0;
#if VECTOR_WORDS == 8
  Vector totals = {0};
  for (; !masks && i + VECTOR_WORDS <= length; i += VECTOR_WORDS)
    totals += (Vector)_mm512_popcnt_epi64((__m512i)(*(const Vector *)(words + i) ^ flip));
  total = _mm512_reduce_add_epi64((__m512i)totals);
#endif
  for (; i < length; i++) total += count_bits((words[i] ^ flip) & (masks ? masks[i] : ALL_BITS));
  return total;
}

static Word nonzero_rows(const Word *tile) {
  return rows_with(tile, ALL_BITS);
}

static void transpose(Word *tile) {
  Word transposed[WORD_BITS] = {0};
  transpose_onto(tile, transposed);
  memcpy(tile, transposed, sizeof transposed);
}

static void pack(const Word *words, const Word *masks, gsize length, Word *to) {
  Word held = 0;
  guint used = 0;
  for (gsize i = 0; i < length; i++) {
    Word bits = bits_extract(words[i], masks[i]), spilt = bits >> 1 >> (WORD_BITS - 1 - used);
    *to = held |= bits << used;
    used += count_bits(masks[i]);
    to += used / WORD_BITS;
    held = used >= WORD_BITS ? spilt : held;
    used %= WORD_BITS;
  }
  *to = held;
}

const Kernels KERNEL(kernels) = {
    .count = count,
    .nonzero_rows = nonzero_rows,
    .transpose = transpose,
    .pack = pack,
    .step_strips = KERNEL(step_strips),
    .release_strips = KERNEL(release_strips),
    .deliver_mail = KERNEL(deliver_mail),
    .seed_frontier = KERNEL(seed_frontier),
    .seed_sweeper = KERNEL(seed_sweeper),
    .move_runs = KERNEL(move_runs),
    .move_fibres = KERNEL(move_fibres),
    .move_columns = KERNEL(move_columns),
    .move_narrow_columns = KERNEL(move_narrow_columns),
    .take_copies = KERNEL(take_copies),
    .take_gains = KERNEL(take_gains),
};
