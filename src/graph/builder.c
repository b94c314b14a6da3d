#include "graph/builder.h"

#include "base/error.h"
#include "base/memory.h"
#include "graph/adjacency.h"
#include "graph/details.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Keys from here up are names, and integers that are not their own keys, as they first appear. */
#define FIRST_INTERNED (GRAPH_MAX_VERTICES + 1)

/* GLib aborts when memory runs out, so the room left is checked each time that its tables of
 * strings have grown by about this much. */
#define STRING_STRIDE (4 << 20)
#define STRING_OVERHEAD 48

/* The limits are checked each time that a list has grown by this many items. */
#define LIST_STRIDE 65536

/* A GArray that survives running out of memory. */
typedef struct {
  void *items;
  gsize count, room;
  gsize next_check; /* the count at which to check the limits and the room again */
} List;

typedef struct {
  Label label;
  VertexKey key;
} Interned;

typedef struct {
  VertexKey key;
  guchar mark;
} Mark;

typedef struct {
  VertexKey key;
  PursuitPoint point;
} DrawnVertex;

struct GraphBuilder {
  const PursuitContext *context;
  double held;
  gboolean directed;
  guint32 range_start, range_end;
  int rows, columns;
  List edges;       /* Edge, of keys */
  List edge_labels; /* const char *, for the edges up to the last one that has a label */
  List vertices;    /* VertexKey: integers that may be in no edge */
  List interned;    /* Interned */
  List cells;       /* Cell, of keys */
  List marks;       /* Mark */
  List points;      /* DrawnVertex */
  GHashTable *keys; /* an interned label's text -> its key */
  GStringChunk *strings;
  gsize string_bytes;
  GError *failure;
};

GraphBuilder *graph_builder_new(gboolean directed) {
  GraphBuilder *builder = g_new0(GraphBuilder, 1);
  builder->directed = directed;
  return builder;
}

void graph_builder_free(GraphBuilder *builder) {
  if (!builder) return;
  g_free(builder->edges.items);
  g_free(builder->edge_labels.items);
  g_free(builder->vertices.items);
  g_free(builder->interned.items);
  g_free(builder->cells.items);
  g_free(builder->marks.items);
  g_free(builder->points.items);
  g_clear_pointer(&builder->keys, g_hash_table_unref);
  g_clear_pointer(&builder->strings, g_string_chunk_free);
  g_clear_error(&builder->failure);
  g_free(builder);
}

void graph_builder_set_context(GraphBuilder *builder, const PursuitContext *context, double held) {
  builder->context = context;
  builder->held = held;
}

gboolean graph_builder_failed(const GraphBuilder *builder) {
  return builder->failure != NULL;
}

/* The list of edges, and the adjacency lists both unsorted and sorted. */
double graph_builder_peak_bytes(double vertices, double edges) {
  return edges * sizeof(Edge) + 2 * (vertices + 2 * edges) * sizeof(Vertex);
}

/* Whether the context would let the graph be finished as it stands, with `n` vertices. */
static gboolean check_context(const GraphBuilder *builder, gsize n, GError **error) {
  double bytes = builder->held + builder->string_bytes +
                 graph_builder_peak_bytes(n, builder->edges.count) +
                 builder->edge_labels.count * (3 * sizeof(char *) + 4 * sizeof(guint32)) +
                 builder->vertices.count * sizeof(VertexKey) +
                 builder->interned.count * (sizeof(Interned) + sizeof(Label)) +
                 builder->points.count * 2 * sizeof(DrawnVertex) +
                 builder->cells.count * 2 * sizeof(Cell) + builder->marks.count * sizeof(Mark);
  return graph_check_context(builder->context, bytes, error);
}

void graph_builder_set_directed(GraphBuilder *builder, gboolean directed) {
  builder->directed = directed;
}

void graph_builder_fail_out_of_memory(GraphBuilder *builder) {
  if (!builder->failure) fail_out_of_memory(&builder->failure);
}

/* No list is usefully longer than the edges can be, so their limit serves for all. */
static gboolean grow(GraphBuilder *builder, List *list, gsize item_size) {
  if (builder->failure || !graph_check_size(0, list->count + 1, &builder->failure)) return FALSE;
  if (list->count >= LIST_STRIDE && !check_context(builder, 0, &builder->failure)) return FALSE;
  if (list->count == list->room) {
    gsize room = CLAMP(2 * list->room, 64, GRAPH_MAX_EDGES);
    void *items = g_try_realloc_n(list->items, room, item_size);
    if (!items) return fail_out_of_memory(&builder->failure);
    list->items = items;
    list->room = room;
  }
  list->next_check = MIN(list->room, list->count + LIST_STRIDE);
  return TRUE;
}

#define APPEND(builder, list, Type, ...)                                                           \
  do {                                                                                             \
    List *list_ = &(builder)->list;                                                                \
    if (list_->count < list_->next_check || grow(builder, list_, sizeof(Type)))                    \
      ((Type *)list_->items)[list_->count++] = __VA_ARGS__;                                        \
  } while (0)

/* NULL once the builder has failed. */
static char *keep_string(GraphBuilder *builder, const char *text) {
  if (builder->failure) return NULL;
  gsize size = strlen(text) + STRING_OVERHEAD, before = builder->string_bytes;
  builder->string_bytes += size;
  if (builder->string_bytes / STRING_STRIDE > before / STRING_STRIDE &&
      (!check_context(builder, 0, &builder->failure) ||
       !memory_probe(builder->string_bytes + 2 * (size + STRING_STRIDE), "the graph",
                     &builder->failure)))
    return NULL;
  if (!builder->strings) builder->strings = g_string_chunk_new(4096);
  return g_string_chunk_insert(builder->strings, text);
}

static VertexKey intern(GraphBuilder *builder, const char *text) {
  if (!builder->keys) builder->keys = g_hash_table_new(g_str_hash, g_str_equal);
  VertexKey key = GPOINTER_TO_UINT(g_hash_table_lookup(builder->keys, text));
  if (key) return key;
  char *kept = keep_string(builder, text);
  if (!kept || !graph_check_size(builder->interned.count + 1, 0, &builder->failure)) return 0;
  key = FIRST_INTERNED + builder->interned.count;
  APPEND(builder, interned, Interned, (Interned){label_from_text(kept), key});
  g_hash_table_insert(builder->keys, kept, GUINT_TO_POINTER(key));
  return key;
}

VertexKey graph_builder_vertex(GraphBuilder *builder, Label label) {
  Label value = label.name ? label_from_text(label.name) : label;
  if (!value.name && value.number >= 0 && value.number < FIRST_INTERNED) {
    APPEND(builder, vertices, VertexKey, value.number);
    return value.number;
  }
  if (label.name) {
    g_autofree char *composed = label_compose(label.name);
    return intern(builder, composed ? composed : label.name);
  }
  char digits[sizeof "-9223372036854775808"];
  g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, label.number);
  return intern(builder, digits);
}

void graph_builder_add_range(GraphBuilder *builder, guint32 first, guint64 count) {
  g_return_if_fail(first <= 1 && builder->range_end == 0);
  if (builder->failure || !graph_check_size(count, 0, &builder->failure)) return;
  builder->range_start = first;
  builder->range_end = first + count;
}

void graph_builder_add_edge(GraphBuilder *builder, VertexKey from, VertexKey to) {
  APPEND(builder, edges, Edge, (Edge){from, to});
}

static void pad_edge_labels(GraphBuilder *builder) {
  while (builder->edge_labels.count < builder->edges.count && !builder->failure)
    APPEND(builder, edge_labels, const char *, NULL);
}

void graph_builder_add_labelled_edge(GraphBuilder *builder, VertexKey from, VertexKey to,
                                     const char *label) {
  if (label) {
    pad_edge_labels(builder);
    APPEND(builder, edge_labels, const char *, keep_string(builder, label));
  }
  graph_builder_add_edge(builder, from, to);
}

void graph_builder_set_coords(GraphBuilder *builder, VertexKey vertex, int row, int column) {
  APPEND(builder, cells, Cell, (Cell){row, column, vertex});
}

void graph_builder_set_point(GraphBuilder *builder, VertexKey vertex, PursuitPoint point) {
  APPEND(builder, points, DrawnVertex, (DrawnVertex){vertex, point});
}

void graph_builder_set_extent(GraphBuilder *builder, int rows, int columns) {
  builder->rows = rows;
  builder->columns = columns;
}

void graph_builder_mark(GraphBuilder *builder, VertexKey vertex, char mark) {
  g_return_if_fail((guchar)mark < MARK_COUNT);
  APPEND(builder, marks, Mark, (Mark){vertex, mark});
}

/* Finishing: number the vertices in label order, then lay everything out by number. */

typedef struct {
  guint32 n;
  guint32 start, end; /* the integer keys in use lie in start .. end - 1 */
  Vertex *of_slot;    /* a slot for each integer key below `end`, then one for each interned key;
                       * NULL if the vertices are just the builder's range */
  Label *labels;      /* NULL for consecutive integers */
} VertexNumbering;

static guint32 slot_of(const VertexNumbering *numbering, VertexKey key) {
  return key < FIRST_INTERNED ? key : numbering->end + (key - FIRST_INTERNED);
}

static Vertex vertex_of(const VertexNumbering *numbering, VertexKey key) {
  return numbering->of_slot ? numbering->of_slot[slot_of(numbering, key)] : key - numbering->start;
}

static inline void each_key(const GraphBuilder *builder, VertexNumbering *numbering,
                            void (*visit)(VertexNumbering *, VertexKey)) {
  const Edge *edges = builder->edges.items;
  for (gsize i = 0; i < builder->edges.count; i++) {
    visit(numbering, edges[i].from);
    visit(numbering, edges[i].to);
  }
  for (gsize i = 0; i < builder->vertices.count; i++)
    visit(numbering, ((const VertexKey *)builder->vertices.items)[i]);
  for (gsize i = 0; i < builder->cells.count; i++)
    visit(numbering, ((const Cell *)builder->cells.items)[i].vertex);
  for (gsize i = 0; i < builder->marks.count; i++)
    visit(numbering, ((const Mark *)builder->marks.items)[i].key);
}

static void widen(VertexNumbering *numbering, VertexKey key) {
  if (key >= FIRST_INTERNED) return;
  numbering->start = MIN(numbering->start, key);
  numbering->end = MAX(numbering->end, key + 1);
}

static void occupy(VertexNumbering *numbering, VertexKey key) {
  numbering->of_slot[slot_of(numbering, key)] = TRUE;
}

static int compare_interned(const void *a, const void *b) {
  return label_compare(((const Interned *)a)->label, ((const Interned *)b)->label);
}

static void give_number(VertexNumbering *numbering, VertexKey key, Label label) {
  if (numbering->labels) numbering->labels[numbering->n] = label;
  numbering->of_slot[slot_of(numbering, key)] = numbering->n++;
}

/* Label order is: negative integers, which are interned; integer keys; the other interned. */
static void number_slots(GraphBuilder *builder, VertexNumbering *numbering) {
  Interned *interned = builder->interned.items;
  gsize count = builder->interned.count, i = 0;
  if (count) qsort(interned, count, sizeof *interned, compare_interned);
  for (; i < count && label_compare(interned[i].label, (Label){.number = 0}) < 0; i++)
    give_number(numbering, interned[i].key, interned[i].label);
  for (VertexKey key = numbering->start; key < numbering->end; key++)
    if (numbering->of_slot[key]) give_number(numbering, key, (Label){.number = key});
  for (; i < count; i++) give_number(numbering, interned[i].key, interned[i].label);
}

static gboolean number_vertices(GraphBuilder *builder, VertexNumbering *numbering, GError **error) {
  guint32 range = builder->range_end - builder->range_start;
  VertexNumbering span = {.start = range ? builder->range_start : FIRST_INTERNED,
                          .end = range ? builder->range_end : 0};
  each_key(builder, &span, widen);
  numbering->start = MIN(span.start, span.end);
  numbering->end = span.end;
  guint32 width = numbering->end - numbering->start;
  if (width == range && !builder->interned.count) {
    numbering->n = range;
    return TRUE;
  }

  numbering->of_slot = g_try_new0(Vertex, numbering->end + builder->interned.count);
  if (!numbering->of_slot) return fail_out_of_memory(error);
  for (VertexKey key = builder->range_start; key < builder->range_end; key++)
    occupy(numbering, key);
  each_key(builder, numbering, occupy);
  gsize n = builder->interned.count;
  for (VertexKey key = numbering->start; key < numbering->end; key++) n += numbering->of_slot[key];
  if (!graph_check_size(n, 0, error)) return FALSE;
  if (builder->interned.count || n != width) {
    numbering->labels = g_try_new(Label, n);
    if (!numbering->labels) return fail_out_of_memory(error);
  }
  number_slots(builder, numbering);
  return TRUE;
}

static gboolean place_cells(GraphBuilder *builder, const VertexNumbering *numbering,
                            PursuitGraph *graph, GError **error) {
  GraphDetails *details = graph_details(graph);
  Cell *cells = details->cells = g_steal_pointer(&builder->cells.items);
  details->cell_count = builder->cells.count;
  details->coords = g_try_new0(Cell, graph->n);
  if (!details->coords) return fail_out_of_memory(error);
  for (Vertex v = 0; v < graph->n; v++) details->coords[v].row = NO_ROW;
  details->rows = builder->rows;
  details->columns = builder->columns;
  gboolean in_order = TRUE;
  for (guint32 i = 0; i < details->cell_count; i++) {
    cells[i].vertex = vertex_of(numbering, cells[i].vertex);
    Cell *known = &details->coords[cells[i].vertex];
    if (known->row != NO_ROW && cell_compare(known, &cells[i]) != 0)
      return fail_with(error, PURSUIT_ERROR_INPUT,
                       "the labels at row %d, column %d and at row %d, column %d name one vertex",
                       known->row, known->column, cells[i].row, cells[i].column);
    *known = cells[i];
    details->rows = MAX(details->rows, MIN(cells[i].row, G_MAXINT - 1) + 1);
    details->columns = MAX(details->columns, MIN(cells[i].column, G_MAXINT - 1) + 1);
    in_order &= i == 0 || cell_compare(&cells[i - 1], &cells[i]) < 0;
  }
  if (in_order) return TRUE;
  qsort(cells, details->cell_count, sizeof(Cell), cell_compare);
  for (guint32 i = 1; i < details->cell_count; i++)
    if (cell_compare(&cells[i - 1], &cells[i]) == 0 && cells[i - 1].vertex != cells[i].vertex)
      return fail_with(error, PURSUIT_ERROR_INPUT, "two vertices are at row %d, column %d",
                       cells[i].row, cells[i].column);
  return TRUE;
}

static gboolean place_marks(const GraphBuilder *builder, const VertexNumbering *numbering,
                            PursuitGraph *graph, GError **error) {
  GraphDetails *details = graph_details(graph);
  const Mark *marks = builder->marks.items;
  details->marked = g_try_new(Vertex, builder->marks.count);
  if (!details->marked) return fail_out_of_memory(error);
  for (gsize i = 0; i < builder->marks.count; i++) details->first_marked[marks[i].mark + 1]++;
  lengths_to_cursors(MARK_COUNT, details->first_marked);
  for (gsize i = 0; i < builder->marks.count; i++)
    details->marked[details->first_marked[marks[i].mark + 1]++] =
        vertex_of(numbering, marks[i].key);
  return TRUE;
}

static gboolean place_points(const GraphBuilder *builder, const VertexNumbering *numbering,
                             PursuitGraph *graph, GError **error) {
  g_autofree PursuitPoint *points = g_try_new(PursuitPoint, graph->n);
  if (!points) return fail_out_of_memory(error);
  for (Vertex v = 0; v < graph->n; v++) points[v].x = NAN;
  const DrawnVertex *drawn = builder->points.items;
  for (gsize i = 0; i < builder->points.count; i++)
    points[vertex_of(numbering, drawn[i].key)] = drawn[i].point;
  for (Vertex v = 0; v < graph->n; v++)
    if (isnan(points[v].x)) return TRUE;
  graph_details(graph)->points = g_steal_pointer(&points);
  return TRUE;
}

static PursuitGraph *lay_out(GraphBuilder *builder, VertexNumbering *numbering, GError **error) {
  if (!check_context(builder, numbering->n, error)) return NULL;
  Edge *edges = builder->edges.items;
  if (numbering->of_slot || numbering->start)
    for (gsize i = 0; i < builder->edges.count; i++)
      edges[i] = (Edge){vertex_of(numbering, edges[i].from), vertex_of(numbering, edges[i].to)};
  g_autoptr(PursuitGraph) graph =
      graph_from_edges(builder->context, numbering->n, builder->directed, edges,
                       builder->edges.count, builder->edge_labels.items, error);
  if (!graph) return NULL;

  graph->first_label = numbering->start;
  if (numbering->labels) graph_details(graph)->labels = g_steal_pointer(&numbering->labels);
  if (builder->strings) {
    g_string_chunk_free(graph_details(graph)->strings);
    graph->details->strings = g_steal_pointer(&builder->strings);
  }
  if (builder->cells.count && !place_cells(builder, numbering, graph, error)) return NULL;
  if (builder->points.count && !place_points(builder, numbering, graph, error)) return NULL;
  if (builder->marks.count && !place_marks(builder, numbering, graph, error)) return NULL;
  return g_steal_pointer(&graph);
}

PursuitGraph *graph_builder_finish(GraphBuilder *builder, GError **error) {
  if (builder->edge_labels.count) pad_edge_labels(builder);
  if (builder->failure) {
    g_propagate_error(error, g_steal_pointer(&builder->failure));
    return NULL;
  }
  VertexNumbering numbering = {0};
  PursuitGraph *graph =
      number_vertices(builder, &numbering, error) ? lay_out(builder, &numbering, error) : NULL;
  g_free(numbering.of_slot);
  g_free(numbering.labels);
  return graph;
}
