/* A breadth-first search from up to 64 vertices at once, with a bit for each. */
#pragma once

#include "base/bits.h"
#include "game/state.h"

typedef struct {
  Word *seen;              /* by vertex: the sources that have reached it */
  Word *latest, *arriving; /* the sources that arrived at the last step, and in this one */
  VertexList reached;      /* where `latest` is not zero */
  Vertex *spare;
} Flood;

static inline gsize flood_words(guint32 n) {
  return 4 * (gsize)n + 1;
}

/* `scratch` has flood_words(). A source of n, which stands for VERTEX_OFF, reaches nothing. */
Flood flood_start(Word *scratch, guint32 n, const guint32 *sources, guint count);

/* FALSE if no source got any further. Unless `crossings` is NULL, the sources for which edge e is
 * on a shortest path are added to crossings[numbers[e]]. */
gboolean flood_advance(Flood *flood, Adjacency along, Word *crossings, const guint32 *numbers);
