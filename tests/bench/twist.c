/* Usage: TWIST GRAPH. Plays the ruleset in twists/ that -DTWIST names, such as CHEESE.
 *
 * An animal's state is its vertex with whatever it changes: value * n + vertex. The onward mouse's
 * is the arc that it came by, or one past the last at the start. */
#include "baseline.h"

enum { CHEESE, DASH, GATE, ONWARD, SLEEPY };
enum { MOUSE, CAT, WON = 0xfffe };

static const int twist = TWIST;
#define MOUSE_VALUES (twist == CHEESE ? 4u : twist == GATE ? 2u : 1u)
#define CAT_VALUES (twist == DASH ? 3u : 1u)

/* A position is (the mouse's state * cats + the cat's state) * 2 + mover. */
typedef struct {
  uint32_t n, mice, cats;
  Lists near, sources[2];
  uint8_t *awake;   /* [mouse][cat] */
  uint16_t *status; /* WON + the winner, or else the moves not yet known to lose */
  uint32_t *queue;
  size_t queued;
} Solver;

#define EACH_ARC(arc, v) for (uint32_t arc = near.start[v]; arc < near.start[(v) + 1]; arc++)

static void list_mouse_moves(const Solver *solver, uint32_t v, Arcs *moves) {
  Lists near = solver->near;
  uint32_t n = solver->n;
  EACH_ARC (arc, v) {
    uint32_t w = near.items[arc];
    for (uint32_t value = 0; twist != ONWARD && value < MOUSE_VALUES; value++) {
      uint32_t after = twist == CHEESE ? value | (w == 3) | 2 * (w == 4)
                       : twist == GATE ? value ^ (w % 7 == 3)
                                       : 0;
      add_arc(moves, value * n + v, after * n + w);
    }
    if (twist != ONWARD) continue;
    if (v == 1) add_arc(moves, solver->mice - 1, arc);
    EACH_ARC (onward, w)
      if (near.items[onward] != v) add_arc(moves, arc, onward);
  }
}

static void list_cat_moves(const Solver *solver, uint32_t v, Arcs *moves) {
  Lists near = solver->near;
  for (uint32_t base = 0; v != 0 && base < solver->cats; base += solver->n)
    EACH_ARC (arc, v) {
      if (near.items[arc] == 0) continue;
      add_arc(moves, base + v, base + near.items[arc]);
      if (base == 0) continue;
      EACH_ARC (second, near.items[arc])
        if (near.items[second] != 0)
          add_arc(moves, base + v, base - solver->n + near.items[second]);
    }
}

static Lists reverse_moves(const Solver *solver, uint32_t states,
                           void (*list)(const Solver *, uint32_t, Arcs *)) {
  size_t room = 0; /* for every walk of one or two steps, with each value */
  for (uint32_t v = 0; v < solver->n; v++) {
    size_t degree = solver->near.start[v + 1] - solver->near.start[v];
    room += 4 * (degree + 1) * (degree + 1) * sizeof(uint32_t);
  }
  Arcs moves = {states, 0, malloc(room + 1), malloc(room + 1)};
  for (uint32_t v = 0; v < solver->n; v++) list(solver, v, &moves);
  Lists sources = sources_of(&moves, 0);
  free(moves.from);
  free(moves.to);
  return sources;
}

static void wake(Lists near, uint8_t *awake, uint32_t v, int steps) {
  awake[v] = 1;
  if (steps)
    EACH_ARC (arc, v) wake(near, awake, near.items[arc], steps - 1);
}

static void find_endings(Solver *solver) {
  uint32_t n = solver->n;
  Lists near = solver->near;
  uint16_t *mouse_moves = count_moves(solver->sources[MOUSE], solver->mice);
  uint16_t *cat_moves = count_moves(solver->sources[CAT], solver->cats),
           *gates = calloc(n, sizeof(uint16_t));
  for (uint32_t v = 0; twist == GATE && v < n; v++)
    EACH_ARC (arc, v) gates[v] += near.items[arc] && near.items[arc] % 5 == 0;

  for (uint32_t mouse = 0; mouse < solver->mice; mouse++) {
    uint32_t v = twist != ONWARD ? mouse % n : mouse + 1 < solver->mice ? near.items[mouse] : 1;
    int escapes = v == 0 && (twist != CHEESE || mouse / n == 3);
    for (uint32_t base = 0; base < solver->cats; base += n)
      for (uint32_t cat = 1; cat < n; cat++) {
        uint16_t moves[2] = {mouse_moves[mouse], cat_moves[base + cat]};
        if (twist == GATE && mouse >= n) moves[CAT] -= gates[cat];
        if (twist == SLEEPY && !solver->awake[mouse * n + cat]) moves[CAT] = 1;
        for (uint32_t mover = MOUSE; mover <= CAT; mover++) {
          uint32_t position = (mouse * solver->cats + base + cat) * 2 + mover;
          solver->status[position] = moves[mover];
          if (!escapes && v != cat && moves[mover]) continue;
          solver->status[position] = WON + (escapes ? MOUSE : v == cat ? CAT : !mover);
          solver->queue[solver->queued++] = position;
        }
      }
  }
  free(gates);
}

static inline void offer(Solver *solver, uint32_t position, uint32_t winner) {
  if (solver->status[position] >= WON || (winner != (position & 1) && --solver->status[position]))
    return;
  solver->status[position] = WON + winner;
  solver->queue[solver->queued++] = position;
}

static void propagate(Solver solver, size_t won[2]) {
  for (size_t next = 0; next < solver.queued; next++) {
    uint32_t position = solver.queue[next], winner = solver.status[position] - WON;
    uint32_t mouse = position / 2 / solver.cats, cat = position / 2 % solver.cats;
    won[winner]++;
    if (position & 1) {
      Lists near = solver.sources[MOUSE];
      EACH_ARC (arc, mouse)
        offer(&solver, (near.items[arc] * solver.cats + cat) * 2 + MOUSE, winner);
    } else if (twist != GATE || mouse < solver.n || cat % 5) {
      Lists near = solver.sources[CAT];
      const uint8_t *awake = solver.awake + (twist == SLEEPY ? mouse * solver.n : 0);
      if (twist == SLEEPY && !awake[cat]) offer(&solver, position + CAT, winner);
      EACH_ARC (arc, cat)
        if (twist != SLEEPY || awake[near.items[arc]])
          offer(&solver, (mouse * solver.cats + near.items[arc]) * 2 + CAT, winner);
    }
  }
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  Arcs arcs = read_arcs(argv[1], 0);
  uint32_t n = arcs.n;
  Solver solver = {n, twist == ONWARD ? arcs.count + 1 : MOUSE_VALUES * n, CAT_VALUES * n,
                   .near = sources_of(&arcs, 0), .awake = calloc(twist == SLEEPY ? n : 1, n)};
  size_t size = 2 * (size_t)solver.mice * solver.cats, won[2] = {0, 0};
  solver.status = calloc(size, sizeof(uint16_t));
  solver.queue = malloc(size * sizeof(uint32_t));
  solver.sources[MOUSE] = reverse_moves(&solver, solver.mice, list_mouse_moves);
  solver.sources[CAT] = reverse_moves(&solver, solver.cats, list_cat_moves);
  for (uint32_t v = 0; twist == SLEEPY && v < n; v++)
    wake(solver.near, solver.awake + (size_t)v * n, v, 3);
  find_endings(&solver);
  propagate(solver, won);

  /* The engine would also count the pairs of vertices that are no arc. */
  uint16_t start = solver.status[((size_t)(solver.mice - 1) * solver.cats + 2) * 2];
  if (twist == ONWARD)
    puts(start == WON + MOUSE ? "mouse" : start == WON + CAT ? "cat" : "draw");
  else
    print_counts(won[MOUSE], won[CAT],
                 size - 2 * (size_t)solver.mice * CAT_VALUES - won[MOUSE] - won[CAT]);
}
