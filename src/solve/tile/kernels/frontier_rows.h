/* Decides one row of a strip from its successors. */
#pragma once

#include "solve/tile/frontier/frontier.h"
#include "solve/tile/kernels/variant.h"

#define EDGE_GROUP 8

/* One strip of a backstep, with what the inner loops need at hand. */
typedef struct {
  const RowGraph *graph;
  const guint32 *first;
  const Vertex *next;
  const Word *masks;
  const Word *reached;
  Word *open;
  Word flip;
  Word columns; /* the only bits that can be gained */
  guint32 *resume;
  GainBuffer buffer;
  gsize tiles;
  const Word *by_column; /* [bit][tile]: `reached` transposed, for `columns`; or NULL */
} Strip;

/* The bits at which the move is illegal, or does not give the mover what they want. */
ALWAYS_INLINE Word fails(const Strip *strip, gsize edge, gboolean masked) {
  Word failing = strip->reached[strip->next[edge]] ^ strip->flip;
  return masked ? failing | ~strip->masks[edge] : failing;
}

/* A column at a time, so that one word covers 64 successors. */
static inline Word fail_by_bundles(const Strip *strip, guint32 heavy, Word bits) {
  const RowGraph *graph = strip->graph;
  EACH_BIT (bit, bits) {
    const Word *column = strip->by_column + bit * strip->tiles;
    Word succeeding = 0;
    for (guint32 i = graph->first_bundle[heavy]; i < graph->first_bundle[heavy + 1]; i++)
      succeeding |= graph->bundles[i].rows & ~(column[graph->bundles[i].tile] ^ strip->flip);
    bits &= ~((Word)(succeeding != 0) << bit);
  }
  return bits;
}

/* Narrows `bits` to those at which every edge fails. It stops at a group of edges that leaves none,
 * and returns the first of them. A test after each edge would cost more than the edges. */
ALWAYS_INLINE guint32 fail_until_none(const Strip *strip, guint32 edge, guint32 end, Word *bits,
                                      gboolean masked) {
  for (; edge + EDGE_GROUP <= end; edge += EDGE_GROUP) {
    Word failing = *bits;
    UNROLLED
    for (guint i = 0; i < EDGE_GROUP; i++) failing &= fails(strip, (gsize)edge + i, masked);
    if (!(*bits = failing)) return edge;
  }
  for (guint32 rest = edge; rest < end; rest++) *bits &= fails(strip, rest, masked);
  return edge;
}

/* The defender's move that avoided the attractor last time is likely to do so again, so the search
 * for one begins there. */
ALWAYS_INLINE Word fail_heavy(const Strip *strip, Vertex row, Word bits, gboolean masked) {
  guint32 heavy = strip->graph->heavy_index[row];
  if (strip->by_column) return fail_by_bundles(strip, heavy, bits);
  guint32 begin = strip->first[row], end = strip->first[row + 1];
  guint32 start = begin + strip->resume[heavy],
          edge = fail_until_none(strip, start, end, &bits, masked);
  if (bits) edge = fail_until_none(strip, begin, start, &bits, masked);
  if (!bits && !strip->flip) strip->resume[heavy] = edge - begin;
  return bits;
}

/* Those of `bits` that reach the goal: where its player has a move that does not fail, or where all
 * the defender's moves fail. */
ALWAYS_INLINE Word decide_row(const Strip *strip, Vertex row, Word bits, gboolean masked) {
  guint32 begin = strip->first[row], end = strip->first[row + 1];
  Word failing = bits;
  if (end - begin > HEAVY_DEGREE)
    failing = fail_heavy(strip, row, bits, masked);
  else
    for (guint32 edge = begin; edge < end; edge++) failing &= fails(strip, edge, masked);
  return failing ^ (bits & strip->flip);
}
