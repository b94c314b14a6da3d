/* Lists of vertices, and the copies of one piece within a state.
 *
 * A piece usually has a slot for each copy, in ascending order. A packed team has a bit for each
 * vertex instead, which is clear where a copy stands:
 *
 *     bit 31   bit 30     bit 29           bit 0
 *   |   0    | vertex 0 | vertex 1 | ... | vertex 30 |     and so on in the next slots
 *
 * So slots compare in label order either way, and never hold PURSUIT_NO_VERTEX once placed. */
#pragma once

#include "base/bits.h"
#include "game/rules.h"

/* How many of the list are below `vertex`. */
static inline guint32 vertex_list_rank(VertexList list, Vertex vertex) {
  guint32 low = 0, high = list.count;
  while (low < high) {
    guint32 middle = (low + high) / 2;
    if (list.items[middle] < vertex)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static inline gboolean vertex_list_has(VertexList list, Vertex vertex) {
  guint32 at = vertex_list_rank(list, vertex);
  return at < list.count && list.items[at] == vertex;
}

static inline VertexList adjacent(Adjacency lists, Vertex vertex) {
  return (VertexList){lists.next + lists.first[vertex],
                      lists.first[vertex + 1] - lists.first[vertex]};
}

/* Insertion sort: teams are small, and nearly sorted after a move. */
static inline void sort_copies(Vertex *copies, guint count) {
  for (guint i = 1; i < count; i++) {
    Vertex moved = copies[i];
    guint at = i;
    for (; at > 0 && copies[at - 1] > moved; at--) copies[at] = copies[at - 1];
    copies[at] = moved;
  }
}

#define PACKED_EMPTY ((1u << VERTICES_PER_SLOT) - 1)

static inline guint32 packed_bit(Vertex vertex) {
  return 1u << (VERTICES_PER_SLOT - 1 - vertex % VERTICES_PER_SLOT);
}

static inline guint copies_on_board(const Field *piece, const State *state) {
  const guint32 *slots = &state->slots[piece->slot];
  guint count = 0;
  if (piece->is_packed)
    for (guint i = 0; i < piece->width; i++) count += __builtin_popcount(~slots[i] & PACKED_EMPTY);
  else
    while (count < piece->width && slots[count] < VERTEX_OFF) count++;
  return count;
}

/* FALSE for a piece that is not yet placed. */
static inline gboolean has_copy_off(const Field *piece, const State *state) {
  guint32 last = state->slots[piece->slot + piece->width - 1];
  return piece->is_packed
             ? last != PURSUIT_NO_VERTEX && copies_on_board(piece, state) < piece->copies
             : last == VERTEX_OFF;
}

/* The vertices of the copies on the board, ascending, with any repeats. Only a packed team needs
 * `room`; any other list points into the state. */
static inline VertexList list_copies(const Field *piece, const State *state, Vertex *room) {
  const guint32 *slots = &state->slots[piece->slot];
  if (!piece->is_packed) return (VertexList){(Vertex *)slots, copies_on_board(piece, state)};
  guint32 count = 0;
  for (guint i = 0; i < piece->width; i++)
    for (guint32 rest = ~slots[i] & PACKED_EMPTY; rest; rest ^= packed_bit(room[count++]))
      room[count] = i * VERTICES_PER_SLOT + __builtin_clz(rest) - 1;
  return (VertexList){room, count};
}

/* FALSE for VERTEX_OFF. */
static inline gboolean has_copy_on(const Field *piece, const State *state, Vertex vertex) {
  const guint32 *slots = &state->slots[piece->slot];
  if (vertex == VERTEX_OFF) return FALSE;
  if (piece->is_packed) return !(slots[vertex / VERTICES_PER_SLOT] & packed_bit(vertex));
  for (guint i = 0; i < piece->width; i++)
    if (slots[i] == vertex) return TRUE;
  return FALSE;
}

static inline void remove_all_copies(const Field *piece, State *state) {
  for (guint s = piece->slot; s < piece->slot + piece->width; s++)
    state->slots[s] = piece->is_packed ? PACKED_EMPTY : VERTEX_OFF;
}

/* Takes a copy on the vertex off the board. FALSE if there is none. */
static inline gboolean remove_copy(const Field *piece, State *state, Vertex vertex) {
  guint32 *slots = &state->slots[piece->slot];
  if (!has_copy_on(piece, state, vertex)) return FALSE;
  if (piece->is_packed) {
    slots[vertex / VERTICES_PER_SLOT] |= packed_bit(vertex);
    return TRUE;
  }
  for (guint i = 0; i + 1 < piece->width; i++) slots[i] = slots[i + (slots[i] >= vertex)];
  slots[piece->width - 1] = VERTEX_OFF;
  return TRUE;
}

/* Brings a copy on. FALSE if none is off, or if a packed team already has one there. */
static inline gboolean add_copy(const Field *piece, State *state, Vertex vertex) {
  guint32 *slots = &state->slots[piece->slot];
  if (!has_copy_off(piece, state) || (piece->is_packed && has_copy_on(piece, state, vertex)))
    return FALSE;
  if (piece->is_packed) {
    slots[vertex / VERTICES_PER_SLOT] &= ~packed_bit(vertex);
    return TRUE;
  }
  guint at = piece->width - 1;
  for (; at > 0 && slots[at - 1] > vertex; at--) slots[at] = slots[at - 1];
  slots[at] = vertex;
  return TRUE;
}

/* The next two are for graphs of at most 64 vertices, and copies that share none. */

static inline Word copies_as_word(const Field *piece, const State *state) {
  Vertex room[MAX_COPIES];
  VertexList copies = list_copies(piece, state, room);
  Word vertices = 0;
  for (guint i = 0; i < copies.count; i++) vertices |= bit_of(copies.items[i]);
  return vertices;
}

/* The other copies go off the board. */
static inline void put_copies(const Field *piece, State *state, Word vertices) {
  guint32 *slots = &state->slots[piece->slot];
  remove_all_copies(piece, state);
  EACH_BIT (vertex, vertices)
    if (piece->is_packed)
      slots[vertex / VERTICES_PER_SLOT] &= ~packed_bit(vertex);
    else
      *slots++ = vertex;
}
