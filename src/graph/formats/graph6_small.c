/* A census decodes millions of tiny graphs, so no branch here depends on their edges. */
#include "graph/adjacency.h"
#include "graph/formats/graph6.h"

#include <string.h>

typedef gint16 EightRows __attribute__((vector_size(16)));
typedef Vertex FourVertices __attribute__((vector_size(16)));

/* Bit u of row v says whether u-v is an edge. */
typedef union {
  guint16 row[GRAPH6_SMALL];
  EightRows half[2];
} Matrix;

static guint32 reverse_six_bits(guint32 bits) {
  static const guint8 three[8] = {0, 4, 2, 6, 1, 5, 3, 7};
  return three[bits & 7] << 3 | three[bits >> 3];
}

/* Each column of the triangle is the low end of one row, and a bit in each row above that. */
static Matrix read_matrix(const char *data, guint32 n) {
  const EightRows own_bit = {1, 2, 4, 8, 16, 32, 64, 128};
  Matrix below = {0};
  EightRows first_rows = {0}, last_rows = {0};
  guint32 bits = 0, held = 0;
  for (Vertex v = 1; v < n; v++) {
    for (; held < v; held += 6) bits |= reverse_six_bits(*data++ - SIX_BIAS) << held;
    gint16 column = bits & ((1u << v) - 1), bit = 1u << v;
    bits >>= v;
    held -= v;
    below.row[v] = column;
    first_rows |= ((own_bit & column) != 0) & bit;
    last_rows |= ((own_bit << 8 & column) != 0) & bit;
  }
  return (Matrix){.half = {below.half[0] | first_rows, below.half[1] | last_rows}};
}

/* Each four bits of a row store four vertices, and the next store overwrites those not wanted. */
static guint32 write_lists(const Matrix *matrix, guint32 n, Adjacency out) {
  static const FourVertices members[16] = {
      {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
      {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
  static const guint8 sizes[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  gsize arcs = 0;
  for (Vertex v = 0; v < n; v++) {
    out.first[v] = arcs;
    guint32 row = matrix->row[v];
    for (Vertex base = 0; base < GRAPH6_SMALL; base += 4, row >>= 4) {
      FourVertices four = members[row & 15] + base;
      memcpy(out.next + arcs, &four, sizeof four);
      arcs += sizes[row & 15];
    }
  }
  return out.first[n] = arcs;
}

PursuitGraph *decode_small_graph6(const char *data, guint32 n, GError **error) {
  PursuitGraph *graph = graph_allocate(n, n * (n - 1) + 4, FALSE, error);
  if (!graph) return NULL;
  Matrix matrix = read_matrix(data, n);
  graph->edge_count = write_lists(&matrix, n, graph->out) / 2;
  return graph;
}
