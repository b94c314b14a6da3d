#include "graph/graph.h"

#include <string.h>

PursuitGraph *pursuit_graph_ref(PursuitGraph *graph) {
  g_atomic_ref_count_inc(&graph->references);
  return graph;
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

const Vertex *graph_find_arc(const PursuitGraph *graph, Vertex from, Vertex to) {
  guint32 low = graph->out.first[from], high = graph->out.first[from + 1];
  while (low < high) {
    guint32 middle = low + (high - low) / 2;
    if (graph->out.next[middle] == to) return &graph->out.next[middle];
    if (graph->out.next[middle] < to)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

gboolean graph_has_edge(const PursuitGraph *graph, Vertex from, Vertex to) {
  return graph_find_arc(graph, from, to) != NULL;
}

const char *const *graph_edge_labels(const PursuitGraph *graph, Vertex from, Vertex to,
                                     guint32 *count) {
  const Vertex *arc = graph->edge_labels.first ? graph_find_arc(graph, from, to) : NULL;
  const guint32 *first = arc ? graph->edge_labels.first + (arc - graph->out.next) : NULL;
  *count = first ? first[1] - first[0] : 0;
  return *count ? graph->edge_labels.text + first[0] : NULL;
}

const char *const *pursuit_graph_edge_labels(const PursuitGraph *graph, PursuitVertex from,
                                             PursuitVertex to, guint32 *count) {
  *count = 0;
  g_return_val_if_fail(from < graph->n && to < graph->n, NULL);
  return graph_edge_labels(graph, from, to, count);
}

void graph_distances(const PursuitGraph *graph, const Adjacency *along, Vertex start,
                     guint32 *distances, Vertex *queue) {
  memset(distances, 0xff, graph->n * sizeof *distances);
  distances[start] = 0;
  queue[0] = start;
  /* Whether a vertex is new cannot be predicted, so the loop does not branch on it. */
  for (guint32 head = 0, tail = 1, n = graph->n; head < tail && tail < n; head++) {
    Vertex v = queue[head];
    guint32 further = distances[v] + 1;
    for (guint32 arc = along->first[v], end = along->first[v + 1]; arc < end && tail < n; arc++) {
      Vertex w = queue[tail] = along->next[arc];
      tail += distances[w] == GRAPH_UNREACHABLE;
      distances[w] = MIN(distances[w], further);
    }
  }
}
