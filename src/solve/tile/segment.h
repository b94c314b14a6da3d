/* A segment is the bits of one row in one strip. It is a word, unless peers outnumber the strips of
 * the sweep method. Strips are then slimmer, and a word holds the segments of several rows:
 *
 *   8 bytes   |             row 0             |             row 1             |
 *   2 bytes   | row 0 | row 1 | row 2 | row 3 | row 4 | row 5 | row 6 | row 7 |
 *
 * Work that treats all bits alike still goes word by word. */
#pragma once

#include <string.h>

#include "base/bits.h"

#define WHOLE_WORD sizeof(Word)

typedef guint32 __attribute__((may_alias)) HalfWord;
typedef guint16 __attribute__((may_alias)) QuarterWord;

ALWAYS_INLINE Word segment_get(const Word *strip, gsize row, guint bytes) {
  if (bytes == WHOLE_WORD) return strip[row];
  if (bytes == sizeof(HalfWord)) return ((const HalfWord *)strip)[row];
  return bytes == sizeof(QuarterWord) ? ((const QuarterWord *)strip)[row]
                                      : ((const guint8 *)strip)[row];
}

/* Bits that do not fit are dropped. */
ALWAYS_INLINE void segment_set(Word *strip, gsize row, guint bytes, Word bits) {
  if (bytes == WHOLE_WORD)
    strip[row] = bits;
  else if (bytes == sizeof(HalfWord))
    ((HalfWord *)strip)[row] = bits;
  else if (bytes == sizeof(QuarterWord))
    ((QuarterWord *)strip)[row] = bits;
  else
    ((guint8 *)strip)[row] = bits;
}

ALWAYS_INLINE void segment_add(Word *strip, gsize row, guint bytes, Word bits) {
  segment_set(strip, row, bytes, segment_get(strip, row, bytes) | bits);
}

/* Where a strip's columns lie, if all the columns are taken 64 to a word. */
typedef struct {
  gsize word;
  guint shift, bytes;
} StripPlace;

static inline StripPlace strip_place(gsize number, guint bytes) {
  return (StripPlace){number * bytes / WHOLE_WORD, number * bytes % WHOLE_WORD * 8, bytes};
}

static inline Word place_columns(StripPlace place) {
  return lowest_bits((gsize)place.bytes * 8) << place.shift;
}

/* The strip's part of such a word, in every segment. */
static inline Word place_repeat(StripPlace place, Word columns) {
  return place.bytes == WHOLE_WORD ? columns
                                   : ((columns & place_columns(place)) >> place.shift) *
                                         (ALL_BITS / lowest_bits((gsize)place.bytes * 8));
}

/* Between a strip's segments and such words, of which the second only adds to the strip's part. */
void segments_from_words(StripPlace place, const Word *words, gsize rows, Word *segments);
void segments_add_to_words(StripPlace place, const Word *segments, gsize rows, Word *words);
