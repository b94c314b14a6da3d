/* A breadth-first search from the 64 vertices of one strip at once, a bit for each. */
#pragma once

#include "solve/tile/geometry.h"

/* The arrays go by the graph's own vertex numbers. */
typedef struct {
  Word *seen;
  Word *latest, *arriving; /* the sources that arrived at the last step, and in this one */
  VertexList reached;      /* where `latest` is not zero */
  Vertex *spare;
} Flood;

/* Room for one flood a worker. */
typedef struct {
  Word *words;
  Vertex *vertices;
} FloodSpace;

void flood_lay_out(FloodSpace *space, Arena *arena, guint32 n, guint workers);
Flood strip_flood_start(const FloodSpace *space, guint worker, const Geometry *geometry,
                        guint32 strip);

/* FALSE if no source got any further. Unless `crossings` is NULL, the sources for which edge e is
 * on a shortest path are added to crossings[places[e]]. */
gboolean flood_step(Flood *flood, Adjacency along, Word *crossings, const guint32 *places);
