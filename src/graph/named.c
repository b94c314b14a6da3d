#include "graph/named.h"

#include "base/error.h"
#include "graph/budget.h"
#include "graph/families.h"
#include "graph/read/text.h"

#define MOST_COMBINATIONS 10000000

const char *pursuit_named_graphs(guint index, const char **summary) {
  if (index >= family_count) return NULL;
  if (summary) *summary = families[index].summary;
  return families[index].usage;
}

static Text name_in(const char *text) {
  return (Text){text, strcspn(text, ":")};
}

static const Family *first_family_named(const char *text) {
  for (guint i = 0; i < family_count; i++)
    if (text_equal_ignoring_case(name_in(families[i].usage), name_in(text))) return &families[i];
  return NULL;
}

gboolean named_graph_exists(const char *text) {
  return first_family_named(text) != NULL;
}

DrawFunction *named_graph_drawing(const char *text) {
  const Family *family = first_family_named(text);
  return family ? family->draw : NULL;
}

typedef struct {
  guint64 first, last, now;
  Text text;
} Argument;

struct NamedGraphs {
  char *text;
  const Family *family;
  Argument arguments[FAMILY_MOST_ARGUMENTS];
  int count;
  gboolean finished;
};

/* Each is such as "7" or "5..40". Returns how many follow the name, or -1. */
static int parse_arguments(const char *text, Argument *arguments) {
  int count = 0;
  for (Text rest = text_of(text_end(name_in(text))), parts[3]; rest.length; count++) {
    if (count == FAMILY_MOST_ARGUMENTS ||
        !text_take_match(&rest, "[:,x](\\s*(\\d+)\\s*(?:\\.\\.\\s*(\\d+)\\s*)?)", parts, 3))
      return -1;
    Argument *argument = &arguments[count];
    text_to_count(parts[1], &argument->first);
    text_to_count(parts[parts[2].length ? 2 : 1], &argument->last);
    argument->now = argument->first;
    argument->text = parts[0];
  }
  return count;
}

static gboolean choose_family(NamedGraphs *graphs, GError **error) {
  const Family *meant = NULL;
  for (const Family *family = families; family < families + family_count; family++) {
    if (!text_equal_ignoring_case(name_in(family->usage), name_in(graphs->text))) continue;
    if (!meant) meant = family;
    if (graphs->count >= family->least && graphs->count <= family->most) graphs->family = family;
  }
  g_return_val_if_fail(meant, FALSE);
  return graphs->family ||
         fail_with(error, PURSUIT_ERROR_INPUT, "no such file; for the named graph, write %s (%s)",
                   meant->usage, meant->summary);
}

static gboolean check_ranges(const NamedGraphs *graphs, GError **error) {
  double combinations = 1;
  for (const Argument *range = graphs->arguments; range < graphs->arguments + graphs->count;
       range++) {
    if (range->last < range->first)
      return fail_with(error, PURSUIT_ERROR_INPUT,
                       "the range %.*s is empty; write the smaller number first",
                       SHOWN(range->text));
    combinations *= range->last - range->first + 1;
  }
  return combinations <= MOST_COMBINATIONS ||
         fail_with(error, PURSUIT_ERROR_LIMIT, "the ranges are over the limit of %d graphs",
                   MOST_COMBINATIONS);
}

/* Stores the family's arguments, and measures the graph that they make. A huge size is cut down to
 * where it is still over every limit, but products cannot overflow. */
static GraphSize measure(const NamedGraphs *graphs, guint64 values[FAMILY_MOST_ARGUMENTS]) {
  const Family *family = graphs->family;
  for (int i = 0; i < FAMILY_MOST_ARGUMENTS; i++)
    values[i] = MIN(graphs->arguments[i].now, i < 2 ? G_MAXINT32 : G_MAXUINT64);
  /* A board's missing side is the same as its first; a missing seed is 0. */
  if (graphs->count == 1 && strstr(family->usage, "RxC")) values[1] = values[0];
  return family->measure ? family->measure(values) : (GraphSize){family->order, 0};
}

/* Counts like an odometer: the last argument changes fastest. */
static void advance(NamedGraphs *graphs) {
  for (int i = graphs->count - 1; i >= 0; i--) {
    Argument *argument = &graphs->arguments[i];
    if (argument->now++ < argument->last) return;
    argument->now = argument->first;
  }
  graphs->finished = TRUE;
}

/* Skips arguments that make no graph, such as the 4 of "plane:2..7". No vertices means the end. */
static GraphSize find_graph(NamedGraphs *graphs, guint64 values[FAMILY_MOST_ARGUMENTS]) {
  for (; !graphs->finished; advance(graphs)) {
    GraphSize size = measure(graphs, values);
    if (size.vertices) return size;
  }
  return (GraphSize){0};
}

NamedGraphs *named_graphs_new(const char *text, GError **error) {
  NamedGraphs *graphs = g_new0(NamedGraphs, 1);
  graphs->text = g_utf8_make_valid(text, -1);
  graphs->count = parse_arguments(graphs->text, graphs->arguments);
  if (choose_family(graphs, error) && check_ranges(graphs, error)) {
    GraphSize size = find_graph(graphs, (guint64[FAMILY_MOST_ARGUMENTS]){0});
    const Family *family = graphs->family;
    if (!size.vertices)
      fail_with(error, PURSUIT_ERROR_INPUT, "no such graph: %s is %s", family->usage,
                family->summary);
    else if (graph_check_size(size.vertices, size.edges, error))
      return graphs;
  }
  g_prefix_error(error, "%s: ", graphs->text);
  named_graphs_free(graphs);
  return NULL;
}

void named_graphs_free(NamedGraphs *graphs) {
  if (!graphs) return;
  g_free(graphs->text);
  g_free(graphs);
}

/* The name as it was typed, with each range replaced by its current value. */
static char *current_name(const NamedGraphs *graphs) {
  GString *name = g_string_new(NULL);
  const char *at = graphs->text;
  for (const Argument *range = graphs->arguments; range < graphs->arguments + graphs->count;
       range++) {
    if (!text_contains(range->text, "..")) continue;
    g_string_append_len(name, at, range->text.start - at);
    g_string_append_printf(name, "%" G_GUINT64_FORMAT, range->now);
    at = text_end(range->text);
  }
  return g_string_free(g_string_append(name, at), FALSE);
}

static PursuitGraph *build(const PursuitContext *context, const Family *family,
                           const guint64 *values, GraphSize size, GError **error) {
  if (!graph_check_size(size.vertices, size.edges, error) ||
      !graph_check_context(context, graph_builder_peak_bytes(size.vertices, size.edges), error))
    return NULL;
  g_autoptr(GraphBuilder) builder = graph_builder_new(FALSE);
  graph_builder_set_context(builder, context, 0);
  graph_builder_add_range(builder, 0, size.vertices);
  family->build(builder, family->measure ? values : family->arguments);
  return graph_builder_finish(builder, error);
}

PursuitGraph *named_graphs_next(NamedGraphs *graphs, const PursuitContext *context,
                                GError **error) {
  guint64 values[FAMILY_MOST_ARGUMENTS];
  GraphSize size = find_graph(graphs, values);
  if (!size.vertices) return NULL;
  g_autofree char *name = current_name(graphs);
  PursuitGraph *graph = build(context, graphs->family, values, size, error);
  if (!graph) {
    g_prefix_error(error, "%s: ", name);
    graphs->finished = TRUE;
    return NULL;
  }
  graph->source = g_ref_string_new(name);
  advance(graphs);
  return graph;
}
