#include "solve/tile/segment.h"

void segments_from_words(StripPlace place, const Word *words, gsize rows, Word *restrict segments) {
  for (gsize row = 0; row < rows; row++)
    segment_set(segments, row, place.bytes, words[row] >> place.shift);
}

void segments_add_to_words(StripPlace place, const Word *segments, gsize rows,
                           Word *restrict words) {
  for (gsize row = 0; row < rows; row++)
    words[row] |= segment_get(segments, row, place.bytes) << place.shift;
}
