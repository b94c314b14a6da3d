/* Transposing 64 x 64 bits with AVX-512, as 8 x 8 blocks of 8 x 8 bits. A vector holds a row of
 * blocks:
 *
 *   8 rows --gather bytes--> 8 blocks --GFNI--> each block transposed
 *          --swap blocks across the diagonal--> --scatter bytes--> 8 rows */
#pragma once

#include "solve/tile/kernels/variant.h"

/* Byte j of word i of the result is byte i of word j; or of word 7 - j, as GFNI reads a matrix. */
ALWAYS_INLINE Vector transpose_bytes(Vector words, gboolean reversed) {
  Vector sources = (Vector){0, 1, 2, 3, 4, 5, 6, 7} * 0x0101010101010101 +
                   (reversed ? 0x0008101820283038 : 0x3830282018100800);
  return (Vector)_mm512_permutexvar_epi8((__m512i)sources, (__m512i)words);
}

ALWAYS_INLINE Vector transpose_each_block(Vector reversed_blocks) {
  __m512i identity = _mm512_set1_epi64((long long)0x8040201008040201);
  return (Vector)_mm512_gf2p8affine_epi64_epi8(identity, (__m512i)reversed_blocks, 0);
}

/* Three perfect shuffles of 64 words transpose them. */
ALWAYS_INLINE void shuffle_blocks(const Vector *from, Vector *to) {
  UNROLLED
  for (guint i = 0; i < 4; i++) {
    to[2 * i] = __builtin_shufflevector(from[i], from[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
    to[2 * i + 1] = __builtin_shufflevector(from[i], from[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
  }
}

/* Adds the transpose of `words` to `to`. */
ALWAYS_INLINE void transpose_onto(const Word *words, Word *to) {
  Vector a[8], b[8];
  UNROLLED
  for (guint i = 0; i < 8; i++)
    a[i] = transpose_each_block(transpose_bytes(((const Vector *)words)[i], TRUE));
  shuffle_blocks(a, b);
  shuffle_blocks(b, a);
  shuffle_blocks(a, b);
  UNROLLED
  for (guint i = 0; i < 8; i++) ((Vector *)to)[i] |= transpose_bytes(b[i], FALSE);
}
