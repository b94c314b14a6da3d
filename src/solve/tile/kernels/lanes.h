/* LANES words that move through the same edges together. */
#pragma once

#include "solve/tile/kernels/variant.h"
#include "solve/tile/sweep/sweep.h"

#define LANE_VECTORS (LANES / VECTOR_WORDS)

typedef struct {
  Vector parts[LANE_VECTORS];
} Lanes;

ALWAYS_INLINE void lanes_add(Lanes *sum, const Word *words, Word mask) {
  UNROLLED
  for (guint i = 0; i < LANE_VECTORS; i++) {
    sum->parts[i] |= ((const Vector *)words)[i] & mask;
  }
}

ALWAYS_INLINE void lanes_store(const Lanes *lanes, Word *words) {
  UNROLLED
  for (guint i = 0; i < LANE_VECTORS; i++) {
    ((Vector *)words)[i] = lanes->parts[i];
  }
}

/* The OR over the moves from a vertex. The words for a move to v are at in + offsets[v], or without
 * `offsets` at in + v * LANES. */
ALWAYS_INLINE Lanes lanes_after_move(const MoveLists *moves, const Word *masks, Vertex from,
                                     const Word *in, const gsize *offsets) {
  Lanes sum = {0};
  if (moves->stay) lanes_add(&sum, in + (offsets ? offsets[from] : (gsize)from * LANES), ALL_BITS);
  const Vertex *next = moves->to.next;
  for (gsize edge = moves->to.first[from], end = moves->to.first[from + 1]; edge < end; edge++)
    lanes_add(&sum, in + (offsets ? offsets[next[edge]] : (gsize)next[edge] * LANES),
              masks ? masks[edge] : ALL_BITS);
  return sum;
}

/* Both arrays are [vertex][lane]. */
ALWAYS_INLINE void lanes_move(const MoveLists *moves, const Word *masks, guint32 n, const Word *in,
                              Word *out) {
  MoveLists local = *moves; /* so that stores to `out` cannot seem to change it */
  for (Vertex from = 0; from < n; from++) {
    Lanes sum = masks ? lanes_after_move(&local, masks, from, in, NULL)
                      : lanes_after_move(&local, NULL, from, in, NULL);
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
