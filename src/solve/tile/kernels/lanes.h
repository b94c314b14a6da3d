/* LANES words that move through the same edges together. */
#pragma once

#include "solve/tile/kernels/variant.h"
#include "solve/tile/sweep/sweep.h"

#define LANE_VECTORS (LANES / VECTOR_WORDS)
#define LANE_BYTES (LANES * sizeof(Word))

typedef struct {
  Vector parts[LANE_VECTORS];
} Lanes;

ALWAYS_INLINE void lanes_add(Lanes *sum, gconstpointer words, Word mask) {
  UNROLLED
  for (guint i = 0; i < LANE_VECTORS; i++) {
    sum->parts[i] |= ((const Vector *)words)[i] & mask;
  }
}

ALWAYS_INLINE void lanes_store(const Lanes *lanes, gpointer words) {
  UNROLLED
  for (guint i = 0; i < LANE_VECTORS; i++) {
    ((Vector *)words)[i] = lanes->parts[i];
  }
}

/* The OR over the moves from a vertex. The words for a move to v are offsets[v] bytes into `in`, or
 * without `offsets` v * LANE_BYTES. */
ALWAYS_INLINE Lanes lanes_after_move(const MoveLists *moves, const Word *masks, Vertex from,
                                     const char *in, const gsize *offsets) {
  Lanes sum = {0};
  if (moves->stay) lanes_add(&sum, in + (offsets ? offsets[from] : from * LANE_BYTES), ALL_BITS);
  const Vertex *next = moves->to.next;
  for (gsize edge = moves->to.first[from], end = moves->to.first[from + 1]; edge < end; edge++)
    lanes_add(&sum, in + (offsets ? offsets[next[edge]] : next[edge] * LANE_BYTES),
              masks ? masks[edge] : ALL_BITS);
  return sum;
}

/* Both arrays are [vertex][lane]. */
ALWAYS_INLINE void lanes_move(const MoveLists *moves, const Word *masks, guint32 n, const Word *in,
                              Word *out) {
  MoveLists local = *moves; /* so that stores to `out` cannot seem to change it */
  for (Vertex from = 0; from < n; from++) {
    Lanes sum = masks ? lanes_after_move(&local, masks, from, (const char *)in, NULL)
                      : lanes_after_move(&local, NULL, from, (const char *)in, NULL);
    lanes_store(&sum, out + (gsize)from * LANES);
  }
}

/* The same for one lane, whose words are `stride` apart. */
ALWAYS_INLINE void lane_move(const MoveLists *moves, const Word *masks, guint32 n, gsize stride,
                             const Word *in, Word *out) {
  Adjacency to = moves->to;
  Word stays = all_if(moves->stay);
  for (gsize from = 0, edge = 0; from < n; from++) {
    Word sum = in[from * stride] & stays;
    for (gsize end = to.first[from + 1]; edge < end; edge++)
      sum |= in[to.next[edge] * stride] & (masks ? masks[edge] : ALL_BITS);
    out[from * stride] = sum;
  }
}
