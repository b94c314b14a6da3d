#include "solve/tile/flood.h"

void flood_lay_out(FloodSpace *space, Arena *arena, guint32 n, guint workers) {
  space->words = arena_take(arena, Word, (gsize)3 * n * workers);
  space->vertices = arena_take(arena, Vertex, (gsize)2 * (n + 1) * workers);
}

Flood flood_start(const FloodSpace *space, guint worker, const Geometry *geometry, guint32 strip) {
  gsize n = geometry->n;
  Word *words = memset(space->words + 3 * n * worker, 0, 3 * n * sizeof(Word));
  Vertex *vertices = space->vertices + 2 * (n + 1) * worker;
  Flood flood = {words, words + n, words + 2 * n, {vertices, 0}, {vertices + n + 1, 0}};
  for (Vertex index = strip * WORD_BITS; index < n && index / WORD_BITS == strip; index++) {
    Vertex source = vertex_at(geometry, index);
    flood.seen[source] = flood.latest[source] = bit_of(index);
    flood.reached.items[flood.reached.count++] = source;
  }
  return flood;
}

gboolean flood_step(Flood *flood, Adjacency along) {
  Word *arrived = flood->previous, *seen = flood->seen;
  VertexList reached = flood->reached_before;
  for (guint32 i = 0; i < reached.count; i++) arrived[reached.items[i]] = 0;
  reached.count = 0;

  for (guint32 i = 0; i < flood->reached.count; i++) {
    Word sources = flood->latest[flood->reached.items[i]];
    VertexList next = adjacent(along, flood->reached.items[i]);
    for (guint32 e = 0; e < next.count; e++) {
      Vertex to = next.items[e];
      Word fresh = sources & ~seen[to];
      reached.items[reached.count] = to; /* kept only if it counts: a branch here is a coin toss */
      reached.count += (fresh != 0) & (arrived[to] == 0);
      arrived[to] |= fresh;
      seen[to] |= fresh;
    }
  }
  *flood = (Flood){seen, arrived, flood->latest, reached, flood->reached};
  return reached.count > 0;
}
