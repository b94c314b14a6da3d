#include "tables/guards.h"

void guards_match_edges(const Step *step, const PursuitGraph *graph, guint32 *arcs) {
  for (guint32 e = 0; e < graph->into.first[graph->n]; e++) arcs[e] = step->edges.first[graph->n];
  for (Vertex from = 0; from < graph->n; from++)
    for (guint32 arc = step->edges.first[from]; arc < step->edges.first[from + 1]; arc++) {
      Vertex to = step->edges.next[arc];
      arcs[graph->into.first[to] + vertex_list_rank(adjacent(graph->into, to), from)] = arc;
    }
}

/* An arc leads toward a target if a search backward from the target crosses it. */
void guards_of_chase(const Step *step, const PursuitGraph *graph, const guint32 *matched,
                     Word *scratch, const guint32 *places, guint count, Word *guards) {
  memset(guards, 0, (step->edges.first[graph->n] + (gsize)1) * sizeof(Word));
  Flood flood = flood_start(scratch, graph->n, places, count);
  while (flood_advance(&flood, graph->into, guards, matched)) continue;
}

/* Bit c of word r becomes bit r of word c, by the swaps that solve/tile/kernels/transpose.h draws.
 */
static void transpose(Word tile[WORD_BITS]) {
#pragma GCC unroll 6
  for (guint size = 1; size < WORD_BITS; size *= 2)
    for (Word *upper = tile; upper < tile + WORD_BITS; upper += 2 * size)
      for (guint i = 0; i < size; i++) {
        Word difference = (upper[i] >> size ^ upper[i + size]) & ALL_BITS / (bit_of(size) + 1);
        upper[i + size] ^= difference;
        upper[i] ^= difference << size;
      }
}

Word *guards_by_place(const Step *step, const PursuitGame *game, Region *memory, GError **error) {
  gsize words = guard_words(game), count = step->entries.guards.count / words;
  Word *by_place = region_new(memory, Word, round_up(count, WORD_BITS) * words, error);
  for (gsize first = 0; by_place && first < count; first += WORD_BITS)
    for (gsize word = 0; word < words; word++) {
      Word *tile = by_place + first * words + word * WORD_BITS;
      for (gsize i = 0; i < MIN(count - first, WORD_BITS); i++)
        tile[i] = step->entries.guards.items[(first + i) * words + word];
      transpose(tile);
    }
  return by_place;
}

/* The arcs meet the guards in order, so each tile is transposed once. */
void guards_of_entries(const Step *step, const PursuitGame *game, const Word *by_place,
                       const guint32 *places, guint count, Word *guards) {
  const guint32 *guard_of = step->entries.guard_of.items;
  for (gsize arc = 0, arcs = step->entries.arcs.count; arc < arcs;) {
    Word tile[WORD_BITS] = {0};
    gsize first = guard_of[arc] / WORD_BITS * WORD_BITS;
    for (guint i = 0; i < count; i++) tile[i] = by_place[first * guard_words(game) + places[i]];
    transpose(tile);
    for (; arc < arcs && guard_of[arc] < first + WORD_BITS; arc++)
      guards[arc] = tile[guard_of[arc] - first];
  }
}
