/* Copies a graph with one edge added or removed. */
#include "graph/adjacency.h"

/* Lists the edges that an edit keeps, once for each label. `labels` starts as all NULL. */
static gsize list_kept_edges(const PursuitGraph *graph, Edge edited, gboolean present, Edge *edges,
                             const char **labels) {
  gsize count = 0;
  for (Vertex v = 0; v < graph->n; v++)
    for (guint32 arc = graph->out.first[v]; arc < graph->out.first[v + 1]; arc++) {
      Vertex w = graph->out.next[arc];
      if ((!graph->directed && w < v) || (!present && v == edited.from && w == edited.to)) continue;
      guint32 label_count;
      const char *const *texts = graph_edge_labels(graph, v, w, &label_count);
      for (guint32 i = 0; i < MAX(label_count, 1); i++) {
        if (labels && texts) labels[count] = texts[i];
        edges[count++] = (Edge){v, w};
      }
    }
  return count;
}

PursuitGraph *pursuit_graph_with_edge(const PursuitGraph *graph, PursuitVertex from,
                                      PursuitVertex to, gboolean present, GError **error) {
  g_return_val_if_fail(from < graph->n && to < graph->n, NULL);
  /* An edge that comes back gets the labels that it had. */
  const PursuitGraph *unedited = graph->unedited ? graph->unedited : graph;
  guint32 restored_count = 0;
  const char *const *restored = graph_edge_labels(unedited, from, to, &restored_count);
  const guint32 *first_label = unedited->edge_labels.first;
  gsize room = graph->edge_count + 1 + restored_count +
               (first_label ? first_label[unedited->out.first[unedited->n]] : 0);
  g_autofree Edge *edges = g_try_new(Edge, room);
  g_autofree const char **labels = first_label ? g_try_new0(const char *, room) : NULL;
  if (!edges || (first_label && !labels)) {
    fail_out_of_memory(error);
    return NULL;
  }
  Edge edited = graph->directed || from < to ? (Edge){from, to} : (Edge){to, from};
  gsize count = list_kept_edges(graph, edited, present, edges, labels);
  for (guint32 i = 0; present && i < MAX(restored_count, 1); i++) {
    if (labels && restored) labels[count] = restored[i];
    edges[count++] = edited;
  }

  PursuitGraph *copy =
      graph_from_edges(NULL, graph->n, graph->directed, edges, count, labels, error);
  if (!copy) return NULL;
  copy->first_label = graph->first_label;
  copy->unedited = first_label ? pursuit_graph_ref((PursuitGraph *)unedited) : NULL;
  copy->details = graph->details ? g_atomic_rc_box_acquire(graph->details) : NULL;
  copy->source = graph->source ? g_ref_string_acquire(graph->source) : NULL;
  copy->line = graph->line;
  copy->reading = graph->reading;
  return copy;
}
