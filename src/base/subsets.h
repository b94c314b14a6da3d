/* The subsets of a word. */
#pragma once

#include "base/bits.h"

#ifdef __BMI2__
#include <immintrin.h>
#endif

/* The bits of `word` that are in `mask`, moved together. */
ALWAYS_INLINE Word bits_extract(Word word, Word mask) {
#ifdef __BMI2__
  return _pext_u64(word, mask);
#else
  Word packed = 0;
  for (Word bit = 1; mask; mask &= mask - 1, bit *= 2)
    packed |= bit & all_if((word & mask & -mask) != 0);
  return packed;
#endif
}

/* The inverse of that. */
ALWAYS_INLINE Word bits_deposit(Word packed, Word mask) {
#ifdef __BMI2__
  return _pdep_u64(packed, mask);
#else
  Word word = 0;
  for (; mask; mask &= mask - 1, packed /= 2) word |= mask & -mask & -(packed & 1);
  return word;
#endif
}

/* The next larger word with as many bits (Gosper). */
static inline Word next_subset(Word set) {
  Word carried = set + (set & -set);
  return set ? carried | (set ^ carried) >> 2 >> __builtin_ctzll(set) : 0;
}
