/* Breadth first from the goals: results spread outward from them, and neighbours stay close. */
#include "solve/tile/numbering.h"

#include "base/bits.h"
#include "game/state.h"

typedef struct {
  Vertex *order, *index;
  guint32 count;
} Numbering;

static void number_all(Numbering *numbering, VertexList vertices) {
  for (guint32 i = 0; i < vertices.count; i++) {
    Vertex vertex = vertices.items[i];
    if (numbering->index[vertex] == PURSUIT_NO_VERTEX)
      numbering->order[numbering->index[vertex] = numbering->count++] = vertex;
  }
}

static void number_goals(Numbering *numbering, const Condition *condition) {
  if (condition->kind == CONDITION_AT) number_all(numbering, condition->vertices);
  for (guint i = 0; i < condition->part_count; i++) number_goals(numbering, &condition->parts[i]);
}

static guint32 degree_of(const PursuitGraph *graph, Vertex vertex) {
  return adjacent(graph->out, vertex).count;
}

/* Within a tile the order is free. Rows of one degree in a row make loops easy to predict. */
static void sort_tiles_by_degree(const PursuitGraph *graph, Vertex *order, Vertex *index) {
  for (Vertex i = 0; i < graph->n; i++) {
    Vertex vertex = order[i], at = i;
    for (; at % WORD_BITS && degree_of(graph, order[at - 1]) > degree_of(graph, vertex); at--)
      order[at] = order[at - 1];
    order[at] = vertex;
  }
  for (Vertex i = 0; i < graph->n; i++) index[order[i]] = i;
}

void number_vertices(const PursuitGame *game, Vertex *order, Vertex *index) {
  const PursuitGraph *graph = game->graph;
  Numbering numbering = {order, index, 0};
  for (Vertex v = 0; v < graph->n; v++) index[v] = PURSUIT_NO_VERTEX;
  for (guint i = 0; i < game->rules->ending_count; i++)
    number_goals(&numbering, &game->rules->endings[i].condition);

  Vertex root = 0;
  for (guint32 head = 0; numbering.count < graph->n; head++) {
    for (; head == numbering.count; root++) number_all(&numbering, (VertexList){&root, 1});
    number_all(&numbering, adjacent(graph->into, order[head]));
    if (graph->directed) number_all(&numbering, adjacent(graph->out, order[head]));
  }
  sort_tiles_by_degree(graph, order, index);
}
