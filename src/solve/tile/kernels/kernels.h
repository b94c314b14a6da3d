/* The hot loops. Every file in this folder is compiled once for any processor, and on x86-64 also
 * for AVX2 and for AVX-512; the processor decides which set runs. */
#pragma once

#include "base/bits.h"
#include "base/context.h"
#include "base/pool.h"

typedef struct TileRun TileRun;
typedef struct Gain Gain;

typedef struct {
  /* The bits of `words` that differ from `flip`'s, and are in `masks` unless that is NULL. */
  guint64 (*count)(const Word *words, Word flip, const Word *masks, gsize length);
  Word (*nonzero_rows)(const Word *tile);
  void (*transpose)(Word *tile);
  /* Moves together the bits of `words` that are in `masks`. It may write one word beyond them. */
  void (*pack)(const Word *words, const Word *masks, gsize length, Word *to);

  /* See frontier/frontier.h. */
  PoolTask step_strips, release_strips, deliver_mail;
  void (*seed_frontier)(TileRun *run, Gain *gain);

  /* See sweep/sweep.h. */
  PoolTask move_runs, move_fibres, move_columns, move_narrow_columns, take_copies, take_gains;
  void (*seed_sweeper)(TileRun *run, Gain *gain);
} Kernels;

extern const Kernels kernels_portable, kernels_avx2, kernels_avx512;

static inline const Kernels *kernels_for(const PursuitContext *context G_GNUC_UNUSED) {
#ifdef __x86_64__
  if (context->widest >= VECTORS_AVX512 && __builtin_cpu_supports("avx512vbmi") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("gfni"))
    return &kernels_avx512;
  if (context->widest >= VECTORS_AVX2 && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("bmi2"))
    return &kernels_avx2;
#endif
  return &kernels_portable;
}
