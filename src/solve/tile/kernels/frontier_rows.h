/* Decides one row of a strip from its successors. */
#pragma once

#include "solve/tile/frontier/frontier.h"
#include "solve/tile/kernels/variant.h"

/* One strip of a stage, with what the weight loops need at hand. */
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
ALWAYS_INLINE Word fails(const Strip *strip, guint32 edge, gboolean masked) {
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

/* The defender's move that avoided the attractor last time is likely to do so again, so the search
 * for one begins there. */
ALWAYS_INLINE Word fail_heavy(const Strip *strip, Vertex row, Word bits, gboolean masked) {
  guint32 heavy = strip->graph->heavy_index[row];
  if (strip->by_column) return fail_by_bundles(strip, heavy, bits);
  guint32 begin = strip->first[row], end = strip->first[row + 1];
  guint32 start = begin + strip->resume[heavy], edge = start;
  while (edge < end && (bits &= fails(strip, edge, masked))) edge++;
  if (bits)
    for (edge = begin; edge < start && (bits &= fails(strip, edge, masked));) edge++;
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
