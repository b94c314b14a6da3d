/* Writes graph6, sparse6 and digraph6, byte for byte as nauty does. */
#include "base/error.h"
#include "graph/adjacency.h"
#include "graph/formats/graph6.h"
#include "graph/read/source.h"

#define LONGEST_PREFIX 9

/* Packs six bits to a byte. The bytes start as zero, and the 63 that makes them printable is added
 * at the end. */
typedef struct {
  char *bytes;
  guint64 count;
} BitWriter;

static void set_bit(char *bytes, guint64 index) {
  bytes[index / 6] |= 32 >> index % 6;
}

static void put(BitWriter *bits, guint64 value, guint width) {
  for (; width-- > 0; bits->count++)
    if (value >> width & 1) set_bit(bits->bytes, bits->count);
}

static void put_size(BitWriter *bits, guint32 n) {
  guint marks = n <= 62 ? 0 : n <= 258047 ? 1 : 2;
  for (guint i = 0; i < marks; i++) put(bits, SIX_LONG_SIZE - SIX_BIAS, 6);
  put(bits, n, marks ? 18 * marks : 6);
}

static guint64 matrix_size(const PursuitGraph *graph) {
  guint64 n = graph->n;
  return graph->directed ? n * n : n * (n - 1) / 2;
}

static void put_matrix(BitWriter *bits, const PursuitGraph *graph) {
  for (guint64 v = 0; v < graph->n; v++)
    for (guint32 arc = graph->out.first[v]; arc < graph->out.first[v + 1]; arc++) {
      Vertex u = graph->out.next[arc];
      if (graph->directed)
        set_bit(bits->bytes, bits->count + v * graph->n + u);
      else if (u < v)
        set_bit(bits->bytes, bits->count + v * (v - 1) / 2 + u);
    }
  bits->count += matrix_size(graph);
}

static void put_pairs(BitWriter *bits, const PursuitGraph *graph) {
  guint k = sparse6_width(graph->n);
  Vertex current = 0;
  for (Vertex v = 0; v < graph->n; v++)
    for (guint32 arc = graph->out.first[v]; arc < graph->out.first[v + 1]; arc++) {
      if (graph->out.next[arc] > v) break;
      put(bits, v > current, 1);
      if (v > current + 1) put(bits, v << 1, k + 1);
      put(bits, graph->out.next[arc], k);
      current = v;
    }
  /* Padding is ones, unless that would read as a loop at the last vertex. */
  guint padding = (6 - bits->count % 6) % 6;
  gboolean misleads = padding > k && graph->n == 1u << k && current + 2 == graph->n;
  put(bits, ((1u << padding) - 1) >> misleads, padding);
}

static gboolean has_loop(const PursuitGraph *graph) {
  return 2 * (guint64)graph->edge_count != graph->out.first[graph->n];
}

char *pursuit_graph_to_graph6(const PursuitGraph *graph, GError **error) {
  const char *kind = graph->directed ? "&" : has_loop(graph) ? ":" : "";
  guint64 most_bits = *kind == ':' ? (guint64)graph->edge_count * 2 * (sparse6_width(graph->n) + 1)
                                   : matrix_size(graph);
  guint64 size = LONGEST_PREFIX + most_bits / 6 + 2;
  char *line = size <= SOURCE_MAX_BYTES ? g_try_malloc0(size) : NULL;
  if (!line) {
    fail_with(error, PURSUIT_ERROR_LIMIT,
              "the graph is too large for graph6: its line would take %" G_GUINT64_FORMAT " bytes",
              size);
    return NULL;
  }
  BitWriter bits = {g_stpcpy(line, kind), 0};
  put_size(&bits, graph->n);
  (*kind == ':' ? put_pairs : put_matrix)(&bits, graph);
  for (guint64 i = 0; i < (bits.count + 5) / 6; i++) bits.bytes[i] += SIX_BIAS;
  return line;
}
