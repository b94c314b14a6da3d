/* Usage: chasers GRAPH. Plays chasers.lua on a connected graph. */
#include "baseline.h"

enum { RUNNER, HUNTERS, WON = 0xfe };

/* A position is ((runner * n + first) * n + second) * 3 + turn. */
typedef struct {
  uint32_t n;
  Lists near;
  uint16_t *distances; /* [runner][hunter] */
  uint8_t *status;     /* WON + the winner, or else the moves not yet known to lose */
  uint32_t *queue;
  size_t queued;
} Solver;

static void find_distances(const Solver *solver, uint32_t source) {
  uint16_t *distances = solver->distances + (size_t)source * solver->n;
  uint32_t *queue = solver->queue, count = 1;
  distances[queue[0] = source] = 1;
  for (uint32_t head = 0; head < count; head++)
    for (uint32_t i = solver->near.start[queue[head]]; i < solver->near.start[queue[head] + 1]; i++)
      if (!distances[solver->near.items[i]])
        distances[queue[count++] = solver->near.items[i]] = distances[queue[head]] + 1;
}

static void find_endings(Solver *solver) {
  uint32_t n = solver->n, position = 0;
  Lists near = solver->near;
  uint8_t *steps = malloc(n);
  for (uint32_t runner = 0; runner < n; runner++) {
    const uint16_t *distances = solver->distances + (size_t)runner * n;
    for (uint32_t v = 0; v < n; v++) {
      steps[v] = 0;
      for (uint32_t i = near.start[v]; i < near.start[v + 1]; i++)
        steps[v] += distances[near.items[i]] < distances[v];
    }
    for (uint32_t first = 0; first < n; first++)
      for (uint32_t second = 0; second < n; second++) {
        uint8_t moves[3] = {near.start[runner + 1] - near.start[runner] + 1, steps[first],
                            steps[second]};
        int caught = runner == first || runner == second;
        for (int turn = 0; turn < 3; turn++, position++) {
          solver->status[position] = caught || runner == 0 ? WON + caught : moves[turn];
          if (solver->status[position] >= WON) solver->queue[solver->queued++] = position;
        }
      }
  }
  free(steps);
}

static inline void offer(Solver *solver, uint32_t position, uint32_t winner, uint32_t mover) {
  if (solver->status[position] >= WON || (winner != mover && --solver->status[position])) return;
  solver->status[position] = WON + winner;
  solver->queue[solver->queued++] = position;
}

static void propagate(Solver solver, size_t won[2]) {
  uint32_t n = solver.n, weights[3] = {3 * n * n, 3 * n, 3};
  for (size_t next = 0; next < solver.queued; next++) {
    uint32_t position = solver.queue[next], turn = (position + 2) % 3;
    uint32_t runner = position / weights[0], at = position / weights[turn] % n;
    uint32_t rest = position - position % 3 + turn - at * weights[turn];
    uint32_t winner = solver.status[position] - WON;
    const uint16_t *distances = solver.distances + (size_t)runner * n;
    won[winner]++;
    if (turn == 0) offer(&solver, rest + at * weights[0], winner, RUNNER);
    for (uint32_t i = solver.near.start[at]; i < solver.near.start[at + 1]; i++)
      if (turn == 0 || distances[solver.near.items[i]] > distances[at])
        offer(&solver, rest + solver.near.items[i] * weights[turn], winner, turn > 0);
  }
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  Arcs arcs = read_arcs(argv[1], 0);
  size_t n = arcs.n, size = 3 * n * n * n, won[2] = {0, 0};
  Solver solver = {n,
                   sources_of(&arcs, 0),
                   calloc(n * n, sizeof(uint16_t)),
                   malloc(size),
                   malloc(size * sizeof(uint32_t)),
                   0};
  for (uint32_t v = 0; v < n; v++) find_distances(&solver, v);
  find_endings(&solver);
  propagate(solver, won);
  print_counts(won[RUNNER], won[HUNTERS], size - won[RUNNER] - won[HUNTERS]);
}
