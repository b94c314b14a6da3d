/* What the hand-written solvers share. They stand for a good programmer's one-off: flat arrays, a
 * queue and counters, one game each, and input that is trusted. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* The list of v is items[start[v]] .. items[start[v + 1] - 1]. */
typedef struct {
  uint32_t *start, *items;
} Lists;

typedef struct {
  uint32_t n, count;
  uint32_t *from, *to;
} Arcs;

static inline void add_arc(Arcs *arcs, uint32_t from, uint32_t to) {
  arcs->from[arcs->count] = from;
  arcs->to[arcs->count++] = to;
}

/* Reads "N M" and M edges, and leaves room for a loop at each vertex. */
static inline Arcs read_arcs(const char *path, int directed) {
  FILE *file = fopen(path, "r");
  uint32_t n, edges, u, v;
  if (!file || fscanf(file, "%u %u", &n, &edges) != 2 || n == 0) exit(1);
  size_t room = (2 * (size_t)edges + n) * sizeof(uint32_t);
  Arcs arcs = {n, 0, malloc(room), malloc(room)};
  while (edges-- && fscanf(file, "%u %u", &u, &v) == 2) {
    add_arc(&arcs, u, v);
    if (!directed) add_arc(&arcs, v, u);
  }
  fclose(file);
  return arcs;
}

static inline void add_loops(Arcs *arcs) {
  for (uint32_t v = 0; v < arcs->n; v++) add_arc(arcs, v, v);
}

/* For each vertex, those with an arc to it. Arcs with an end below `least` are left out. */
static inline Lists sources_of(const Arcs *arcs, uint32_t least) {
  Lists lists = {calloc(arcs->n + 2, sizeof(uint32_t)), calloc(arcs->count + 1, sizeof(uint32_t))};
  for (uint32_t i = 0; i < arcs->count; i++)
    lists.start[arcs->to[i] + 2] += arcs->from[i] >= least && arcs->to[i] >= least;
  for (uint32_t v = 0; v < arcs->n; v++) lists.start[v + 2] += lists.start[v + 1];
  for (uint32_t i = 0; i < arcs->count; i++)
    if (arcs->from[i] >= least && arcs->to[i] >= least)
      lists.items[lists.start[arcs->to[i] + 1]++] = arcs->from[i];
  return lists;
}

/* How many moves each vertex has. */
static inline uint16_t *count_moves(Lists sources, uint32_t n) {
  uint16_t *moves = calloc(n, sizeof(uint16_t));
  for (uint32_t i = 0; i < sources.start[n]; i++) moves[sources.items[i]]++;
  return moves;
}

/* In the order of the engine's `positions`. */
static inline void print_counts(size_t first_player, size_t second_player, size_t draws) {
  printf("%zu %zu %zu\n", first_player, second_player, draws);
}
