/* The automorphisms of a coloured graph, from nauty. */
#pragma once

#include "base/region.h"
#include "graph/adjacency.h"

/* A vertex of the game's graph, as a permutation stores it. */
typedef guint16 Point;
#define MAX_POINTS G_MAXUINT16

/* An undirected graph without loops. Its first `points` nodes are the game's vertices, and any
 * others encode the rules. It starts as all zeros but for `points`. */
typedef struct {
  guint32 points;
  LIST(guint64) colours; /* by node */
  LIST(Edge) edges;      /* each once */

  /* Adjacency lists in nauty's types, which coloured_graph_index() makes from `edges`. */
  size_t *first;
  int *degrees, *next;
} ColouredGraph;

gboolean coloured_graph_index(ColouredGraph *coloured, Region *memory, GError **error);

typedef struct {
  guint count;
  LIST(Point) images; /* [generator][point] */
  double order;       /* of the group; rounded beyond 2^53, and infinite beyond 10^308 */
} Generators;

/* What a search may still spend, in nodes and edges of the graph that it looks at. */
typedef double SearchBudget;

/* Fails with PURSUIT_ERROR_LIMIT once the budget has run out. It also checks the context. */
gboolean budget_spend(SearchBudget *budget, double amount, const PursuitContext *context,
                      GError **error);

/* Fills `found`, whose list the caller frees even after a failure. Unless `cells` is NULL, a point
 * may go only to a point in the same cell. Fails with PURSUIT_ERROR_LIMIT if `budget` runs out. */
gboolean automorphisms_find(const ColouredGraph *coloured, const guint32 *cells,
                            SearchBudget *budget, Region *memory, Generators *found,
                            GError **error);

/* A hash of two words. Sums of these stand for sets, since a sum has no order. */
static inline guint64 hash_pair(guint64 a, guint64 b) {
  guint64 x = a + (b + 1) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  x = (x ^ x >> 32) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
  x = (x ^ x >> 32) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
  return x ^ x >> 32;
}
