/* Usage: blind GRAPH COPS. Prints the rounds that blind cops need on at most 64 vertices, or -1.
 * It searches breadth first, and skips a position if the same cops have had a smaller set. */
#include "baseline.h"

#define MOST_COPS 5

typedef struct {
  uint64_t robber; /* where he may be */
  uint8_t cops[MOST_COPS];
} Position;

typedef struct {
  uint64_t *sets;
  uint32_t count;
} Minimal;

typedef struct {
  uint32_t n, cops;
  uint64_t closed[64]; /* each vertex with its neighbours */
  Minimal *minimal;    /* by the sorted cops, as a number in base n */
  Position *queue;
  size_t queued;
  int round;
} Search;

/* An array doubles whenever its length is a power of two. */
static void *make_room(void *items, size_t count, size_t size) {
  if (count & (count - 1)) return items;
  void *grown = realloc(items, (2 * count + 1) * size);
  if (!grown) exit(1);
  return grown;
}

static int add_if_minimal(Minimal *minimal, uint64_t set) {
  for (uint32_t i = minimal->count; i-- > 0;)
    if ((minimal->sets[i] | set) == set) return 0;
  minimal->sets = make_room(minimal->sets, minimal->count, sizeof set);
  uint32_t left = 0;
  for (uint32_t i = 0; i < minimal->count; i++)
    if ((minimal->sets[i] & set) != set) minimal->sets[left++] = minimal->sets[i];
  minimal->sets[left] = set;
  minimal->count = left + 1;
  return 1;
}

/* The cops have moved, and now the robber does. Round 0 is the placement. */
static void finish_round(Search *search, const Position *moved) {
  Position next = {0};
  uint64_t occupied = 0;
  for (uint32_t i = 0; i < search->cops; i++) {
    uint32_t at = i;
    for (; at > 0 && next.cops[at - 1] > moved->cops[i]; at--) next.cops[at] = next.cops[at - 1];
    next.cops[at] = moved->cops[i];
    occupied |= UINT64_C(1) << moved->cops[i];
  }
  uint64_t free = moved->robber & ~occupied;
  if (!free) {
    printf("%d\n", search->round);
    exit(0);
  }
  next.robber = free;
  for (; search->round && free; free &= free - 1)
    next.robber |= search->closed[__builtin_ctzll(free)] & ~occupied;

  size_t number = 0;
  for (uint32_t i = 0; i < search->cops; i++) number = number * search->n + next.cops[i];
  if (!add_if_minimal(&search->minimal[number], next.robber)) return;
  search->queue = make_room(search->queue, search->queued, sizeof next);
  search->queue[search->queued++] = next;
}

static void move_cops(Search *search, Position position, uint32_t cop) {
  if (cop == search->cops || cop == MOST_COPS) {
    finish_round(search, &position);
    return;
  }
  uint64_t targets = search->round ? search->closed[position.cops[cop]] : position.robber;
  for (; targets; targets &= targets - 1) {
    position.cops[cop] = __builtin_ctzll(targets);
    move_cops(search, position, cop + 1);
  }
}

int main(int argc, char **argv) {
  uint32_t cops = argc == 3 ? atoi(argv[2]) : 0;
  if (cops < 1 || cops > MOST_COPS) return 2;
  Arcs arcs = read_arcs(argv[1], 0);
  if (arcs.n > 64) exit(2);
  add_loops(&arcs);
  static Search search;
  search = (Search){.n = arcs.n, .cops = cops};
  for (uint32_t i = 0; i < arcs.count; i++)
    search.closed[arcs.from[i]] |= UINT64_C(1) << arcs.to[i];
  size_t placements = 1;
  for (uint32_t i = 0; i < cops; i++) placements *= arcs.n;
  search.minimal = calloc(placements, sizeof(Minimal));

  move_cops(&search, (Position){.robber = UINT64_MAX >> (64 - arcs.n)}, 0);
  for (size_t next = 0, round_end = 0; next < search.queued; next++) {
    if (next == round_end) {
      search.round++;
      round_end = search.queued;
    }
    move_cops(&search, search.queue[next], 0);
  }
  puts("-1");
}
