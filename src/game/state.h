/* Small operations on states. */
#pragma once

#include <string.h>

#include "game/copies.h"
#include "game/members.h"

static inline gboolean has_field(FieldSet set, guint field) {
  return set >> field & 1;
}

static inline guint field_of_slot(const Rules *rules, guint slot) {
  guint index = 0;
  while (slot >= rules->fields[index].slot + rules->fields[index].width) index++;
  return index;
}

/* Takes the pieces among `fields` off the board. */
static inline void remove_pieces(const Rules *rules, FieldSet fields, State *state) {
  for (guint piece = 0; piece < rules->piece_count; piece++)
    if (has_field(fields, piece)) remove_all_copies(&rules->fields[piece], state);
}

/* The pieces of which some copy is off the board. */
static inline FieldSet pieces_off(const Rules *rules, const State *state) {
  FieldSet pieces = 0;
  for (guint piece = 0; piece < rules->piece_count; piece++)
    pieces |= (FieldSet)has_copy_off(&rules->fields[piece], state) << piece;
  return pieces;
}

#define NOTHING_TAKEN (-1)

/* The capture by a copy of `piece` whose move ends on `vertex`. Takes off one copy of the first
 * piece in its `takes` that stands there, and returns that piece. */
static inline int state_take(const Rules *rules, State *state, guint piece, Vertex vertex) {
  for (FieldSet rest = rules->fields[piece].takes; rest && vertex != VERTEX_OFF; rest &= rest - 1)
    if (remove_copy(&rules->fields[__builtin_ctz(rest)], state, vertex)) return __builtin_ctz(rest);
  return NOTHING_TAKEN;
}

/* The pieces that start off the board or can be taken. Steps and actions may put others off. */
static inline FieldSet rules_may_be_off(const Rules *rules) {
  FieldSet pieces = pieces_off(rules, &rules->start);
  for (guint piece = 0; piece < rules->piece_count; piece++) pieces |= rules->fields[piece].takes;
  return pieces;
}

/* Makes one relative change. FALSE if it is not possible. */
static inline gboolean state_change(const Rules *rules, State *state, Write change) {
  const Field *field = &rules->fields[changed_field(change)];
  guint32 *slots = &state->slots[field->slot];
  gboolean adds = change.slot >= SLOT_ADD;
  if (field->about.kind == PURSUIT_FIELD_VARIABLE) return (*slots += change.value) < field->size;
  if (!field_has_flags(field))
    return adds ? add_copy(field, state, change.value) : remove_copy(field, state, change.value);
  if (flag_is_raised(field, state, change.value) != adds)
    slots[change.value / FLAGS_PER_SLOT] ^= 1u << change.value % FLAGS_PER_SLOT;
  return TRUE;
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
  int order = numbers_compare(a->slots, b->slots, rules->slot_count);
  return order ? order : (a->turn > b->turn) - (a->turn < b->turn);
}

static inline guint turn_before(const Rules *rules, guint turn) {
  return (turn ? turn : rules->turn_count) - 1;
}

static inline guint next_turn(const Rules *rules, guint turn) {
  return turn + 1 == rules->turn_count ? 0 : turn + 1;
}

/* Receives states one at a time. Returning FALSE stops the walk, which then returns FALSE too. */
typedef gboolean (*StateVisitor)(const State *state, gpointer data, GError **error);

/* A visitor for finding out whether there is anything to visit. */
static inline gboolean stop_at_once(const State *state G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED,
                                    GError **error G_GNUC_UNUSED) {
  return FALSE;
}
