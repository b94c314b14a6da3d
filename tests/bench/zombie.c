/* Usage: zombie GRAPH. One zombie, on a connected graph. */
#include "baseline.h"

enum { ZOMBIE, SURVIVOR };

static uint16_t *all_distances(Lists neighbours, uint32_t n, uint32_t *queue) {
  uint16_t *distances = calloc((size_t)n * n, sizeof(uint16_t)); /* 1 + each */
  for (uint32_t source = 0; source < n; source++) {
    uint16_t *row = distances + (size_t)source * n;
    row[queue[0] = source] = 1;
    for (uint32_t next = 0, queued = 1; next < queued; next++)
      for (uint32_t v = queue[next], i = neighbours.start[v]; i < neighbours.start[v + 1]; i++)
        if (!row[neighbours.items[i]]) row[queue[queued++] = neighbours.items[i]] = row[v] + 1;
  }
  return distances;
}

/* A position is (survivor * n + zombie) * 2 + mover. */
int main(int argc, char **argv) {
  if (argc != 2) return 2;
  Arcs arcs = read_arcs(argv[1], 0);
  add_loops(&arcs); /* never a step along a shortest path */
  Lists sources = sources_of(&arcs, 0);
  uint32_t n = arcs.n, queued = 0;
  if (n == 0) return 1;
  uint32_t *queue = malloc(2 * sizeof(uint32_t) * n * n);
  uint16_t *distances = all_distances(sources, n, queue), *moves = count_moves(sources, n);
  uint16_t *lost_moves = calloc((size_t)n * n, sizeof(uint16_t));
  uint8_t *eaten = calloc((size_t)n * n, 2);
  for (uint32_t i = 0; i < 2 * n; i++) eaten[queue[queued++] = i / 2 * (n + 1) * 2 + i % 2] = 1;

  for (uint32_t next = 0; next < queued; next++) {
    uint32_t place = queue[next] / 2, mover = !(queue[next] & 1);
    uint32_t at = mover == ZOMBIE ? place % n : place / n, weight = mover == ZOMBIE ? 1 : n;
    for (uint32_t i = sources.start[at]; i < sources.start[at + 1]; i++) {
      uint32_t from = sources.items[i], earlier = place + (from - at) * weight;
      if (eaten[earlier * 2 + mover]) continue;
      if (mover == ZOMBIE ? distances[earlier] > distances[place]
                          : ++lost_moves[earlier] == moves[from])
        eaten[queue[queued++] = earlier * 2 + mover] = 1;
    }
  }
  print_counts(queued, 2 * (size_t)n * n - queued, 0);
}
