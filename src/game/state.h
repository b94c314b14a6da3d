/* Small operations on states and vertex lists. */
#pragma once

#include <string.h>

#include "game/rules.h"

static inline gboolean has_field(FieldSet set, guint field) {
  return set >> field & 1;
}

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

static inline guint field_of_slot(const Rules *rules, guint slot) {
  guint index = 0;
  while (slot >= rules->fields[index].slot + rules->fields[index].width) index++;
  return index;
}

static inline guint copies_on_board(const Field *piece, const State *state) {
  guint count = 0;
  while (count < piece->width && state->slots[piece->slot + count] < VERTEX_OFF) count++;
  return count;
}

/* Takes the pieces among `fields` off the board. */
static inline void remove_pieces(const Rules *rules, FieldSet fields, State *state) {
  for (guint piece = 0; piece < rules->piece_count; piece++)
    for (guint copy = 0; has_field(fields, piece) && copy < rules->fields[piece].width; copy++)
      state->slots[rules->fields[piece].slot + copy] = VERTEX_OFF;
}

#define NOTHING_TAKEN (-1)

/* The capture by a copy of `piece` whose move ends on `vertex`. Takes off one copy of the first
 * piece in its `takes` that stands there, and returns that piece. */
static inline int state_take(const Rules *rules, State *state, guint piece, Vertex vertex) {
  for (FieldSet rest = rules->fields[piece].takes; rest && vertex != VERTEX_OFF; rest &= rest - 1) {
    const Field *prey = &rules->fields[__builtin_ctz(rest)];
    for (guint s = prey->slot; s < prey->slot + prey->width; s++) {
      if (state->slots[s] != vertex) continue;
      state->slots[s] = VERTEX_OFF;
      sort_copies(&state->slots[prey->slot], prey->width);
      return __builtin_ctz(rest);
    }
  }
  return NOTHING_TAKEN;
}

/* The pieces that start off the board or can be taken. Steps and actions may put others off. */
static inline FieldSet rules_may_be_off(const Rules *rules) {
  FieldSet pieces = 0;
  for (guint piece = 0; piece < rules->piece_count; piece++) {
    const Field *field = &rules->fields[piece];
    gboolean starts_off = rules->start.slots[field->slot + field->width - 1] == VERTEX_OFF;
    pieces |= field->takes | (FieldSet)starts_off << piece;
  }
  return pieces;
}

/* Whether play can end in a draw. */
static inline gboolean rules_have_draws(const Rules *rules) {
  gboolean draws = rules->stuck == STUCK_DRAW;
  for (guint i = 0; i < rules->ending_count; i++) draws |= rules->endings[i].winner == PURSUIT_DRAW;
  return draws;
}

/* These two are only for a game with a hidden piece. The seeker is the player who cannot see it. */
static inline const Field *rules_hidden_piece(const Rules *rules) {
  return &rules->fields[__builtin_ctz(rules->hidden)];
}

static inline guint rules_seeker(const Rules *rules) {
  return 1 - rules_hidden_piece(rules)->about.player;
}

/* Label order: by each field in turn, then by the turn. */
static inline int state_compare(const Rules *rules, const State *a, const State *b) {
  for (guint i = 0; i < rules->slot_count; i++)
    if (a->slots[i] != b->slots[i]) return a->slots[i] < b->slots[i] ? -1 : 1;
  return (a->turn > b->turn) - (a->turn < b->turn);
}

static inline guint turn_before(const Rules *rules, guint turn) {
  return (turn ? turn : rules->turn_count) - 1;
}

static inline guint next_turn(const Rules *rules, guint turn) {
  return turn + 1 == rules->turn_count ? 0 : turn + 1;
}

/* Receives states one at a time. Returning FALSE stops the walk, which then returns FALSE too. */
typedef gboolean (*StateVisitor)(const State *state, gpointer data, GError **error);
