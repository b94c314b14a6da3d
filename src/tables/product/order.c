/* Vertices go breadth first from the goals: results spread outward from those, and neighbours stay
 * close. */
#include "tables/product/order.h"

#include "game/state.h"

/* With at most this many values, variables come before vertices in the order of places. */
#define FEW_VALUES 16

typedef struct {
  Vertex *order, *ranks;
  guint32 count;
} Numbering;

static void number_all(Numbering *numbering, VertexList vertices) {
  for (guint32 i = 0; i < vertices.count; i++) {
    Vertex vertex = vertices.items[i];
    if (numbering->ranks[vertex] == PURSUIT_NO_VERTEX)
      numbering->order[numbering->ranks[vertex] = numbering->count++] = vertex;
  }
}

static void number_goals(Numbering *numbering, const Tables *tables) {
  const Predicate *end = tables->nodes + tables->node_count;
  for (const Predicate *node = tables->nodes + tables->illegal->size; node < end; node++)
    for (gsize word = 0; node->kind == PREDICATE_IN && word < words_for(tables->n); word++)
      EACH_BIT (bit, node->set[word] & lowest_bits(tables->n - word * WORD_BITS))
        number_all(numbering, (VertexList){&(Vertex){word * WORD_BITS + bit}, 1});
}

static guint32 degree_of(const PursuitGraph *graph, Vertex vertex) {
  return adjacent(graph->out, vertex).count;
}

/* Within a tile the order is free. Rows of equal degree make the processor predict their loops. */
static void sort_tiles_by_degree(const PursuitGraph *graph, Vertex *order) {
  for (Vertex i = 0; i < graph->n; i++) {
    Vertex vertex = order[i], at = i;
    for (; at % WORD_BITS && degree_of(graph, order[at - 1]) > degree_of(graph, vertex); at--)
      order[at] = order[at - 1];
    order[at] = vertex;
  }
}

Vertex *order_vertices(const Tables *tables, Budget *budget, GError **error) {
  const PursuitGraph *graph = tables->game->graph;
  g_autofree Vertex *order = budget_new(budget, Vertex, graph->n, error);
  Vertex *ranks = order ? budget_new(budget, Vertex, graph->n, error) : NULL;
  if (!ranks) return NULL;
  Numbering numbering = {order, ranks, 0};
  for (Vertex v = 0; v < graph->n; v++) ranks[v] = PURSUIT_NO_VERTEX;
  number_goals(&numbering, tables);

  Vertex root = 0;
  for (guint32 head = 0; numbering.count < graph->n; head++) {
    for (; head == numbering.count; root++) number_all(&numbering, (VertexList){&root, 1});
    number_all(&numbering, adjacent(graph->into, order[head]));
    if (graph->directed) number_all(&numbering, adjacent(graph->out, order[head]));
  }
  sort_tiles_by_degree(graph, order);
  for (Vertex i = 0; i < graph->n; i++) ranks[order[i]] = i;
  return ranks;
}

typedef struct {
  double vertices, values; /* as numbers with a digit for each slot; rounding does no harm */
  guint32 number;
} Place;

static int compare_numbers(double a, double b) {
  return (a > b) - (a < b);
}

static int by_vertices(const void *left, const void *right) {
  const Place *a = left, *b = right;
  return a->vertices != b->vertices ? compare_numbers(a->vertices, b->vertices)
                                    : compare_numbers(a->values, b->values);
}

static int by_values(const void *left, const void *right) {
  const Place *a = left, *b = right;
  return a->values != b->values ? compare_numbers(a->values, b->values) : by_vertices(a, b);
}

static Place describe_place(const StateIndex *places, guint32 number, const Tables *tables,
                            const Vertex *ranks) {
  Place place = {0, 0, number};
  State state;
  state_index_get(places, number, &state);
  for (guint part = 0; part < places->format.count; part++) {
    guint slot = places->format.parts[part].slot;
    guint32 value = state.slots[slot];
    if (tables->piece_slots >> slot & 1)
      place.vertices =
          place.vertices * (tables->n + 1.0) + (value == VERTEX_OFF ? tables->n : ranks[value]);
    else
      place.values = place.values * (places->format.parts[part].mask + 1.0) + value;
  }
  return place;
}

gboolean order_places(StateIndex *places, FieldSet fields, const Tables *tables,
                      const Vertex *ranks, Budget *budget, GError **error) {
  Budget scratch = *budget;
  g_autofree Place *sorted = budget_new(&scratch, Place, places->count, error);
  if (!sorted) return FALSE;
  for (guint32 i = 0; i < places->count; i++) sorted[i] = describe_place(places, i, tables, ranks);
  FieldSet variables = fields & ~lowest_bits(tables->rules->piece_count);
  qsort(sorted, places->count, sizeof *sorted,
        tables_count_values(tables, variables) <= FEW_VALUES ? by_values : by_vertices);

  StateIndex old = *places;
  state_index_init(places, tables->game, fields, 1);
  State state = {{0}, 0};
  gboolean ok = TRUE;
  for (guint32 i = 0; ok && i < old.count; i++) {
    state_index_get(&old, sorted[i].number, &state);
    ok = state_index_add(places, &state, &scratch, error) != NO_NUMBER;
  }
  state_index_clear(&old);
  return ok;
}
