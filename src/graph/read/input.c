#include "graph/read/input.h"

#include "base/memory.h"
#include "graph/details.h"
#include "graph/read/names.h"

gboolean input_fail_from(Input *input, GError *error) {
  /* Libraries may cut their messages in the middle of a character. */
  g_autofree char *cause = g_utf8_make_valid(error->message, -1);
  guint64 line = input->line ? input->line : input->source.lines.number;
  if (!input->error)
    input->error = g_error_new(PURSUIT_ERROR, error->code, "%s:%" G_GUINT64_FORMAT ": %s",
                               input->name, MAX(line, 1), cause);
  g_error_free(error);
  return FALSE;
}

gboolean input_refuse(Input *input, const char *remedies, const char *format, ...) {
  if (!input->error) input->remedies = remedies;
  va_list arguments;
  va_start(arguments, format);
  input_fail_from(input, g_error_new_valist(PURSUIT_ERROR, PURSUIT_ERROR_INPUT, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean input_fail_over_limit(Input *input, int limit, const char *unit) {
  return input_fail_from(input, g_error_new(PURSUIT_ERROR, PURSUIT_ERROR_LIMIT,
                                            "the input is over the limit of %d %s", limit, unit));
}

gboolean input_fail_out_of_memory(Input *input) {
  GError *error = NULL;
  fail_out_of_memory(&error);
  return input_fail_from(input, error);
}

static double held_bytes(const Input *input) {
  return input->source.filled + input->parsed_bytes;
}

gboolean input_check_context(Input *input) {
  GError *error = NULL;
  return graph_check_context(input->source.context, held_bytes(input), &error) ||
         input_fail_from(input, error);
}

gboolean input_reserve(Input *input, double bytes) {
  input->parsed_bytes = bytes;
  return input_check_context(input) &&
         (memory_probe(bytes, "the graph", NULL) || input_fail_out_of_memory(input));
}

gboolean input_check_size(Input *input, guint64 vertices, guint64 edges) {
  GError *error = NULL;
  return graph_check_size(vertices, edges, &error) || input_fail_from(input, error);
}

gboolean input_check_count(Input *input, guint64 line, guint64 promised, guint64 found,
                           const char *things) {
  return found == promised ||
         input_fail(input_at(input, line),
                    "the number of %s should be %.0f, as the header says, but is %.0f", things,
                    (double)promised, (double)found);
}

VertexKey input_take_number(Input *input, Text *text, guint64 n) {
  Text word = text_take_word(text);
  guint64 number;
  if (text_to_count(word, &number) && number >= 1 && number <= n) return number;
  input_fail(input, "expected a vertex from 1 to %u, but found \"%.*s\"", (guint)n, SHOWN(word));
  return 1;
}

gboolean input_skip_ignorable(Input *input) {
  Lines *lines = &input->source.lines;
  while (lines->at < lines->end || source_load_more(&input->source)) {
    const char *first = lines->at;
    while (is_blank(*first)) first++;
    if (*first != '\n' && !is_ignorable(text_between(first, lines->end))) return TRUE;
    lines_take(lines, &(Text){0});
  }
  return FALSE;
}

void input_begin(Input *input, gboolean directed) {
  graph_builder_free(input->builder);
  input->builder = graph_builder_new(directed);
  input->has_roster = FALSE;
  graph_builder_set_context(input->builder, input->source.context, held_bytes(input));
}

/* It also makes a builder's failure the input's, so that the format's loop ends. */
static gboolean copy_name(Input *input, Text name, char copy[INPUT_MAX_NAME_BYTES + 1]) {
  if (graph_builder_failed(input->builder)) return input_build(input) != NULL;
  if (name.length > INPUT_MAX_NAME_BYTES)
    return input_fail_over_limit(input, INPUT_MAX_NAME_BYTES, "bytes in a label");
  memcpy(copy, name.start, name.length);
  copy[name.length] = '\0';
  return TRUE;
}

VertexKey input_vertex(Input *input, Text name) {
  char copy[INPUT_MAX_NAME_BYTES + 1];
  if (!name.length) return input_fail(input, "a vertex has no name");
  if (!copy_name(input, name, copy)) return 0;
  return graph_builder_vertex(input->builder, (Label){.name = copy});
}

void input_point(Input *input, VertexKey vertex, Text x, Text y, gboolean y_grows_up) {
  PursuitPoint point;
  if (!text_to_number(text_trim(x), &point.x) || !text_to_number(text_trim(y), &point.y)) return;
  if (y_grows_up) point.y = -point.y;
  graph_builder_set_point(input->builder, vertex, point);
}

void input_edge(Input *input, Edge edge, Text label) {
  char copy[INPUT_MAX_NAME_BYTES + 1];
  if (copy_name(input, label, copy))
    graph_builder_add_labelled_edge(input->builder, edge.from, edge.to, label.length ? copy : NULL);
}

PursuitGraph *input_build(Input *input) {
  if (input->error || input->graph) return input->error ? NULL : input->graph;
  GError *error = NULL;
  input->graph = graph_builder_finish(input->builder, &error);
  if (!input->graph)
    input_fail_from(input, error);
  else if (input->graph->n == 0)
    input_fail(input, "the graph has no vertices");
  else if (input->detected && !input->has_roster)
    check_spellings(input);
  return input->error ? NULL : input->graph;
}

void input_title(Input *input, Text title) {
  if (title.length && input_build(input)) graph_set_title(input->graph, title.start, title.length);
}

gboolean input_find_one_sided(Input *input, gboolean directed, Edge *edge) {
  PursuitGraph *graph = input_build(input);
  if (!graph || !graph->directed || directed) return FALSE;
  guint32 loops = 0;
  for (Vertex v = 0; v < graph->n; v++)
    for (guint32 arc = graph->out.first[v]; arc < graph->out.first[v + 1]; arc++) {
      *edge = (Edge){v, graph->out.next[arc]};
      if (!graph_has_edge(graph, edge->to, v)) return TRUE;
      loops += edge->to == v;
    }
  graph->directed = FALSE;
  graph->into = graph->out;
  graph->edge_count = (graph->edge_count + loops) / 2;
  return FALSE;
}

gboolean input_fail_one_sided(Input *input, Edge edge, const char *remark) {
  g_autofree char *from = pursuit_graph_label(input->graph, edge.from);
  g_autofree char *to = pursuit_graph_label(input->graph, edge.to);
  return input_refuse(input, "directed",
                      "one-sided edge: vertex %s lists %s, but %s does not list %s%s", from, to, to,
                      from, remark);
}

void input_yield(Input *input, guint64 line, const char *reading) {
  PursuitGraph *graph = input_build(input);
  if (!graph) return;
  g_clear_pointer(&input->builder, graph_builder_free);
  graph->source = g_ref_string_acquire(input->name);
  graph->line = line;
  graph->reading = reading;
  g_ptr_array_add(input->graphs, g_steal_pointer(&input->graph));
}
