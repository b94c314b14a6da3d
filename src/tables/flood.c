#include "tables/flood.h"

Flood flood_start(Word *scratch, guint32 n, const guint32 *sources, guint count) {
  Word *words = memset(scratch, 0, 3 * (gsize)n * sizeof(Word));
  Vertex *vertices = (Vertex *)(words + 3 * (gsize)n);
  Flood flood = {words, words + n, words + 2 * (gsize)n, {vertices, 0}, vertices + n + 1};
  for (guint i = 0; i < count; i++) {
    if (sources[i] == n) continue;
    if (!flood.seen[sources[i]]) flood.reached.items[flood.reached.count++] = sources[i];
    flood.latest[sources[i]] = flood.seen[sources[i]] |= bit_of(i);
  }
  return flood;
}

gboolean flood_advance(Flood *flood, Adjacency along, Word *crossings, const guint32 *numbers) {
  Flood now = *flood;
  VertexList reached = {now.spare, 0};
  for (guint32 i = 0; i < now.reached.count; i++) {
    Vertex from = now.reached.items[i];
    Word sources = now.latest[from];
    now.latest[from] = 0;
    for (gsize e = along.first[from], end = along.first[from + 1]; e < end; e++) {
      Vertex to = along.next[e];
      Word fresh = sources & ~now.seen[to];
      reached.items[reached.count] = to; /* no branch, since it would be unpredictable */
      reached.count += (fresh != 0) & (now.arriving[to] == 0);
      now.arriving[to] |= fresh;
      if (crossings) crossings[numbers[e]] |= fresh;
    }
  }
  for (guint32 i = 0; i < reached.count; i++)
    now.seen[reached.items[i]] |= now.arriving[reached.items[i]];
  *flood = (Flood){now.seen, now.arriving, now.latest, reached, now.reached.items};
  return reached.count > 0;
}
