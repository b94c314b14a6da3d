/* Vertices go breadth first from the goals: results spread outward from those, and neighbours stay
 * close. */
#include "tables/product/order.h"

#include "game/state.h"

/* With at most this many values, variables come before vertices in the order of local states. */
#define FEW_VALUES 16
#define RADIX_BITS 8
#define RADIX (1 << RADIX_BITS)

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

Vertex *order_vertices(const Tables *tables, Region *memory, GError **error) {
  const PursuitGraph *graph = tables->game->graph;
  Vertex *order = region_new(memory, Vertex, graph->n, error);
  Vertex *ranks = order ? region_new(memory, Vertex, graph->n, error) : NULL;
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
  guint64 key;
  guint32 number;
} KeyedLocal;

/* A number with a digit for each slot. Past 64 bits it wraps, which only makes the order poorer. */
static guint64 add_digits(guint64 key, const StateIndex *locals, const State *state, SlotSet slots,
                          const Tables *tables, const Vertex *ranks) {
  for (guint part = 0; part < locals->format.count; part++) {
    guint slot = locals->format.parts[part].slot;
    guint32 value = state->slots[slot];
    if (!(slots >> slot & 1)) continue;
    if (tables->piece_slots >> slot & 1) value = value == VERTEX_OFF ? tables->n : ranks[value];
    key = key * (locals->format.parts[part].mask + (guint64)1) + value;
  }
  return key;
}

/* A radix sort, which leaves the result in either array, and returns that. */
static KeyedLocal *sort_locals(KeyedLocal *locals, KeyedLocal *spare, guint32 count, guint bits) {
  for (guint shift = 0; shift < MIN(bits, WORD_BITS); shift += RADIX_BITS) {
    guint32 next[RADIX + 1] = {0};
    for (guint32 i = 0; i < count; i++) next[(locals[i].key >> shift) % RADIX + 1]++;
    for (guint digit = 0; digit < RADIX; digit++) next[digit + 1] += next[digit];
    for (guint32 i = 0; i < count; i++) spare[next[(locals[i].key >> shift) % RADIX]++] = locals[i];
    KeyedLocal *sorted = spare;
    spare = locals;
    locals = sorted;
  }
  return locals;
}

gboolean order_locals(StateIndex *locals, FieldSet fields, const Tables *tables,
                      const Vertex *ranks, GError **error) {
  g_auto(Region) scratch = region_like(&locals->memory);
  KeyedLocal *room = region_new(&scratch, KeyedLocal, 2.0 * locals->count, error);
  if (!room) return FALSE;
  FieldSet variables = fields & ~lowest_bits(tables->rules->piece_count);
  SlotSet first = tables_count_values(tables, variables) <= FEW_VALUES ? ~tables->piece_slots
                                                                       : tables->piece_slots;
  State state = {{0}, 0};
  for (guint32 i = 0; i < locals->count; i++) {
    state_index_get(locals, i, &state);
    guint64 key = add_digits(0, locals, &state, first, tables, ranks);
    room[i] = (KeyedLocal){add_digits(key, locals, &state, ~first, tables, ranks), i};
  }
  const KeyedLocal *sorted =
      sort_locals(room, room + locals->count, locals->count, locals->format.bits);

  StateIndex old = *locals;
  state_index_init(locals, tables->game, fields, 1, scratch.what);
  gboolean ok = TRUE;
  for (guint32 i = 0; ok && i < old.count; i++) {
    state_index_get(&old, sorted[i].number, &state);
    ok = state_index_add(locals, &state, error) != NO_NUMBER;
  }
  state_index_clear(&old);
  return ok;
}
