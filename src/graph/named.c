#include "graph/named.h"

#include "base/error.h"
#include "graph/adjacency.h"
#include "graph/families.h"
#include "graph/read/text.h"

/* The builder's list, its spare half, and two sets of adjacency lists. */
#define BYTES_PER_EDGE 32

const char *pursuit_named_graphs(guint index, const char **summary) {
  if (index >= family_count) return NULL;
  if (summary) *summary = families[index].summary;
  return families[index].usage;
}

static Text name_in(const char *text) {
  return (Text){text, strcspn(text, ":")};
}

static gboolean has_name(const Family *family, Text name) {
  return name_in(family->usage).length == name.length &&
         g_ascii_strncasecmp(family->usage, name.start, name.length) == 0;
}

gboolean named_graph_exists(const char *text) {
  for (guint i = 0; i < family_count; i++)
    if (has_name(&families[i], name_in(text))) return TRUE;
  return FALSE;
}

/* Returns how many numbers follow the name, or -1. Large ones are cut down to where they are
 * still over every limit, but their products cannot overflow. */
static int parse_arguments(const char *text, guint64 *arguments) {
  int count = 0;
  for (const char *at = text_end(name_in(text)); *at; count++) {
    Text number = {at + 1, strcspn(at + 1, ",xX:")};
    if (count == FAMILY_MOST_ARGUMENTS || !text_to_count(text_trim(number), &arguments[count]))
      return -1;
    if (count < 2) arguments[count] = MIN(arguments[count], G_MAXINT32);
    at = text_end(number);
  }
  return count;
}

static PursuitGraph *build(const Family *family, const guint64 *arguments, GError **error) {
  GraphSize size = family->measure ? family->measure(arguments) : (GraphSize){family->order, 0};
  if (size.vertices == 0) {
    fail_with(error, PURSUIT_ERROR_INPUT, "no such graph: %s is %s", family->usage,
              family->summary);
    return NULL;
  }
  if (!graph_check_size(size.vertices, size.edges, error)) return NULL;
  if (!memory_has_room(size.edges * BYTES_PER_EDGE)) {
    fail_out_of_memory(error);
    return NULL;
  }
  g_autoptr(GraphBuilder) builder = graph_builder_new(FALSE);
  graph_builder_add_range(builder, 0, size.vertices);
  family->build(builder, arguments);
  return graph_builder_finish(builder, error);
}

PursuitGraph *named_graph_build(const char *text, GError **error) {
  guint64 arguments[FAMILY_MOST_ARGUMENTS] = {0};
  int count = parse_arguments(text, arguments);
  const Family *meant = NULL;
  for (guint i = 0; i < family_count; i++) {
    const Family *family = &families[i];
    if (!has_name(family, name_in(text))) continue;
    if (!meant) meant = family;
    if (count < family->least_arguments || count > family->most_arguments) continue;
    /* A grid's missing side is the same as its first; a missing seed is 0. */
    if (count == 1 && strchr(family->usage, 'x')) arguments[1] = arguments[0];
    PursuitGraph *graph = build(family, arguments, error);
    if (!graph) g_prefix_error(error, "%s: ", text);
    return graph;
  }
  g_return_val_if_fail(meant, NULL);
  g_autofree char *printable = g_utf8_make_valid(text, -1);
  fail_with(error, PURSUIT_ERROR_INPUT, "%s: no such file; for the named graph, write %s (%s)",
            printable, meant->usage, meant->summary);
  return NULL;
}
