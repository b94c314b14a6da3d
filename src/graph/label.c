/* Labels: the only names of vertices that users see. */
#include "base/error.h"
#include "graph/details.h"

#include <stdlib.h>
#include <string.h>

#define LABELS_SHOWN 8

Label label_from_text(const char *text) {
  Label name = {.name = text};
  const char *digits = text + (*text == '-');
  if (!g_ascii_isdigit(*digits) || (*digits == '0' && text[1])) return name;
  gint64 number = 0;
  int sign = digits == text ? 1 : -1;
  for (; *digits; digits++)
    if (!g_ascii_isdigit(*digits) || __builtin_mul_overflow(number, 10, &number) ||
        __builtin_add_overflow(number, sign * (*digits - '0'), &number))
      return name;
  return (Label){.number = number};
}

char *label_compose(const char *name) {
  if (g_str_is_ascii(name) || !g_utf8_validate(name, -1, NULL)) return NULL;
  return g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
}

int label_compare(Label a, Label b) {
  if (a.name && b.name) return strcmp(a.name, b.name);
  if (a.name || b.name) return a.name ? 1 : -1;
  return (a.number > b.number) - (a.number < b.number);
}

/* NULL if the labels are consecutive integers. */
static const Label *listed_labels(const PursuitGraph *graph) {
  return graph->details ? graph->details->labels : NULL;
}

Label graph_label(const PursuitGraph *graph, Vertex vertex) {
  const Label *labels = listed_labels(graph);
  return labels ? labels[vertex] : (Label){.number = graph->first_label + vertex};
}

static int compare_listed(const void *a, const void *b) {
  return label_compare(*(const Label *)a, *(const Label *)b);
}

Vertex graph_find(const PursuitGraph *graph, Label label) {
  g_autofree char *composed = label.name ? label_compose(label.name) : NULL;
  if (label.name) label = label_from_text(composed ? composed : label.name);
  const Label *labels = listed_labels(graph);
  if (labels) {
    const Label *found = bsearch(&label, labels, graph->n, sizeof(Label), compare_listed);
    return found ? (Vertex)(found - labels) : PURSUIT_NO_VERTEX;
  }
  guint64 offset = (guint64)label.number - (guint64)graph->first_label;
  return !label.name && offset < graph->n ? (Vertex)offset : PURSUIT_NO_VERTEX;
}

char *pursuit_graph_label(const PursuitGraph *graph, PursuitVertex vertex) {
  g_return_val_if_fail(vertex < graph->n, NULL);
  Label label = graph_label(graph, vertex);
  return label.name ? g_strdup(label.name) : g_strdup_printf("%" G_GINT64_FORMAT, label.number);
}

static char *describe_vertices(const PursuitGraph *graph) {
  if (graph->n == 0) return g_strdup("it has no vertices");
  if (!listed_labels(graph) && graph->n > 2)
    return g_strdup_printf("its vertices are %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT,
                           graph->first_label, graph->first_label + graph->n - 1);
  GString *text = g_string_new(graph->n == 1 ? "its only vertex is " : "its vertices are ");
  for (Vertex v = 0; v < MIN(graph->n, LABELS_SHOWN); v++) {
    g_autofree char *label = pursuit_graph_label(graph, v);
    g_string_append_printf(text, "%s%s", v ? ", " : "", label);
  }
  if (graph->n > LABELS_SHOWN)
    g_string_append_printf(text, " and %u more", graph->n - LABELS_SHOWN);
  return g_string_free(text, FALSE);
}

PursuitVertex pursuit_graph_find(const PursuitGraph *graph, const char *label, GError **error) {
  Vertex vertex = graph_find(graph, (Label){.name = label});
  if (vertex == PURSUIT_NO_VERTEX && error) {
    g_autofree char *vertices = describe_vertices(graph);
    fail_with(error, PURSUIT_ERROR_INPUT, "the graph has no vertex %s; %s", label, vertices);
  }
  return vertex;
}
