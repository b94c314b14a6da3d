/* Reads any bytes, both by detection and as a format that they choose, and checks every graph.
 * $FUZZ_FORMAT pins the format. */
#include "graph/read/reader.h"
#include "graph/graph.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Every reader shares one context, since making one reads several files. */
static PursuitReader *open_text(const char *text, size_t size, const char *format,
                                PursuitReadFlags flags) {
  static PursuitContext *context;
  if (!context) context = pursuit_context_new();
  PursuitReader *reader = reader_open_text("in", text, size, format, flags, NULL);
  g_assert(reader);
  pursuit_reader_set_context(reader, context);
  return reader;
}

static void check_graph6(const PursuitGraph *graph) {
  g_autofree char *line = pursuit_graph_to_graph6(graph, NULL);
  g_autoptr(PursuitReader) reader = open_text(line, strlen(line), NULL, 0);
  g_autoptr(PursuitGraph) copy = pursuit_reader_next(reader, NULL);
  g_assert(copy && copy->n == graph->n && copy->edge_count == graph->edge_count);
  g_assert(memcmp(copy->out.first, graph->out.first, (graph->n + 1) * sizeof(guint32)) == 0);
  g_assert(memcmp(copy->out.next, graph->out.next, graph->out.first[graph->n] * sizeof(Vertex)) ==
           0);
}

static void check_graph(const PursuitGraph *graph) {
  for (Vertex v = 0; v < MIN(graph->n, 100); v++) {
    Label label = graph_label(graph, v);
    g_assert(graph_find(graph, label) == v);
    g_assert(!label.name || g_utf8_validate(label.name, -1, NULL));
    for (guint32 arc = graph->into.first[v]; arc < graph->into.first[v + 1]; arc++)
      g_assert(graph->into.next[arc] < graph->n && graph_has_edge(graph, graph->into.next[arc], v));
  }
  if (graph->n < 100) check_graph6(graph);
}

static void read_all(const uint8_t *data, size_t size, const char *format, PursuitReadFlags flags) {
  g_autoptr(PursuitReader) reader = open_text((const char *)data, size, format, flags);
  g_autoptr(GError) error = NULL;
  guint count = 0;
  for (PursuitGraph *graph; (graph = pursuit_reader_next(reader, &error)); count++) {
    check_graph(graph);
    pursuit_graph_unref(graph);
  }
  g_assert(count || error);
  g_assert(!error ||
           (g_str_has_prefix(error->message, "in:") && g_utf8_validate(error->message, -1, NULL)));
}

/* Such a number may ask for a graph that is legal, but so large that the search would crawl. */
static gboolean has_slow_number(const uint8_t *data, size_t size) {
  for (size_t i = 0, digits = 0; i <= size; i++) {
    gboolean digit = i < size && g_ascii_isdigit(data[i]);
    if (!digit && digits >= 6 && digits <= 8) return TRUE;
    digits = digit ? digits + 1 : 0;
  }
  return FALSE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (has_slow_number(data, size)) return 0;
  guint formats = 1, choice = 0;
  while (pursuit_input_formats(formats, NULL)) formats++;
  for (size_t i = 0; i < size; i++) choice += data[i];
  PursuitReadFlags flags = choice % 2 ? PURSUIT_READ_DIRECTED : 0;
  const char *pinned = g_getenv("FUZZ_FORMAT");
  if (!pinned) read_all(data, size, NULL, flags);
  read_all(data, size, pinned ? pinned : pursuit_input_formats(choice / 2 % formats, NULL), flags);
  return 0;
}
