/* Makes a graph of a program's own arrays. */
#include <math.h>

#include "base/error.h"
#include "graph/budget.h"
#include "graph/builder.h"

#define MOST_COORDINATE 1000000

static gboolean add_vertex(GraphBuilder *builder, const PursuitGraphParts *parts, gsize index,
                           VertexKey *key, GError **error) {
  const char *label = parts->labels ? parts->labels[index] : NULL;
  if (label && (!*label || !g_utf8_validate(label, -1, NULL)))
    return fail_with(error, PURSUIT_ERROR_INPUT, "the label of vertex %zu is empty, or no UTF-8",
                     index);
  *key = label ? graph_builder_vertex(builder, (Label){.name = label}) : index;
  const PursuitPoint *point = parts->points ? &parts->points[index] : NULL;
  if (point && !isfinite(point->x + point->y))
    return fail_with(error, PURSUIT_ERROR_INPUT, "the point of vertex %zu is not finite", index);
  if (point) graph_builder_set_point(builder, *key, *point);
  const int *cell = parts->coords ? &parts->coords[2 * index] : NULL;
  if (cell && (MIN(cell[0], cell[1]) < 0 || MAX(cell[0], cell[1]) > MOST_COORDINATE))
    return fail_with(error, PURSUIT_ERROR_INPUT,
                     "the row and column of vertex %zu must be from 0 to %d", index,
                     MOST_COORDINATE);
  if (cell) graph_builder_set_coords(builder, *key, cell[0], cell[1]);
  return TRUE;
}

static gboolean add_parts(GraphBuilder *builder, const PursuitGraphParts *parts, GError **error) {
  if (!parts->vertex_count) return fail_with(error, PURSUIT_ERROR_INPUT, "the graph has no vertex");
  if (!graph_check_size(parts->vertex_count, parts->edge_count, error)) return FALSE;
  if (!parts->labels) graph_builder_add_range(builder, 0, parts->vertex_count);
  g_autofree VertexKey *keys = g_new0(VertexKey, parts->vertex_count);
  for (gsize i = 0; i < parts->vertex_count; i++)
    if (!add_vertex(builder, parts, i, &keys[i], error)) return FALSE;
  for (gsize i = 0; i < parts->edge_count; i++) {
    guint32 from = parts->ends[2 * i], to = parts->ends[2 * i + 1];
    const char *label = parts->edge_labels ? parts->edge_labels[i] : NULL;
    if (MAX(from, to) >= parts->vertex_count || (label && !g_utf8_validate(label, -1, NULL)))
      return fail_with(error, PURSUIT_ERROR_INPUT,
                       "edge %zu has an end that is no vertex, or a label that is no UTF-8", i);
    graph_builder_add_labelled_edge(builder, keys[from], keys[to], label && *label ? label : NULL);
  }
  return TRUE;
}

PursuitGraph *pursuit_graph_new(const PursuitGraphParts *parts, GError **error) {
  g_autoptr(GraphBuilder) builder = graph_builder_new(parts->directed);
  g_autoptr(PursuitGraph) graph =
      add_parts(builder, parts, error) ? graph_builder_finish(builder, error) : NULL;
  if (graph && graph->n != parts->vertex_count) {
    fail_with(error, PURSUIT_ERROR_INPUT, "two vertices have the same label");
    return NULL;
  }
  if (graph) graph->source = g_ref_string_new(parts->source ? parts->source : "the graph");
  return g_steal_pointer(&graph);
}
