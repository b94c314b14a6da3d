#include "game/distances.h"

#include "base/region.h"

#define MOST_UNPINNED_BYTES (300 << 20)

typedef struct {
  guint32 *of;     /* by vertex, or NULL before the search */
  gboolean pinned; /* a caller holds `of` */
} DistanceRow;

struct Distances {
  const PursuitGraph *graph;
  Region memory;
  double unpinned_bytes;
  DistanceRow *rows; /* from each vertex; then, if the graph is directed, to each */
  gsize row_count;
  Vertex *queue;
  Vertex last_target;
};

Distances *distances_new(const PursuitContext *context, const PursuitGraph *graph) {
  Distances *distances = g_rc_box_new(Distances);
  *distances = (Distances){.graph = graph,
                           .memory = region_for(context, "the table of distances"),
                           .last_target = PURSUIT_NO_VERTEX};
  return distances;
}

Distances *distances_ref(Distances *distances) {
  return g_rc_box_acquire(distances);
}

static void clear(gpointer data) {
  region_clear(&((Distances *)data)->memory);
}

void distances_unref(Distances *distances) {
  g_rc_box_release_full(distances, clear);
}

static gboolean prepare(Distances *distances, GError **error) {
  gsize n = distances->graph->n, count = distances->graph->directed ? 2 * n : n;
  if (!distances->queue && !(distances->queue = region_new(&distances->memory, Vertex, n, error)))
    return FALSE;
  if (!(distances->rows = region_new(&distances->memory, DistanceRow, count, error))) return FALSE;
  distances->row_count = count;
  return TRUE;
}

static DistanceRow *row_of(const Distances *distances, Vertex vertex, gboolean backward) {
  const PursuitGraph *graph = distances->graph;
  return &distances->rows[backward && graph->directed ? graph->n + vertex : vertex];
}

static double row_bytes(const Distances *distances) {
  return (double)distances->graph->n * sizeof(guint32);
}

static void drop_unpinned(Distances *distances) {
  for (gsize i = 0; i < distances->row_count; i++)
    if (!distances->rows[i].pinned)
      region_release(&distances->memory, g_steal_pointer(&distances->rows[i].of));
  distances->unpinned_bytes = 0;
}

static const guint32 *search(Distances *distances, Vertex vertex, gboolean backward,
                             GError **error) {
  const PursuitGraph *graph = distances->graph;
  const PursuitContext *context = distances->memory.context;
  if (!context_check(context, error)) return NULL;
  if (distances->unpinned_bytes > (double)MIN(context->memory / 3, MOST_UNPINNED_BYTES))
    drop_unpinned(distances);
  guint32 *row = region_new(&distances->memory, guint32, graph->n, error);
  if (!row) return NULL;
  graph_distances(graph, backward ? &graph->into : &graph->out, vertex, row, distances->queue);
  distances->unpinned_bytes += row_bytes(distances);
  return row_of(distances, vertex, backward)->of = row;
}

const guint32 *distances_row(Distances *distances, Vertex vertex, gboolean backward,
                             GError **error) {
  if (!distances->rows && !prepare(distances, error)) return NULL;
  DistanceRow *row = row_of(distances, vertex, backward);
  if (!row->of && !search(distances, vertex, backward, error)) return NULL;
  if (!row->pinned) distances->unpinned_bytes -= row_bytes(distances);
  row->pinned = TRUE;
  return row->of;
}

/* Callers tend to fix one end and vary the other. This searches from the end that seems fixed, so
 * that one row of distances answers many calls. */
gboolean distances_between(Distances *distances, Vertex from, Vertex to, guint32 *distance,
                           GError **error) {
  if (!distances->rows && !prepare(distances, error)) return FALSE;
  gboolean backward = to == distances->last_target;
  distances->last_target = to;
  const guint32 *row = row_of(distances, backward ? to : from, backward)->of;
  if (!row && (row = row_of(distances, backward ? from : to, !backward)->of)) backward = !backward;
  if (!row && !(row = search(distances, backward ? to : from, backward, error))) return FALSE;
  *distance = row[backward ? from : to];
  return TRUE;
}
