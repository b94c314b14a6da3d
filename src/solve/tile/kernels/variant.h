/* What differs between the compilations of this folder: the names, and the width of a vector. */
#pragma once

#include "solve/tile/crowd/crowd.h"
#include "solve/tile/pair/pair.h"

#define KERNEL(name) G_PASTE(name##_, KERNEL_VARIANT)

#ifdef __AVX2__
#define VECTOR_WORDS 4
#else
#define VECTOR_WORDS 2
#endif

/* Unaligned, and allowed to alias the words of a table. */
typedef Word Vector
    __attribute__((vector_size(VECTOR_WORDS * sizeof(Word)), aligned(sizeof(Word)), may_alias));

#define UNROLLED _Pragma("GCC unroll 8")

ALWAYS_INLINE Word vector_union(const Vector *vector) {
  Word all = 0;
  for (guint i = 0; i < VECTOR_WORDS; i++) all |= (*vector)[i];
  return all;
}

void KERNEL(step_strips)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(release_strips)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(seed_pair)(Run *run, Gain *gain);
void KERNEL(seed_crowd)(Run *run, Gain *gain);
void KERNEL(move_runs)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(move_lines)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(move_axis)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(move_narrow_axis)(gpointer data, guint worker, gsize begin, gsize end);
void KERNEL(take_gains)(gpointer data, guint worker, gsize begin, gsize end);
