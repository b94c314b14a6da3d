/* Usage: drunk GRAPH COPS. The expected rounds in which one or two cops catch a robber who starts
 * and steps at random, on a connected graph, by Gauss-Seidel value iteration. Each pair of cops has
 * a row of values, by the robber's vertex, so that the cops' choice vectorises. */
#include <math.h>
#include <string.h>

#include "baseline.h"

#define PRECISION 5e-10

typedef struct {
  uint32_t n, cops, teams;
  Lists steps, moves; /* the robber's, and a cop's */
  double *before;     /* [team][robber], with the cops to move */
  double *after;      /* the same, with the robber to move */
  double *best;
} Solver;

static size_t row_of(const Solver *solver, uint32_t a, uint32_t b) {
  uint32_t low = a < b ? a : b, high = a < b ? b : a;
  return (solver->cops == 1 ? a : (size_t)high * (high + 1) / 2 + low) * solver->n;
}

static void take_least(double *restrict best, const double *restrict row, uint32_t n) {
  for (uint32_t r = 0; r < n; r++) best[r] = row[r] < best[r] ? row[r] : best[r];
}

/* Returns whether some value changed by more than `small`. A lone cop has a == b. */
static int update(const Solver *solver, uint32_t a, uint32_t b, double small) {
  uint32_t n = solver->n;
  const uint32_t *start = solver->moves.start, *moves = solver->moves.items;
  double *restrict best = solver->best, *restrict before = solver->before + row_of(solver, a, b);
  for (uint32_t r = 0; r < n; r++) best[r] = INFINITY;
  for (uint32_t i = start[a]; i < start[a + 1]; i++)
    for (uint32_t j = start[b]; j < (solver->cops == 1 ? start[b] + 1 : start[b + 1]); j++)
      take_least(best, solver->after + row_of(solver, moves[i], moves[j]), n);
  best[a] = best[b] = -1;
  int changed = 0;
  for (uint32_t r = 0; r < n; r++) {
    changed |= best[r] + 1 - before[r] > small;
    before[r] = best[r] + 1;
  }

  double *after = solver->after + row_of(solver, a, b);
  for (uint32_t r = 0; r < n; r++) {
    double sum = 0;
    for (uint32_t i = solver->steps.start[r]; i < solver->steps.start[r + 1]; i++)
      sum += before[solver->steps.items[i]];
    after[r] = sum / (solver->steps.start[r + 1] - solver->steps.start[r]);
  }
  after[a] = after[b] = 0;
  return changed;
}

static int sweep(const Solver *solver, double small) {
  int changed = 0;
  for (uint32_t a = 0; a < solver->n; a++)
    for (uint32_t b = solver->cops == 1 ? a : 0; b <= a; b++)
      changed |= update(solver, a, b, small);
  return changed;
}

int main(int argc, char **argv) {
  uint32_t cops = argc == 3 ? atoi(argv[2]) : 0;
  if (cops < 1 || cops > 2) return 2;
  Arcs arcs = read_arcs(argv[1], 0);
  uint32_t n = arcs.n;
  Solver solver = {n, cops, cops == 1 ? n : n * (n + 1) / 2, .steps = sources_of(&arcs, 0)};
  add_loops(&arcs);
  solver.moves = sources_of(&arcs, 0);
  size_t size = (size_t)solver.teams * n;
  if (size == 0) return 1;
  solver.before = calloc(size, sizeof(double));
  solver.after = calloc(size, sizeof(double));
  solver.best = calloc(n, sizeof(double));

  /* The error is at most the last change times the longest expected chase. */
  double longest = 1;
  while (sweep(&solver, PRECISION)) continue;
  for (size_t i = 0; i < size; i++)
    longest = solver.before[i] > longest ? solver.before[i] : longest;
  while (sweep(&solver, PRECISION / longest)) continue;

  double least = INFINITY;
  for (size_t row = 0; row < size; row += n) {
    double sum = 0;
    for (uint32_t r = 0; r < n; r++) sum += solver.before[row + r];
    least = sum < least ? sum : least;
  }
  printf("%.10f\n", least / n);
}
