#include "describe.h"

#include "graph/read/reader.h"

char *describe_graph(const PursuitGraph *graph) {
  GString *text = g_string_new(NULL);
  for (Vertex v = 0; v < graph->n; v++) {
    g_autofree char *from = pursuit_graph_label(graph, v);
    guint32 degree;
    const Vertex *next = pursuit_graph_neighbours(graph, v, &degree);
    if (!degree && graph->into.first[v] == graph->into.first[v + 1])
      g_string_append_printf(text, "%s ", from);
    for (guint32 i = 0; i < degree; i++) {
      if (!graph->directed && next[i] < v) continue;
      g_autofree char *to = pursuit_graph_label(graph, next[i]);
      g_string_append_printf(text, "%s%c%s", from, graph->directed ? '>' : '-', to);
      guint32 count;
      const char *const *labels = graph_edge_labels(graph, v, next[i], &count);
      for (guint32 k = 0; k < count; k++)
        g_string_append_printf(text, "%c%s", k ? '+' : '=', labels[k]);
      g_string_append_c(text, ' ');
    }
  }
  return g_strchomp(g_string_free(text, FALSE));
}

char *describe_reader(PursuitReader *reader) {
  GString *text = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  for (PursuitGraph *graph; (graph = pursuit_reader_next(reader, &error));) {
    g_autofree char *description = describe_graph(graph);
    g_string_append_printf(text, "%s%s", text->len ? " | " : "", description);
    pursuit_graph_unref(graph);
  }
  if (error) assert_true(g_utf8_validate(error->message, -1, NULL));
  if (error)
    g_string_append_printf(text, "%serror %d: %s", text->len ? " | " : "", error->code,
                           error->message);
  pursuit_reader_free(reader);
  return g_string_free(text, FALSE);
}

char *describe_text(const char *text, const char *format, PursuitReadFlags flags) {
  return describe_reader(reader_open_text("in", text, strlen(text), format, flags, NULL));
}

static PursuitGraph *first_graph(PursuitReader *reader) {
  g_autoptr(GError) error = NULL;
  assert_non_null(reader);
  PursuitGraph *graph = pursuit_reader_next(reader, &error);
  assert_no_error(error);
  pursuit_reader_free(reader);
  return graph;
}

PursuitGraph *graph_of_text(const char *text) {
  return first_graph(reader_open_text("in", text, strlen(text), NULL, 0, NULL));
}

PursuitGraph *graph_named(const char *name) {
  return first_graph(pursuit_reader_open(name, NULL, 0, NULL));
}

PursuitReader *open_reading(const Reading *reading) {
  PursuitReader *reader =
      reader_open_text(reading->name ? reading->name : "in", reading->text, strlen(reading->text),
                       reading->format, reading->flags, NULL);
  if (reading->columns) assert_true(pursuit_reader_set_columns(reader, reading->columns, NULL));
  if (reading->header) assert_true(pursuit_reader_set_header(reader, reading->header, NULL));
  return reader;
}

void check_readings(const Reading *readings, size_t count) {
  size_t wrong = 0;
  for (size_t i = 0; i < count; i++) {
    const Reading *reading = &readings[i];
    g_autofree char *found = describe_reader(open_reading(reading));
    if (g_pattern_match_simple(reading->expected, found)) continue;
    print_error("input:    %.300s\nexpected: %s\nfound:    %s\n\n", reading->text,
                reading->expected, found);
    wrong++;
  }
  assert_int_equal(wrong, 0);
}
