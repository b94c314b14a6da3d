/* Sets of up to 64 things, and arrays of them. */
#pragma once

#include <glib.h>

typedef guint64 Word;

#define WORD_BITS 64
#define ALL_BITS (~(Word)0)

/* Forces inlining, so that the compiler specialises a hot function for its constant arguments.
 * With a sanitizer's checks in each copy, that would take minutes to compile. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif

#define CACHE_LINE 64 /* bytes */

#define EACH_BIT(bit, word)                                                                        \
  for (Word bit##_rest = (word), bit; bit##_rest && (bit = __builtin_ctzll(bit##_rest), TRUE);     \
       bit##_rest &= bit##_rest - 1)

/* The same for an array of words. */
#define EACH_MEMBER(member, set, words)                                                            \
  for (gsize member##_word = 0; member##_word < (words); member##_word++)                          \
    for (Word member##_rest = (set)[member##_word], member;                                        \
         member##_rest &&                                                                          \
         (member = member##_word * WORD_BITS + __builtin_ctzll(member##_rest), TRUE);              \
         member##_rest &= member##_rest - 1)

/* G_MAXSIZE if the set is empty. */
static inline gsize first_member(const Word *set, gsize words) {
  EACH_MEMBER (member, set, words) return member;
  return G_MAXSIZE;
}

static inline guint count_bits(Word word) {
  return __builtin_popcountll(word);
}

static inline Word all_if(gboolean condition) {
  return -(Word)(condition != FALSE);
}

static inline Word lowest_bits(gsize count) {
  return count >= WORD_BITS ? ALL_BITS : ((Word)1 << count) - 1;
}

static inline gsize words_for(gsize bits) {
  return (bits + WORD_BITS - 1) / WORD_BITS;
}

static inline gsize round_up(gsize size, gsize unit) {
  return (size + unit - 1) / unit * unit;
}

/* The bit that stands for `index` in its own word. */
static inline Word bit_of(gsize index) {
  return (Word)1 << index % WORD_BITS;
}

/* That bit if `index` lies in word number `word` of an array, and otherwise 0. */
static inline Word bit_in_word(gsize index, gsize word) {
  return (Word)(index / WORD_BITS == word) << index % WORD_BITS;
}

static inline gboolean has_bit(const Word *set, gsize index) {
  return set[index / WORD_BITS] >> index % WORD_BITS & 1;
}

static inline void set_bit(Word *set, gsize index) {
  set[index / WORD_BITS] |= bit_of(index);
}

/* By the first numbers that differ. */
static inline int numbers_compare(const guint32 *a, const guint32 *b, guint count) {
  for (guint i = 0; i < count; i++)
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  return 0;
}

/* `shared` says that other threads may be adding to the same word. */
static inline void add_bits(Word *word, Word bits, gboolean shared) {
  if (!shared)
    *word |= bits;
  else if (bits & ~__atomic_load_n(word, __ATOMIC_RELAXED))
    __atomic_fetch_or(word, bits, __ATOMIC_RELAXED);
}

#define add_to(counter, amount, shared)                                                            \
  ((shared) ? __atomic_add_fetch(counter, amount, __ATOMIC_RELAXED) : (*(counter) += (amount)))
