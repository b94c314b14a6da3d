/* Sets of the hidden piece's places: bit v for vertex v, and bit n for off the board. A set has at
 * least one word, and a result may be one of the operands. */
#pragma once

#include <string.h>

#include "base/bits.h"

#define NO_PLACE G_MAXSIZE

/* The least member from `from` on, or NO_PLACE. */
static inline gsize set_next(const Word *set, gsize from, gsize words) {
  for (gsize w = from / WORD_BITS; w < words; w++, from = 0) {
    Word rest = set[w] >> from % WORD_BITS << from % WORD_BITS;
    if (rest) return w * WORD_BITS + __builtin_ctzll(rest);
  }
  return NO_PLACE;
}

static inline void set_empty(Word *set, gsize words) {
  set[0] = 0; /* most sets are one word, and this spares them a call */
  for (gsize w = 1; w < words; w++) set[w] = 0;
}

static inline void set_copy(Word *out, const Word *set, gsize words) {
  out[0] = set[0];
  for (gsize w = 1; w < words; w++) out[w] = set[w];
}

static inline void set_add_all(Word *set, const Word *more, gsize words) {
  for (gsize w = 0; w < words; w++) set[w] |= more[w];
}

static inline void set_remove_all(Word *set, const Word *fewer, gsize words) {
  for (gsize w = 0; w < words; w++) set[w] &= ~fewer[w];
}

/* Returns whether the result has a member. */
static inline gboolean set_intersect(Word *out, const Word *a, const Word *b, gsize words) {
  Word any = 0;
  for (gsize w = 0; w < words; w++) any |= out[w] = a[w] & b[w];
  return any != 0;
}

static inline gboolean sets_meet(const Word *a, const Word *b, gsize words) {
  for (gsize w = 0; w < words; w++)
    if (a[w] & b[w]) return TRUE;
  return FALSE;
}

static inline gboolean set_is_empty(const Word *set, gsize words) {
  return !sets_meet(set, set, words);
}

static inline gboolean set_includes(const Word *set, const Word *part, gsize words) {
  for (gsize w = 0; w < words; w++)
    if (part[w] & ~set[w]) return FALSE;
  return TRUE;
}

static inline guint32 set_size(const Word *set, gsize words) {
  guint32 size = 0;
  for (gsize w = 0; w < words; w++) size += count_bits(set[w]);
  return size;
}

/* A hash whose high bits are the best mixed. */
static inline Word set_hash(const Word *set, gsize words) {
  Word hash = 0;
  for (gsize w = 0; w < words; w++)
    hash = (hash ^ hash >> 32 ^ set[w]) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  return hash;
}
