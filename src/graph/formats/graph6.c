/* Reads graph6, sparse6 and digraph6. */
#include "graph/formats/graph6.h"
#include "graph/formats/formats.h"

typedef struct {
  char kind; /* ':', ';', '&', or 0 for graph6 */
  guint64 n;
  Text data;
} Encoded;

static Text without_header(Text line) {
  if (!line.length || *line.start != '>') return line;
  static const char *const headers[] = {">>graph6<<", ">>sparse6<<", ">>digraph6<<"};
  for (gsize i = 0; i < G_N_ELEMENTS(headers); i++)
    if (text_starts(line, headers[i])) return text_after(line, strlen(headers[i]));
  return line;
}

static const char *const kind_names[] = {"graph6", "digraph6", "sparse6"};

static const char *name_of(char kind) {
  return kind_names[!kind ? 0 : kind == '&' ? 1 : 2];
}

gboolean pursuit_graph_is_from_graph6(const PursuitGraph *graph) {
  for (guint i = 0; i < G_N_ELEMENTS(kind_names); i++)
    if (g_strcmp0(graph->reading, kind_names[i]) == 0) return TRUE;
  return FALSE;
}

static Encoded split_kind(Text line) {
  char kind = line.length ? *line.start : 0;
  if (kind == ':' || kind == ';' || kind == '&') return (Encoded){kind, 0, text_after(line, 1)};
  return (Encoded){0, 0, line};
}

static const char *find_bad_byte(Text data) {
  for (gsize i = 0; i < data.length; i++)
    if ((guchar)(data.start[i] - SIX_BIAS) >= 64) return data.start + i;
  return NULL;
}

static gboolean take_size(Encoded *encoded) {
  Text data = encoded->data;
  gsize skipped = 0;
  while (skipped < MIN(2, data.length) && data.start[skipped] == SIX_LONG_SIZE) skipped++;
  gsize end = skipped ? 4 * skipped : 1;
  if (data.length < end) return FALSE;
  for (gsize i = skipped; i < end; i++) encoded->n = encoded->n << 6 | (data.start[i] - SIX_BIAS);
  encoded->data = text_after(data, end);
  return TRUE;
}

static guint64 matrix_bits(const Encoded *encoded) {
  return encoded->kind == '&' ? encoded->n * encoded->n : encoded->n * (encoded->n - 1) / 2;
}

gboolean is_graph6(Text line) {
  Encoded encoded = split_kind(without_header(line));
  if (encoded.kind == ';' || find_bad_byte(encoded.data) || !take_size(&encoded)) return FALSE;
  return encoded.kind == ':' || encoded.data.length == (matrix_bits(&encoded) + 5) / 6;
}

static void decode_matrix(const Encoded *encoded, GraphBuilder *builder) {
  guint64 bits = matrix_bits(encoded), n = encoded->n, column = 1, column_start = 0;
  for (gsize i = 0; i < encoded->data.length; i++)
    for (guint byte = encoded->data.start[i] - SIX_BIAS; byte;) {
      guint top = g_bit_storage(byte) - 1;
      byte ^= 1u << top;
      guint64 bit = 6 * i + 5 - top;
      if (bit >= bits) return;
      if (encoded->kind == '&') {
        graph_builder_add_edge(builder, bit / n, bit % n);
        continue;
      }
      while (bit >= column_start + column) column_start += column++;
      graph_builder_add_edge(builder, bit - column_start, column);
    }
}

static void decode_pairs(const Encoded *encoded, GraphBuilder *builder) {
  guint k = sparse6_width(encoded->n), held = 0;
  guint64 bits = 0, v = 0;
  for (gsize i = 0; i < encoded->data.length; i++) {
    bits = bits << 6 | (encoded->data.start[i] - SIX_BIAS);
    for (held += 6; held > k;) {
      held -= k + 1;
      guint64 x = bits >> held & ((1u << k) - 1);
      v += bits >> (held + k) & 1;
      if (x > v)
        v = x;
      else if (v < encoded->n)
        graph_builder_add_edge(builder, x, v);
    }
  }
}

static void add_edges_outside(GraphBuilder *builder, const PursuitGraph *graph,
                              const PursuitGraph *other) {
  for (Vertex v = 0; v < graph->n; v++)
    for (guint32 arc = graph->out.first[v]; arc < graph->out.first[v + 1]; arc++)
      if (!graph_has_edge(other, v, graph->out.next[arc]))
        graph_builder_add_edge(builder, v, graph->out.next[arc]);
}

static void decode(Input *input, const Encoded *encoded) {
  input_begin(input, encoded->kind == '&');
  graph_builder_add_range(input->builder, 0, encoded->n);
  (encoded->kind == ':' || encoded->kind == ';' ? decode_pairs : decode_matrix)(encoded,
                                                                                input->builder);
  if (!input_build(input) || encoded->kind != ';') return;
  g_autoptr(PursuitGraph) changes = g_steal_pointer(&input->graph);
  input_begin(input, FALSE);
  graph_builder_add_range(input->builder, 0, encoded->n);
  add_edges_outside(input->builder, changes, input->previous);
  add_edges_outside(input->builder, input->previous, changes);
}

static gboolean check(Input *input, Text text, Encoded *encoded) {
  const char *name = name_of(encoded->kind), *bad = find_bad_byte(encoded->data);
  if (bad)
    return input_fail(input, "byte %td of this %s line is out of range: \"%.*s\" is not '?' to '~'",
                      bad - text.start + 1, name, (int)(g_utf8_next_char(bad) - bad), bad);
  if (encoded->kind == ';') {
    if (!input->previous) return input_fail(input, "a ';' line must follow a sparse6 graph");
    encoded->n = input->previous->n;
    return TRUE;
  }
  if (!take_size(encoded)) return input_fail(input, "this %s line is too short", name);
  if (!input_check_size(input, encoded->n, 0)) return FALSE;
  guint64 needed = (matrix_bits(encoded) + 5) / 6, found = encoded->data.length;
  if (encoded->kind == ':' || found == needed) return TRUE;
  return input_fail(input,
                    "this %s line is too %s: %" G_GUINT64_FORMAT " vertices take %" G_GUINT64_FORMAT
                    " bytes, and it has %zu",
                    name, found < needed ? "short" : "long", encoded->n,
                    text.length - found + needed, text.length);
}

void parse_graph6(Input *input, Text text) {
  Encoded encoded = split_kind(text);
  GError *error = NULL;
  if (!check(input, text, &encoded)) return;
  if (encoded.kind || encoded.n > GRAPH6_SMALL)
    decode(input, &encoded);
  else if (!(input->graph = decode_small_graph6(encoded.data.start, encoded.n, &error)))
    input_fail_from(input, error);
  g_clear_pointer(&input->previous, pursuit_graph_unref);
  if (encoded.kind && encoded.kind != '&' && input_build(input))
    input->previous = pursuit_graph_ref(input->graph);
}

void read_graph6(Input *input) {
  Text line;
  if (!lines_take(&input->source.lines, &line)) return;
  line = without_header(text_trim(line));
  if (!line.length) return;
  parse_graph6(input, line);
  input_yield(input, input->source.lines.number, name_of(split_kind(line).kind));
}
