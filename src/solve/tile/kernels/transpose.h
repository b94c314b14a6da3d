/* Transposing 64 x 64 bits, so that bit c of word r becomes bit r of word c. It takes six swaps,
 * in any order. The swap of size s exchanges the two marked quarters of every 2s x 2s block:
 *
 *             bit 0   s
 *      word 0  |    | ** |
 *      word s  | ** |    |     */
#pragma once

#include "solve/tile/kernels/variant.h"
#include "solve/tile/layout.h"

ALWAYS_INLINE void swap_quarters(Vector *upper, Vector *lower, guint size) {
  Word left_halves = ALL_BITS / (((Word)1 << size) + 1);
  Vector difference = ((*upper >> size) ^ *lower) & left_halves;
  *lower ^= difference;
  *upper ^= difference << size;
}

/* The swaps of size `unit` up to count / 2 * unit, in registers, on `count` vectors that lie `gap`
 * vectors apart and hold words `unit` apart. */
ALWAYS_INLINE void run_swaps(const Vector *from, Vector *to, gsize gap, guint count, guint unit) {
  Vector held[8];
  UNROLLED
  for (guint i = 0; i < count; i++) held[i] = from[i * gap];
  UNROLLED
  for (guint size = 1; size < count; size *= 2) {
    UNROLLED
    for (guint i = 0; i < count; i++) {
      if (!(i & size)) swap_quarters(&held[i], &held[i + size], size * unit);
    }
  }
  UNROLLED
  for (guint i = 0; i < count; i++) to[i * gap] = held[i];
}

/* LANES tiles at once, interleaved word by word, which needs no shuffle. */
ALWAYS_INLINE void transpose_lanes(const Word *from, Word *to) {
  const gsize row = LANES / VECTOR_WORDS;
  Vector *out = (Vector *)to;
  for (gsize i = 0; i < 8 * row; i++) run_swaps((const Vector *)from + i, out + i, 8 * row, 8, 8);
  for (gsize block = 0; block < WORD_BITS * row; block += 8 * row)
    for (gsize i = block; i < block + row; i++) run_swaps(out + i, out + i, row, 8, 1);
}

#if VECTOR_WORDS == 8
#include "solve/tile/kernels/transpose_bytes.h"
#else
/* The swaps smaller than a vector, after shuffles that set each word across from its partner. */
ALWAYS_INLINE void run_inner_swaps(Vector *a, Vector *b) {
  Vector x = *a, y = *b;
#if VECTOR_WORDS == 4
  Vector low = {x[0], x[1], y[0], y[1]}, high = {x[2], x[3], y[2], y[3]};
  swap_quarters(&low, &high, 2);
  Vector even = {low[0], high[0], low[2], high[2]}, odd = {low[1], high[1], low[3], high[3]};
  swap_quarters(&even, &odd, 1);
  low = (Vector){even[0], odd[0], even[2], odd[2]};
  high = (Vector){even[1], odd[1], even[3], odd[3]};
  *a = (Vector){low[0], low[1], high[0], high[1]};
  *b = (Vector){low[2], low[3], high[2], high[3]};
#else
  Vector even = {x[0], y[0]}, odd = {x[1], y[1]};
  swap_quarters(&even, &odd, 1);
  *a = (Vector){even[0], odd[0]};
  *b = (Vector){even[1], odd[1]};
#endif
}

/* Adds the transpose of `words` to `to`. */
ALWAYS_INLINE void transpose_onto(const Word *words, Word *to) {
  const gsize eight_words = 8 / VECTOR_WORDS;
  Vector tile[WORD_BITS / VECTOR_WORDS];
  for (gsize i = 0; i < eight_words; i++)
    run_swaps((const Vector *)words + i, tile + i, eight_words, 8, 8);
  for (gsize i = 0; i < G_N_ELEMENTS(tile); i += eight_words) {
    Vector part[8 / VECTOR_WORDS];
    run_swaps(tile + i, part, 1, eight_words, VECTOR_WORDS);
    UNROLLED
    for (gsize j = 0; j < eight_words; j += 2) run_inner_swaps(&part[j], &part[j + 1]);
    UNROLLED
    for (gsize j = 0; j < eight_words; j++) ((Vector *)to)[i + j] |= part[j];
  }
}
#endif
