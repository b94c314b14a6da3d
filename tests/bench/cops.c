/* Usage: cops GRAPH COPS. The cops move one at a time, as in Petr, Portier and Versteegen,
 * arXiv:2112.07449. */
#include "baseline.h"

#define MOST_COPS 6

/* A state is phase * size + placement. Digit i of a placement, in base n, is the piece that moves
 * in phase i; the robber is last. */
typedef struct {
  uint32_t n, cops, size, weights[MOST_COPS + 1];
  Lists sources;
  uint8_t *caught, *hopes;
  uint32_t *queue;
  size_t queued;
} Solver;

static void find_captures(Solver *solver) {
  uint16_t *moves = count_moves(solver->sources, solver->n);
  uint32_t digits[MOST_COPS + 2] = {0};
  for (uint32_t placement = 0; placement < solver->size; placement++) {
    uint32_t robber = digits[solver->cops], meets = 0;
    for (uint32_t cop = 0; cop < solver->cops; cop++) meets |= digits[cop] == robber;
    solver->hopes[placement] = moves[robber];
    for (uint32_t phase = 0; meets && phase <= solver->cops; phase++) {
      solver->caught[phase * solver->size + placement] = 1;
      solver->queue[solver->queued++] = phase * solver->size + placement;
    }
    for (uint32_t i = 0; i <= solver->cops && ++digits[i] == solver->n; i++) digits[i] = 0;
  }
}

static void propagate(Solver solver) {
  for (size_t next = 0; next < solver.queued; next++) {
    uint32_t later = solver.queue[next] / solver.size, placement = solver.queue[next] % solver.size;
    uint32_t phase = later ? later - 1 : solver.cops, weight = solver.weights[phase];
    uint32_t at = placement / weight % solver.n, rest = placement - at * weight;
    uint8_t *caught = solver.caught + phase * solver.size;
    for (uint32_t i = solver.sources.start[at], end = solver.sources.start[at + 1]; i < end; i++) {
      uint32_t earlier = rest + solver.sources.items[i] * weight;
      if (caught[earlier] || (phase == solver.cops && --solver.hopes[earlier])) continue;
      caught[earlier] = 1;
      solver.queue[solver.queued++] = phase * solver.size + earlier;
    }
  }
}

/* Tallies whole turns, with the cops in ascending order. */
static void tally(const Solver *solver, uint32_t piece, uint32_t least, uint32_t placement,
                  size_t counts[2]) {
  for (uint32_t v = least; v < solver->n; v++) {
    uint32_t placed = placement + v * solver->weights[piece];
    if (piece > 0) {
      tally(solver, piece - 1, piece == solver->cops ? 0 : v, placed, counts);
    } else {
      counts[solver->caught[placed]]++;
      counts[solver->caught[solver->cops * solver->size + placed]]++;
    }
  }
}

int main(int argc, char **argv) {
  uint32_t cops = argc == 3 ? atoi(argv[2]) : 0;
  if (cops < 1 || cops > MOST_COPS) return 2;
  Arcs arcs = read_arcs(argv[1], 0);
  add_loops(&arcs);
  Solver solver = {arcs.n, cops, 1, .sources = sources_of(&arcs, 0)};
  for (uint32_t piece = 0; piece <= cops; piece++, solver.size *= arcs.n)
    solver.weights[piece] = solver.size;
  solver.caught = calloc(solver.size, cops + 1);
  solver.hopes = malloc(solver.size);
  solver.queue = malloc(sizeof(uint32_t) * solver.size * (cops + 1));
  find_captures(&solver);
  propagate(solver);
  size_t counts[2] = {0, 0};
  tally(&solver, cops, 0, 0, counts);
  print_counts(counts[1], counts[0], 0);
}
