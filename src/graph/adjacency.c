#include "graph/adjacency.h"

#include "base/memory.h"
#include "graph/details.h"

#include <string.h>

/* For a long loop: whether to give up at this step, because the context says so. */
static inline gboolean must_stop(const PursuitContext *context, gsize step) {
  return step % (1 << 20) == 0 && !graph_check_context(context, 0, NULL);
}

/*   | PursuitGraph | out.first | out.next | into.first | into.next |
 *                      n + 1      arcs      (only if directed)       */
PursuitGraph *graph_allocate(guint32 n, gsize arcs, gboolean directed, GError **error) {
  gsize words = n + 1 + arcs;
  PursuitGraph *graph = g_try_malloc(sizeof *graph + (directed ? 2 : 1) * words * sizeof(guint32));
  if (!graph) {
    fail_out_of_memory(error);
    return NULL;
  }
  guint32 *out = (guint32 *)(graph + 1), *into = directed ? out + words : out;
  *graph = (PursuitGraph){
      .n = n, .directed = directed, .out = {out, out + n + 1}, .into = {into, into + n + 1}};
  g_atomic_ref_count_init(&graph->references);
  return graph;
}

void pursuit_graph_unref(PursuitGraph *graph) {
  if (!graph || !g_atomic_ref_count_dec(&graph->references)) return;
  if (graph->details) details_unref(graph->details);
  pursuit_graph_unref(graph->unedited);
  if (graph->source) g_ref_string_release(graph->source);
  g_free(graph->edge_labels.first);
  g_free(graph->edge_labels.text);
  g_free(graph);
}

void lengths_to_cursors(guint32 n, guint32 *first) {
  guint32 start = 0;
  for (Vertex v = 0; v < n; v++) {
    guint32 length = first[v + 1];
    first[v + 1] = start;
    start += length;
  }
}

void adjacency_reverse(Adjacency to, gsize count, Adjacency from, guint32 *numbers) {
  for (guint32 arc = 0; arc < to.first[count]; arc++) from.first[to.next[arc] + 2]++;
  for (gsize v = 0; v < count; v++) from.first[v + 2] += from.first[v + 1];
  for (Vertex v = 0; v < count; v++)
    for (guint32 arc = to.first[v]; arc < to.first[v + 1]; arc++) {
      guint32 at = from.first[to.next[arc] + 1]++;
      from.next[at] = v;
      if (numbers) numbers[at] = arc;
    }
}

/* Lists each vertex's predecessors, in no order. `lists` starts zeroed. */
static gboolean group_by_target(const PursuitContext *context, const PursuitGraph *graph,
                                const Edge *edges, gsize count, Adjacency lists) {
  gboolean both_ways = !graph->directed;
  for (gsize i = 0; i < count; i++) {
    if (must_stop(context, i + 1)) return FALSE;
    lists.first[edges[i].to + 1]++;
    lists.first[edges[i].from + 1] += both_ways;
  }
  lengths_to_cursors(graph->n, lists.first);
  for (gsize i = 0; i < count; i++) {
    if (must_stop(context, i + 1)) return FALSE;
    Edge edge = edges[i];
    lists.next[lists.first[edge.to + 1]++] = edge.from;
    if (both_ways) lists.next[lists.first[edge.from + 1]++] = edge.to;
  }
  return TRUE;
}

/* Turns every arc round, which also sorts each list. */
static gboolean reverse(const PursuitContext *context, const PursuitGraph *graph, Adjacency lists,
                        Adjacency reversed) {
  guint32 n = graph->n;
  if (graph->directed) {
    memset(reversed.first, 0, (n + 1) * sizeof(guint32));
    for (guint32 arc = 0, end = lists.first[n]; arc < end; arc++)
      reversed.first[lists.next[arc] + 1]++;
    lengths_to_cursors(n, reversed.first);
  } else { /* each list keeps its length */
    reversed.first[0] = 0;
    memcpy(reversed.first + 1, lists.first, n * sizeof(guint32));
  }
  for (Vertex v = 0; v < n; v++)
    for (guint32 arc = lists.first[v], end = lists.first[v + 1]; arc < end; arc++) {
      if (must_stop(context, arc + 1)) return FALSE;
      reversed.next[reversed.first[lists.next[arc] + 1]++] = v;
    }
  return TRUE;
}

/* Closes up the sorted lists, and counts the edges that remain. */
static void drop_repeats(PursuitGraph *graph) {
  Adjacency out = graph->out;
  guint32 arc = 0, kept = 0, loops = 0;
  for (Vertex v = 0; v < graph->n; v++) {
    Vertex previous = PURSUIT_NO_VERTEX;
    for (guint32 end = out.first[v + 1]; arc < end; arc++) {
      Vertex w = out.next[arc];
      if (w == previous) continue;
      out.next[kept++] = previous = w;
      loops += w == v;
    }
    out.first[v + 1] = kept;
  }
  graph->edge_count = graph->directed ? kept : (kept + loops) / 2;
}

#define NO_ARC G_MAXUINT32

static guint32 arc_number(const PursuitGraph *graph, Vertex from, Vertex to) {
  return graph_find_arc(graph, from, to) - graph->out.next;
}

static void drop_repeated_labels(EdgeLabels labels, guint32 arc_count) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  guint32 at = 0, kept = 0;
  for (guint32 arc = 0; arc < arc_count; arc++) {
    guint32 end = labels.first[arc + 1];
    gboolean several = end - at > 1;
    for (; at < end; at++)
      if (!several || g_hash_table_add(seen, (char *)labels.text[at]))
        labels.text[kept++] = labels.text[at];
    if (several) g_hash_table_remove_all(seen);
    labels.first[arc + 1] = kept;
  }
}

/* A counting sort by arc, which keeps each arc's labels in the order of the input. */
static gboolean label_edges(const PursuitContext *context, PursuitGraph *graph, const Edge *edges,
                            gsize count, const char *const *texts) {
  guint32 arc_count = graph->out.first[graph->n];
  gsize sides = graph->directed ? 1 : 2, slots = sides * count;
  EdgeLabels labels = {g_try_new0(guint32, arc_count + 1), g_try_new0(const char *, slots + 1)};
  g_autofree guint32 *arcs = g_try_new(guint32, slots + 1); /* each edge's, forward then back */
  graph->edge_labels = labels;
  if (!labels.first || !labels.text || !arcs) return FALSE;
  for (gsize slot = 0; slot < slots; slot++) {
    if (must_stop(context, slot + 1)) return FALSE;
    Edge edge = edges[slot / sides];
    arcs[slot] = !texts[slot / sides] ? NO_ARC
                 : slot % sides       ? arc_number(graph, edge.to, edge.from)
                                      : arc_number(graph, edge.from, edge.to);
    if (arcs[slot] != NO_ARC) labels.first[arcs[slot] + 1]++;
  }
  lengths_to_cursors(arc_count, labels.first);
  for (gsize slot = 0; slot < slots; slot++)
    if (arcs[slot] != NO_ARC) labels.text[labels.first[arcs[slot] + 1]++] = texts[slot / sides];
  drop_repeated_labels(labels, arc_count);
  return TRUE;
}

static gboolean fill_lists(const PursuitContext *context, PursuitGraph *graph, const Edge *edges,
                           gsize count) {
  gsize bytes = (graph->n + 1 + (graph->directed ? count : 2 * count)) * sizeof(guint32);
  guint32 *room = table_new(bytes, "the graph", NULL);
  if (!room) return FALSE;
  table_use_huge_pages(room, bytes);
  Adjacency unsorted = {room, room + graph->n + 1};
  gboolean filled = group_by_target(context, graph, edges, count, unsorted);
  if (filled) memory_prefault(graph->out.first, bytes);
  filled = filled && reverse(context, graph, unsorted, graph->out);
  table_free(room, bytes);
  if (!filled) return FALSE;
  drop_repeats(graph);
  return !graph->directed || reverse(context, graph, graph->out, graph->into);
}

PursuitGraph *graph_from_edges(const PursuitContext *context, guint32 n, gboolean directed,
                               const Edge *edges, gsize count, const char *const *labels,
                               GError **error) {
  g_autoptr(PursuitGraph) graph = graph_allocate(n, directed ? count : 2 * count, directed, error);
  if (!graph) return NULL;
  if (fill_lists(context, graph, edges, count) &&
      (!labels || label_edges(context, graph, edges, count, labels)))
    return g_steal_pointer(&graph);
  if (graph_check_context(context, 0, error)) fail_out_of_memory(error);
  return NULL;
}
