/* Usage: catmouse GRAPH [directed | burrows]. With `burrows` it plays burrows.lua. */
#include <string.h>

#include "baseline.h"

enum { MOUSE, CAT, WON = 0xfffe };

/* A position is (mouse * n + cat) * 2 + mover. */
typedef struct {
  uint32_t n, holes;
  Lists sources[2];
  uint16_t *status; /* WON + the winner, or else the moves not yet known to lose */
  uint32_t *queue;
  size_t queued;
} Solver;

static void find_endings(Solver *solver) {
  uint32_t n = solver->n;
  uint16_t *moves[2] = {count_moves(solver->sources[MOUSE], n),
                        count_moves(solver->sources[CAT], n)};
  for (uint32_t mouse = 0; mouse < n; mouse++)
    for (uint32_t cat = solver->holes; cat < n; cat++)
      for (uint32_t mover = MOUSE; mover <= CAT; mover++) {
        uint32_t position = (mouse * n + cat) * 2 + mover;
        solver->status[position] = moves[mover][mover == CAT ? cat : mouse];
        if (mouse >= solver->holes && mouse != cat && solver->status[position]) continue;
        solver->status[position] = WON + (mouse < solver->holes ? MOUSE
                                          : mouse == cat        ? CAT
                                                                : !mover);
        solver->queue[solver->queued++] = position;
      }
}

static void propagate(Solver solver, size_t won[2]) {
  for (size_t next = 0; next < solver.queued; next++) {
    uint32_t position = solver.queue[next], mover = !(position & 1);
    uint32_t mouse = position / 2 / solver.n, cat = position / 2 % solver.n;
    uint32_t at = mover == CAT ? cat : mouse, weight = mover == CAT ? 2 : 2 * solver.n;
    uint32_t rest = (position ^ 1) - at * weight, winner = solver.status[position] - WON;
    Lists sources = solver.sources[mover];
    won[winner]++;
    for (uint32_t i = sources.start[at], end = sources.start[at + 1]; i < end; i++) {
      uint32_t earlier = rest + sources.items[i] * weight;
      if (solver.status[earlier] >= WON || (winner != mover && --solver.status[earlier])) continue;
      solver.status[earlier] = WON + winner;
      solver.queue[solver.queued++] = earlier;
    }
  }
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  int burrows = argc > 2 && strcmp(argv[2], "burrows") == 0;
  Arcs arcs = read_arcs(argv[1], argc > 2 && !burrows);
  size_t size = 2 * (size_t)arcs.n * arcs.n, won[2] = {0, 0};
  Solver solver = {arcs.n, burrows ? 3 : 1, .status = calloc(size, sizeof(uint16_t)),
                   .queue = malloc(size * sizeof(uint32_t))};
  solver.sources[CAT] = sources_of(&arcs, solver.holes);
  if (burrows) add_loops(&arcs);
  solver.sources[MOUSE] = sources_of(&arcs, 0);
  find_endings(&solver);
  propagate(solver, won);
  print_counts(won[MOUSE], won[CAT], size - 2 * solver.holes * arcs.n - won[MOUSE] - won[CAT]);
}
