/* The graph as the rest of the library sees it. */
#pragma once

#include <pursuit/graph.h>

typedef PursuitVertex Vertex;

/* Compressed adjacency lists. The list of v is next[first[v]] .. next[first[v + 1] - 1], ascending
 * and without repeats. */
typedef struct {
  guint32 *first;
  Vertex *next;
} Adjacency;

struct PursuitGraph {
  guint32 n;
  gboolean directed;
  Adjacency out;
  Adjacency into; /* the same arrays as `out` unless the graph is directed */
};
