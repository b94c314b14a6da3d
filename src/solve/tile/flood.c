#include "solve/tile/flood.h"

void flood_lay_out(FloodSpace *space, Arena *arena, guint32 n, guint workers) {
  space->words = arena_take(arena, Word, (gsize)3 * n * workers);
  space->vertices = arena_take(arena, Vertex, (gsize)2 * (n + 1) * workers);
}

Flood strip_flood_start(const FloodSpace *space, guint worker, const Geometry *geometry,
                        guint32 strip) {
  gsize n = geometry->n;
  Word *words = memset(space->words + 3 * n * worker, 0, 3 * n * sizeof(Word));
  Vertex *vertices = space->vertices + 2 * (n + 1) * worker;
  Flood flood = {words, words + n, words + 2 * n, {vertices, 0}, vertices + n + 1};
  for (Vertex index = strip * WORD_BITS; index < n && index / WORD_BITS == strip; index++) {
    Vertex source = vertex_at(geometry, index);
    flood.seen[source] = flood.latest[source] = bit_of(index);
    flood.reached.items[flood.reached.count++] = source;
  }
  return flood;
}

gboolean flood_step(Flood *flood, Adjacency along, Word *crossings, const guint32 *places) {
  Flood now = *flood;
  VertexList reached = {now.spare, 0};
  for (guint32 i = 0; i < now.reached.count; i++) {
    Vertex from = now.reached.items[i];
    Word sources = now.latest[from];
    now.latest[from] = 0;
    for (gsize e = along.first[from], end = along.first[from + 1]; e < end; e++) {
      Vertex to = along.next[e];
      Word fresh = sources & ~now.seen[to];
      reached.items[reached.count] = to; /* kept only if it counts: a branch here is a coin toss */
      reached.count += (fresh != 0) & (now.arriving[to] == 0);
      now.arriving[to] |= fresh;
      if (crossings) crossings[places[e]] |= fresh;
    }
  }
  for (guint32 i = 0; i < reached.count; i++)
    now.seen[reached.items[i]] |= now.arriving[reached.items[i]];
  *flood = (Flood){now.seen, now.arriving, now.latest, reached, now.reached.items};
  return reached.count > 0;
}
