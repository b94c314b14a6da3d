/* What nauty's formats share. A byte holds six bits, high bit first, plus 63.
 *
 *   size      n <= 62: n       n <= 258047: '~' and 18 bits       else "~~" and 36 bits
 *   graph6    size, then the upper triangle by columns: 0-1, 0-2, 1-2, 0-3, ...
 *   digraph6  '&', size, then the whole matrix by rows
 *   sparse6   ':', size, then pairs | b | x (k bits) |. From v = 0: add b to v; then if x > v,
 *             v becomes x, and otherwise x-v is an edge
 *             ';' and pairs alone give the edges that differ from the graph before */
#pragma once

#include "graph/graph.h"

#define SIX_BIAS 63
#define SIX_LONG_SIZE '~'

/* k: the bits in n - 1. */
static inline guint sparse6_width(guint64 n) {
  return n <= 1 ? 0 : g_bit_storage(n - 1);
}

#define GRAPH6_SMALL 16

/* `data` is a checked graph6 line past its size, which is at most GRAPH6_SMALL. */
PursuitGraph *decode_small_graph6(const char *data, guint32 n, GError **error);
