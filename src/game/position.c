#include <pursuit/chance.h>

#include "game/belief.h"
#include "game/ending.h"
#include "game/outside.h"
#include "game/placement.h"

PursuitPosition *position_new(PursuitGame *game, const State *state, gint64 plies) {
  PursuitPosition *position = g_new(PursuitPosition, 1);
  *position = (PursuitPosition){.game = game_ref(game), .state = *state, .plies = plies};
  return position;
}

PursuitPosition *pursuit_position_new(PursuitGame *game) {
  return position_new(game, &game->rules->start, 0);
}

PursuitPosition *pursuit_position_copy(const PursuitPosition *position) {
  game_ref(position->game);
  PursuitPosition *copy = g_memdup2(position, sizeof *position);
  copy->unpacked = NULL;
  return copy;
}

void pursuit_position_free(PursuitPosition *position) {
  pursuit_game_unref(position->game);
  g_free(position->unpacked);
  g_free(position);
}

PursuitGame *pursuit_position_game(const PursuitPosition *position) {
  return position->game;
}

gboolean pursuit_position_equal(const PursuitPosition *a, const PursuitPosition *b) {
  return state_compare(a->game->rules, &a->state, &b->state) == 0;
}

gboolean position_differs(const PursuitPosition *a, const PursuitPosition *b, guint field) {
  const Field *about = &a->game->rules->fields[field];
  return numbers_compare(a->state.slots + about->slot, b->state.slots + about->slot,
                         about->width) != 0;
}

guint32 position_changes(const PursuitPosition *a, const PursuitPosition *b) {
  FieldSet changes = 0;
  for (guint field = 0; field < a->game->rules->field_count; field++)
    changes |= (FieldSet)position_differs(a, b, field) << field;
  return changes;
}

/* The slots share the bits equally. Adding 2 makes small numbers of VERTEX_OFF and of no vertex. */
gboolean position_code(const PursuitPosition *position, guint32 fields, guint64 *code) {
  const Field *all = position->game->rules->fields;
  guint width = 0;
  EACH_BIT (field, fields) width += all[field].width;
  guint bits = width <= 2 ? 32 : 64 / width;
  guint64 digits = 0, met = 0;
  EACH_BIT (field, fields)
    for (guint slot = all[field].slot; slot < all[field].slot + all[field].width; slot++) {
      guint32 digit = position->state.slots[slot] + 2;
      digits = digits << bits | digit;
      met |= digit;
    }
  *code = digits;
  return met >> bits == 0;
}

guint pursuit_position_hash(const PursuitPosition *position) {
  guint hash = position->state.turn;
  for (guint s = 0; s < position->game->rules->slot_count; s++)
    hash = hash * 0x9e3779b1u + position->state.slots[s];
  return hash;
}

guint pursuit_position_player(const PursuitPosition *position) {
  return belief_player(position->game, &position->state);
}

gboolean pursuit_position_is_pending(const PursuitPosition *position) {
  return belief_is_pending(position->game, &position->state);
}

guint pursuit_position_turn(const PursuitPosition *position) {
  return position->state.turn;
}

int pursuit_position_placing(const PursuitPosition *position) {
  return placement_next(position->game->rules, &position->state);
}

/* NULL unless the piece is packed. */
static Vertex *room_to_unpack(const PursuitPosition *position, guint piece) {
  FieldSet packed = position->game->rules->packed;
  gsize n = position->game->graph->n;
  if (!has_field(packed, piece)) return NULL;
  if (!position->unpacked)
    ((PursuitPosition *)position)->unpacked = g_new(Vertex, n * __builtin_popcount(packed));
  return position->unpacked + n * __builtin_popcount(packed & (((FieldSet)1 << piece) - 1));
}

const PursuitVertex *pursuit_position_vertices(const PursuitPosition *position, guint field,
                                               guint *count) {
  const Rules *rules = position->game->rules;
  if (has_field(rules->hidden, field)) {
    VertexList places = belief_places(position->game, &position->state);
    *count = places.count - (places.items[places.count - 1] >= VERTEX_OFF);
    return places.items;
  }
  *count = 0;
  if (field >= rules->piece_count) return position->state.slots;
  VertexList copies =
      list_copies(&rules->fields[field], &position->state, room_to_unpack(position, field));
  *count = copies.count;
  return copies.items;
}

GArray *pursuit_position_members(const PursuitPosition *position, guint field) {
  const Field *set = &position->game->rules->fields[field];
  GArray *members = g_array_new(FALSE, FALSE, sizeof(PursuitVertex));
  if (!field_is_set(set)) return members;
  EACH_FLAG (member, set, &position->state) {
    Edge ends = member_ends(set, member);
    g_array_append_val(members, ends.from);
    if (set->about.kind == PURSUIT_FIELD_EDGE_SET) g_array_append_val(members, ends.to);
  }
  return members;
}

gboolean pursuit_position_is_placed(const PursuitPosition *position, guint field) {
  const Rules *rules = position->game->rules;
  return field >= rules->piece_count ||
         position->state.slots[rules->fields[field].slot] != PURSUIT_NO_VERTEX;
}

gboolean pursuit_position_has_off(const PursuitPosition *position, guint field) {
  const Rules *rules = position->game->rules;
  if (field >= rules->piece_count || !pursuit_position_is_placed(position, field)) return FALSE;
  if (!has_field(rules->hidden, field))
    return has_copy_off(&rules->fields[field], &position->state);
  VertexList places = belief_places(position->game, &position->state);
  return places.items[places.count - 1] == VERTEX_OFF;
}

gint64 pursuit_position_cost(const PursuitPosition *position) {
  return position->cost;
}

static gboolean differs_from(gpointer vertex, gpointer mark, gpointer others) {
  return g_strcmp0(mark, g_hash_table_lookup(others, vertex)) != 0;
}

/* Keeps only the marks that hold wherever a hidden piece is. */
static gboolean find_marks(const PursuitGame *game, const State *state, GHashTable *marks,
                           GError **error) {
  State one = belief_sample(game, state);
  if (!game->script->marks(game->script_data, game, &one, marks, error)) return FALSE;
  VertexList places = game->rules->hidden ? belief_places(game, state) : (VertexList){0};
  for (guint32 i = 1; i < places.count; i++) {
    g_autoptr(GHashTable) others = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    one.slots[rules_hidden_piece(game->rules)->slot] = places.items[i];
    if (!game->script->marks(game->script_data, game, &one, others, error)) return FALSE;
    g_hash_table_foreach_remove(marks, differs_from, others);
  }
  return TRUE;
}

GHashTable *pursuit_position_marks(const PursuitPosition *position, GError **error) {
  const PursuitGame *game = position->game;
  g_autoptr(GHashTable) marks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_autoptr(GError) failure = NULL;
  if (!game->rules->marks || find_marks(game, &position->state, marks, &failure))
    return g_steal_pointer(&marks);
  /* A function that reads a piece has nothing to say until that piece is placed. */
  if (failure->code == PURSUIT_ERROR_INPUT && pursuit_position_placing(position) != ALL_PLACED)
    return g_hash_table_new(NULL, NULL);
  g_propagate_error(error, g_steal_pointer(&failure));
  return NULL;
}

static gboolean stop_at_first_move(const State *state G_GNUC_UNUSED, gpointer found,
                                   GError **error G_GNUC_UNUSED) {
  *(gboolean *)found = TRUE;
  return FALSE;
}

gboolean pursuit_position_ending(const PursuitPosition *position, char **ending, GError **error) {
  PursuitGame *game = position->game;
  *ending = NULL;
  if (!belief_takes_ply(game, &position->state)) return TRUE;
  State state = belief_sample(game, &position->state); /* all its places have one result */

  const Ending *rule;
  if (!game_ending(game, &state, &rule, error)) return FALSE;
  if (rule) return (*ending = ending_describe(game, rule, &state, error)) != NULL;

  g_autoptr(MoveFinder) finder = move_finder_new(game);
  gboolean can_move = FALSE;
  int result;
  if (!move_finder_play(finder, &state, &result, stop_at_first_move, &can_move, error) && !can_move)
    return FALSE;
  if (!can_move)
    *ending =
        g_strdup_printf("%s has no move", game->rules->players[pursuit_position_player(position)]);
  else if (position->plies >= game->rules->limit)
    *ending =
        g_strdup_printf("the limit of %" G_GINT64_FORMAT " plies is reached", game->rules->limit);
  return TRUE;
}

gboolean pursuit_position_is_random(const PursuitPosition *position) {
  const Rules *rules = position->game->rules;
  int placing = placement_next(rules, &position->state);
  return placing == ALL_PLACED ? rules->turns[position->state.turn].is_random
                               : rules->fields[placing].scattered;
}

double pursuit_position_probability(const PursuitPosition *position) {
  return position->probability > 0 ? position->probability : 1;
}
