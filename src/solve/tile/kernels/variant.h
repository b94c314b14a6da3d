/* What differs between the compilations of this folder: the names, and the width of a vector. */
#pragma once

#include "solve/tile/kernels/kernels.h"

#define KERNEL(name) G_PASTE(name##_, KERNEL_VARIANT)

#ifdef __AVX2__
#include <immintrin.h>
#endif

#ifdef __AVX512F__
#define VECTOR_WORDS 8
#elif defined(__AVX2__)
#define VECTOR_WORDS 4
#else
#define VECTOR_WORDS 2
#endif

/* Unaligned, and allowed to alias the words of a table. */
typedef Word Vector
    __attribute__((vector_size(VECTOR_WORDS * sizeof(Word)), aligned(1), may_alias));

#define UNROLLED _Pragma("GCC unroll 8")

ALWAYS_INLINE Word vector_union(const Vector *vector) {
#if VECTOR_WORDS == 8
  return _mm512_reduce_or_epi64((__m512i)*vector);
#else
  Word all = 0;
  for (guint i = 0; i < VECTOR_WORDS; i++) all |= (*vector)[i];
  return all;
#endif
}

/* Bit i is set if word i has any of `bits`. */
ALWAYS_INLINE Word words_with(Vector words, Word bits) {
#if VECTOR_WORDS == 8
  return _mm512_test_epi64_mask((__m512i)words, _mm512_set1_epi64(bits));
#elif VECTOR_WORDS == 4
  return _mm256_movemask_pd((__m256d)((words & bits) == 0)) ^ 15;
#else
  return ((words[0] & bits) != 0) | ((words[1] & bits) != 0) << 1;
#endif
}

/* The rows of a tile that have any of `bits`. */
ALWAYS_INLINE Word rows_with(const Word *words, Word bits) {
  Word rows = 0;
  UNROLLED
  for (gsize r = 0; r < WORD_BITS; r += VECTOR_WORDS)
    rows |= words_with(*(const Vector *)(words + r), bits) << r;
  return rows;
}

void KERNEL(step_strips)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(release_strips)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(deliver_mail)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(seed_frontier)(TileRun *run, Gain *gain);
void KERNEL(seed_sweeper)(TileRun *run, Gain *gain);
void KERNEL(move_runs)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(move_fibres)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(move_columns)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(move_narrow_columns)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(take_copies)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(take_gains)(gpointer data, guint worker, gsize begin, gsize end);
