#include "graph/read/input.h"

#include "base/memory.h"

gboolean input_fail_from(Input *input, guint64 line, GError *error) {
  /* Libraries may cut their messages in the middle of a character. */
  g_autofree char *cause = g_utf8_make_valid(error->message, -1);
  if (!input->error)
    input->error = g_error_new(PURSUIT_ERROR, error->code, "%s:%" G_GUINT64_FORMAT ": %s",
                               input->name, MAX(line, 1), cause);
  g_error_free(error);
  return FALSE;
}

gboolean input_fail(Input *input, guint64 line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  input_fail_from(input, line,
                  g_error_new_valist(PURSUIT_ERROR, PURSUIT_ERROR_INPUT, format, arguments));
  va_end(arguments);
  return FALSE;
}

void input_amend_error(Input *input, const char *remark) {
  g_autofree char *cause = input->error->message;
  input->error->message = g_strdup_printf("%s (%s)", cause, remark);
}

gboolean input_fail_over_limit(Input *input, guint64 line, int limit, const char *unit) {
  return input_fail_from(input, line,
                         g_error_new(PURSUIT_ERROR, PURSUIT_ERROR_LIMIT,
                                     "the input is over the limit of %d %s", limit, unit));
}

gboolean input_fail_out_of_memory(Input *input, guint64 line) {
  GError *error = NULL;
  fail_out_of_memory(&error);
  return input_fail_from(input, line, error);
}

static double held_bytes(const Input *input) {
  return input->source.filled + input->parsed_bytes;
}

gboolean input_check_context(Input *input, guint64 line) {
  GError *error = NULL;
  return graph_check_context(input->source.context, held_bytes(input), &error) ||
         input_fail_from(input, line, error);
}

gboolean input_reserve(Input *input, guint64 line, double bytes) {
  input->parsed_bytes = bytes;
  return input_check_context(input, line) &&
         (memory_probe(bytes, "the graph", NULL) || input_fail_out_of_memory(input, line));
}

gboolean input_check_size(Input *input, guint64 line, guint64 vertices, guint64 edges) {
  GError *error = NULL;
  return graph_check_size(vertices, edges, &error) || input_fail_from(input, line, error);
}

gboolean input_fail_ambiguous(Input *input, guint64 line, const char *one, const char *one_format,
                              const char *other, const char *other_format) {
  return input_fail(input, line,
                    "this could be %s or %s; choose with --input-format %s or --input-format %s",
                    one, other, one_format, other_format);
}

gboolean input_skip_ignorable(Input *input) {
  Lines *lines = &input->source.lines;
  while (lines->at < lines->end || source_load_more(&input->source)) {
    const char *first = lines->at;
    while (is_blank(*first)) first++;
    if (*first != '\n' && !is_ignorable(text_between(first, lines->end))) return TRUE;
    Text skipped;
    lines_take(lines, &skipped);
  }
  return FALSE;
}

GraphBuilder *input_builder(const Input *input, gboolean directed) {
  GraphBuilder *builder = graph_builder_new(directed);
  graph_builder_set_context(builder, input->source.context, held_bytes(input));
  return builder;
}

/* Makes a builder's failure the input's, so that the format's loop ends. */
static gboolean check_builder(Input *input, guint64 line, GraphBuilder *builder) {
  return !graph_builder_failed(builder) || input_build(input, line, builder);
}

static gboolean copy_name(Input *input, guint64 line, Text name,
                          char copy[INPUT_MAX_NAME_BYTES + 1]) {
  if (name.length > INPUT_MAX_NAME_BYTES)
    return input_fail_over_limit(input, line, INPUT_MAX_NAME_BYTES, "bytes in a label");
  memcpy(copy, name.start, name.length);
  copy[name.length] = '\0';
  return TRUE;
}

VertexKey input_vertex(Input *input, guint64 line, GraphBuilder *builder, Text name) {
  char copy[INPUT_MAX_NAME_BYTES + 1];
  if (!name.length) return input_fail(input, line, "a vertex has no name");
  if (!check_builder(input, line, builder) || !copy_name(input, line, name, copy)) return 0;
  return graph_builder_vertex(builder, (Label){.name = copy});
}

void input_edge(Input *input, guint64 line, GraphBuilder *builder, Edge edge, Text label) {
  char copy[INPUT_MAX_NAME_BYTES + 1];
  if (!check_builder(input, line, builder)) return;
  if (!label.length)
    graph_builder_add_edge(builder, edge.from, edge.to);
  else if (copy_name(input, line, label, copy))
    graph_builder_add_labelled_edge(builder, edge.from, edge.to, copy);
}

PursuitGraph *input_build(Input *input, guint64 line, GraphBuilder *builder) {
  if (input->error) return NULL;
  GError *error = NULL;
  PursuitGraph *graph = graph_builder_finish(builder, &error);
  if (!graph) input_fail_from(input, line, error);
  if (graph && graph->n == 0) {
    input_fail(input, line, "the graph has no vertices");
    g_clear_pointer(&graph, pursuit_graph_unref);
  }
  return graph;
}

gboolean graph_settle_direction(PursuitGraph *graph, gboolean directed, Edge *one_sided) {
  if (directed) return TRUE;
  guint32 loops = 0;
  for (Vertex v = 0; v < graph->n; v++)
    for (guint32 arc = graph->out.first[v]; arc < graph->out.first[v + 1]; arc++) {
      *one_sided = (Edge){v, graph->out.next[arc]};
      if (!graph_has_edge(graph, one_sided->to, v)) return FALSE;
      loops += one_sided->to == v;
    }
  graph->directed = FALSE;
  graph->into = graph->out;
  graph->edge_count = (graph->edge_count + loops) / 2;
  return TRUE;
}

gboolean input_fail_one_sided(Input *input, guint64 line, const PursuitGraph *graph, Edge edge,
                              const char *advice) {
  g_autofree char *from = pursuit_graph_label(graph, edge.from);
  g_autofree char *to = pursuit_graph_label(graph, edge.to);
  return input_fail(input, line,
                    "one-sided edge: vertex %s lists %s, but %s does not list %s; add it, or use "
                    "--directed if edges are one-way%s",
                    from, to, to, from, advice);
}

void input_yield(Input *input, guint64 line, PursuitGraph *graph, const char *reading) {
  if (!graph) return;
  graph->source = g_ref_string_acquire(input->name);
  graph->line = line;
  graph->reading = reading;
  g_ptr_array_add(input->graphs, graph);
}
