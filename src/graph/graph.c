#include "graph/adjacency.h"
#include "graph/details.h"

#include <string.h>

PursuitGraph *pursuit_graph_ref(PursuitGraph *graph) {
  g_atomic_ref_count_inc(&graph->references);
  return graph;
}

void pursuit_graph_unref(PursuitGraph *graph) {
  if (!graph || !g_atomic_ref_count_dec(&graph->references)) return;
  if (graph->details) details_unref(graph->details);
  if (graph->source) g_ref_string_release(graph->source);
  g_free(graph->edge_labels.first);
  g_free(graph->edge_labels.text);
  g_free(graph);
}

guint32 pursuit_graph_vertex_count(const PursuitGraph *graph) {
  return graph->n;
}

guint64 pursuit_graph_edge_count(const PursuitGraph *graph) {
  return graph->edge_count;
}

gboolean pursuit_graph_is_directed(const PursuitGraph *graph) {
  return graph->directed;
}

const PursuitVertex *pursuit_graph_neighbours(const PursuitGraph *graph, PursuitVertex vertex,
                                              guint32 *count) {
  *count = 0;
  g_return_val_if_fail(vertex < graph->n, NULL);
  *count = graph->out.first[vertex + 1] - graph->out.first[vertex];
  return graph->out.next + graph->out.first[vertex];
}

char *pursuit_graph_source(const PursuitGraph *graph) {
  if (!graph->line) return g_strdup(graph->source ? graph->source : "the board");
  return g_strdup_printf("%s:%" G_GUINT64_FORMAT, graph->source, graph->line);
}

const char *pursuit_graph_reading(const PursuitGraph *graph) {
  return graph->reading;
}

gboolean graph_has_edge(const PursuitGraph *graph, Vertex from, Vertex to) {
  return graph_find_arc(graph, from, to) != NULL;
}

static const char *const *labels_of_arc(const PursuitGraph *graph, guint32 arc, guint32 *count) {
  EdgeLabels labels = graph->edge_labels;
  *count = labels.first ? labels.first[arc + 1] - labels.first[arc] : 0;
  return *count ? labels.text + labels.first[arc] : NULL;
}

const char *const *graph_edge_labels(const PursuitGraph *graph, Vertex from, Vertex to,
                                     guint32 *count) {
  const Vertex *arc = graph->edge_labels.first ? graph_find_arc(graph, from, to) : NULL;
  *count = 0;
  return arc ? labels_of_arc(graph, arc - graph->out.next, count) : NULL;
}

const char *const *pursuit_graph_edge_labels(const PursuitGraph *graph, PursuitVertex from,
                                             PursuitVertex to, guint32 *count) {
  *count = 0;
  g_return_val_if_fail(from < graph->n && to < graph->n, NULL);
  return graph_edge_labels(graph, from, to, count);
}

const char *graph_edge_label(const PursuitGraph *graph, Vertex from, Vertex to) {
  guint32 count;
  const char *const *labels = graph_edge_labels(graph, from, to, &count);
  return labels ? labels[0] : NULL;
}

void graph_distances(const PursuitGraph *graph, const Adjacency *along, Vertex start,
                     guint32 *distances, Vertex *queue) {
  memset(distances, 0xff, graph->n * sizeof *distances);
  distances[start] = 0;
  queue[0] = start;
  for (guint32 head = 0, tail = 1; head < tail; head++) {
    Vertex v = queue[head];
    for (guint32 arc = along->first[v]; arc < along->first[v + 1]; arc++) {
      Vertex w = along->next[arc];
      if (distances[w] != GRAPH_UNREACHABLE) continue;
      distances[w] = distances[v] + 1;
      queue[tail++] = w;
    }
  }
}

/* Lists the edges that an edit keeps, once for each label. `labels` starts as all NULL. */
static gsize list_kept_edges(const PursuitGraph *graph, Edge edited, gboolean present, Edge *edges,
                             const char **labels) {
  gsize count = 0;
  for (Vertex v = 0; v < graph->n; v++)
    for (guint32 arc = graph->out.first[v]; arc < graph->out.first[v + 1]; arc++) {
      Vertex w = graph->out.next[arc];
      if ((!graph->directed && w < v) || (!present && v == edited.from && w == edited.to)) continue;
      guint32 label_count;
      const char *const *texts = labels_of_arc(graph, arc, &label_count);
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
  const guint32 *first_label = graph->edge_labels.first;
  gsize room = graph->edge_count + 1 + (first_label ? first_label[graph->out.first[graph->n]] : 0);
  g_autofree Edge *edges = g_try_new(Edge, room);
  g_autofree const char **labels = first_label ? g_try_new0(const char *, room) : NULL;
  if (!edges || (first_label && !labels)) {
    fail_out_of_memory(error);
    return NULL;
  }
  Edge edited = graph->directed || from < to ? (Edge){from, to} : (Edge){to, from};
  gsize count = list_kept_edges(graph, edited, present, edges, labels);
  if (present) edges[count++] = edited;

  PursuitGraph *copy =
      graph_from_edges(NULL, graph->n, graph->directed, edges, count, labels, error);
  if (!copy) return NULL;
  copy->first_label = graph->first_label;
  copy->details = graph->details ? g_atomic_rc_box_acquire(graph->details) : NULL;
  copy->source = graph->source ? g_ref_string_acquire(graph->source) : NULL;
  copy->line = graph->line;
  copy->reading = graph->reading;
  return copy;
}
