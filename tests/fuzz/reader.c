/* Reads any bytes, both by detection and with options that they choose, and checks every graph.
 * $FUZZ_FORMAT pins the format. */
#include "graph/read/reader.h"
#include "graph/graph.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Every reader shares one context, since making one reads several files. */
static PursuitReader *open_text(const char *name, const char *text, size_t size, const char *format,
                                PursuitReadFlags flags) {
  static PursuitContext *context;
  if (!context) context = pursuit_context_new();
  PursuitReader *reader = reader_open_text(name, text, size, format, flags, NULL);
  g_assert(reader);
  pursuit_reader_set_context(reader, context);
  return reader;
}

static void check_graph6(const PursuitGraph *graph) {
  g_autofree char *line = pursuit_graph_to_graph6(graph, NULL);
  g_autoptr(PursuitReader) reader = open_text("in", line, strlen(line), NULL, 0);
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

/* Takes the reader. */
static void read_all(PursuitReader *opened) {
  g_autoptr(PursuitReader) reader = opened;
  g_autoptr(GError) error = NULL;
  guint count = 0;
  for (PursuitGraph *graph; (graph = pursuit_reader_next(reader, &error)); count++) {
    check_graph(graph);
    pursuit_graph_unref(graph);
  }
  g_assert(count || error);
  g_assert(!error ||
           (g_str_has_prefix(error->message, "in") && g_utf8_validate(error->message, -1, NULL)));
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
  const char *text = (const char *)data;
  read_all(open_text("in", text, size,
                     pinned ? pinned : pursuit_input_formats(choice / 2 % formats, NULL), flags));
  if (pinned) return 0;
  static const char *const names[] = {"in", "in", "in", "in.csv", "in.tsv", "in.adjlist", "in.net"};
  static const char *const columns[] = {"2,3", "3,1,2", "source,target", "u,2,weight"};
  static const char *const headers[] = {"n,m,cat", "n,_", "m", "_", "cat,m,n"};
  const char *name = names[choice % G_N_ELEMENTS(names)];
  read_all(open_text(name, text, size, NULL, flags));
  PursuitReader *reader = open_text(name, text, size, NULL, flags);
  if (choice % 3 != 0)
    pursuit_reader_set_columns(reader, columns[choice / 2 % G_N_ELEMENTS(columns)], NULL);
  if (choice % 3 != 1)
    pursuit_reader_set_header(reader, headers[choice % G_N_ELEMENTS(headers)], NULL);
  read_all(reader);
  return 0;
}
