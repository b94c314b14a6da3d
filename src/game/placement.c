#include "game/placement.h"

#include "base/error.h"

static gboolean is_placed(const Field *piece, const State *state) {
  return state->slots[piece->slot] != PURSUIT_NO_VERTEX;
}

int placement_next(const Rules *rules, const State *state) {
  FieldSet waiting = 0;
  for (guint piece = 0; piece < rules->piece_count; piece++)
    waiting |= (FieldSet)!is_placed(&rules->fields[piece], state) << piece;
  if (!waiting) return ALL_PLACED;
  for (guint turn = 0; turn < rules->turn_count; turn++)
    if (rules->turns[turn].movers & waiting)
      return __builtin_ctz(rules->turns[turn].movers & waiting);
  return __builtin_ctz(waiting);
}

/* A piece that keeps the copy in `slot` off `vertex`, or NULL. */
static const Field *excluder(const Rules *rules, const State *state, guint piece, guint slot,
                             Vertex vertex) {
  if (vertex == VERTEX_OFF) return NULL;
  for (guint other = 0; rules->fields[piece].avoid && other < rules->piece_count; other++) {
    const Field *field = &rules->fields[other];
    for (guint s = field->slot; s < field->slot + field->width; s++)
      if (s != slot && state->slots[s] == vertex && pieces_exclude(rules, piece, other))
        return field;
  }
  return NULL;
}

/* The first piece that may not stand where it does, or NULL. */
static const Field *misplaced(const PursuitGame *game, const State *state, GError **error) {
  const Rules *rules = game->rules;
  for (guint piece = 0; piece < rules->piece_count; piece++) {
    const Field *field = &rules->fields[piece];
    for (guint s = field->slot; is_placed(field, state) && s < field->slot + field->width; s++) {
      const Field *other = excluder(rules, state, piece, s, state->slots[s]);
      if (!other && !vertex_list_has(field->forbid, state->slots[s])) continue;
      g_autofree char *label = pursuit_graph_label(game->graph, state->slots[s]);
      if (other)
        fail_with(error, PURSUIT_ERROR_INPUT,
                  "%s and %s avoid each other, so they cannot both be on vertex %s",
                  field->about.name, other->about.name, label);
      else
        fail_with(error, PURSUIT_ERROR_INPUT, "%s cannot be on vertex %s: it is forbidden",
                  field->about.name, label);
      return field;
    }
  }
  return NULL;
}

gboolean placement_check(const PursuitGame *game, const State *state, GError **error) {
  return !misplaced(game, state, error);
}

gboolean placement_allows(const Rules *rules, const State *state, FieldSet fields) {
  for (guint piece = 0; piece < rules->piece_count; piece++) {
    const Field *field = &rules->fields[piece];
    for (guint s = field->slot; has_field(fields, piece) && s < field->slot + field->width; s++)
      if (vertex_list_has(field->forbid, state->slots[s]) ||
          excluder(rules, state, piece, s, state->slots[s]))
        return FALSE;
  }
  return TRUE;
}

static guint32 count_vertices(const PursuitGame *game, const Field *piece, gboolean restricted) {
  if (!restricted) return game->graph->n - piece->forbid.count;
  guint32 count = 0;
  for (guint32 i = 0; i < piece->choices.count; i++)
    count += !vertex_list_has(piece->forbid, piece->choices.items[i]);
  return count;
}

static gboolean fail_no_room(const PursuitGame *game, const Field *piece, GError **error) {
  g_autofree char *source = pursuit_graph_source(game->graph);
  return fail_with(error, PURSUIT_ERROR_INPUT, "%s: the graph has no vertex left for %s (%s)",
                   source, piece->about.name, piece->where);
}

gboolean placement_check_start(const PursuitGame *game, gboolean *is_barred, GError **error) {
  const Rules *rules = game->rules;
  for (guint piece = 0; piece < rules->piece_count; piece++) {
    const Field *field = &rules->fields[piece];
    if (field->chosen && count_vertices(game, field, field->restricted) == 0)
      return fail_no_room(game, field, error);
  }
  const Field *culprit = misplaced(game, &rules->start, error);
  if (culprit) g_prefix_error(error, "%s: at the start, ", culprit->where);
  *is_barred = culprit != NULL;
  return !culprit;
}

/* Fills the slots of some fields with every allowed value, like an odometer. */
typedef struct {
  const PursuitGame *game;
  State state;
  FieldSet fields, off;
  gboolean as_choice; /* keep to P.choose's set */
  gboolean all_turns;
  gboolean visited;
  guint visits;
  StateVisitor visit;
  gpointer data;
  GError **error;
} Walk;

static gboolean walk_field(Walk *walk, guint index, guint copy);

static gboolean is_free(const Walk *walk, guint index, guint slot, Vertex vertex) {
  const Rules *rules = walk->game->rules;
  return !vertex_list_has(rules->fields[index].forbid, vertex) &&
         !excluder(rules, &walk->state, index, slot, vertex);
}

static gboolean walk_vertices(Walk *walk, guint index, guint copy) {
  const Field *piece = &walk->game->rules->fields[index];
  guint slot = piece->slot + copy;
  const Vertex *listed = walk->as_choice && piece->restricted ? piece->choices.items : NULL;
  Vertex least = copy ? walk->state.slots[slot - 1] : 0;
  guint32 end = listed ? piece->choices.count : walk->game->graph->n;
  /* Copies that avoid each other ascend strictly, so leave a free vertex for each later one. */
  if (has_field(piece->avoid & ~walk->off, index))
    for (guint later = piece->width - 1 - copy; later > 0 && end > 0; end--)
      later -= is_free(walk, index, slot, listed ? listed[end - 1] : end - 1);

  for (guint32 i = listed ? vertex_list_rank(piece->choices, least) : least; i < end; i++) {
    Vertex vertex = listed ? listed[i] : i;
    if (!is_free(walk, index, slot, vertex)) continue;
    walk->state.slots[slot] = vertex;
    if (!walk_field(walk, index, copy + 1)) return FALSE;
  }
  walk->state.slots[slot] = VERTEX_OFF;
  if (has_field(walk->off, index) && !walk_field(walk, index, copy + 1)) return FALSE;
  walk->state.slots[slot] = PURSUIT_NO_VERTEX;
  return TRUE;
}

static guint64 slot_range(const Field *variable, guint slot) {
  if (variable->about.kind == PURSUIT_FIELD_VARIABLE) return variable->size;
  return (guint64)1 << MIN(FLAGS_PER_SLOT, variable->size - slot * FLAGS_PER_SLOT);
}

static gboolean walk_values(Walk *walk, guint index, guint slot) {
  const Field *variable = &walk->game->rules->fields[index];
  for (guint64 value = 0; value < slot_range(variable, slot); value++) {
    walk->state.slots[variable->slot + slot] = value;
    if (!walk_field(walk, index, slot + 1)) return FALSE;
  }
  walk->state.slots[variable->slot + slot] = PURSUIT_NO_VERTEX;
  return TRUE;
}

static gboolean walk_turns(Walk *walk) {
  walk->visited = TRUE;
  if (!context_poll(walk->game->context, &walk->visits, walk->error)) return FALSE;
  if (!walk->all_turns) return walk->visit(&walk->state, walk->data, walk->error);
  for (walk->state.turn = 0; walk->state.turn < walk->game->rules->turn_count; walk->state.turn++)
    if (!walk->visit(&walk->state, walk->data, walk->error)) return FALSE;
  return TRUE;
}

static gboolean walk_field(Walk *walk, guint index, guint copy) {
  const Rules *rules = walk->game->rules;
  if (index == rules->field_count) return walk_turns(walk);
  if (copy == rules->fields[index].width || !has_field(walk->fields, index))
    return walk_field(walk, index + 1, 0);
  return index < rules->piece_count ? walk_vertices(walk, index, copy)
                                    : walk_values(walk, index, copy);
}

gboolean placement_each_choice(const PursuitGame *game, const State *state, StateVisitor visit,
                               gpointer data, GError **error) {
  int piece = placement_next(game->rules, state);
  g_assert(piece != ALL_PLACED);
  Walk walk = {.game = game,
               .state = *state,
               .fields = (FieldSet)1 << piece,
               .as_choice = TRUE,
               .visit = visit,
               .data = data,
               .error = error};
  return walk_field(&walk, piece, 0) &&
         (walk.visited || fail_no_room(game, &game->rules->fields[piece], error));
}

static gboolean walk_afresh(Walk *walk) {
  const Rules *rules = walk->game->rules;
  for (guint s = 0; s < rules->slot_count; s++)
    if (has_field(walk->fields, field_of_slot(rules, s))) walk->state.slots[s] = PURSUIT_NO_VERTEX;
  return walk_field(walk, 0, 0);
}

gboolean placement_each_value(const PursuitGame *game, FieldSet fields, FieldSet off,
                              const State *base, StateVisitor visit, gpointer data,
                              GError **error) {
  return walk_afresh(&(Walk){.game = game,
                             .state = *base,
                             .fields = fields,
                             .off = off,
                             .visit = visit,
                             .data = data,
                             .error = error});
}

gboolean placement_each_state(const PursuitGame *game, FieldSet off, StateVisitor visit,
                              gpointer data, GError **error) {
  return walk_afresh(&(Walk){.game = game,
                             .fields = ~(FieldSet)0,
                             .off = off,
                             .all_turns = TRUE,
                             .visit = visit,
                             .data = data,
                             .error = error});
}

/* Counts the placements on the vertices that would remain free even if each copy that excludes this
 * piece stood on a vertex of its own. */
static double least_placements(const PursuitGame *game, guint piece, gboolean restricted) {
  const Rules *rules = game->rules;
  const Field *field = &rules->fields[piece];
  double vertices = count_vertices(game, field, restricted);
  for (guint other = 0; other < rules->piece_count; other++)
    if (pieces_exclude(rules, piece, other))
      vertices -= rules->fields[other].width - (other == piece);
  double count = 1;
  for (guint i = 0; i < field->width; i++) count = count * (vertices + i) / (i + 1);
  return vertices > 0 ? count : 1;
}

double placement_least_completions(const PursuitGame *game, const State *state) {
  double count = 1;
  for (guint piece = 0; piece < game->rules->piece_count; piece++)
    if (!is_placed(&game->rules->fields[piece], state))
      count *= least_placements(game, piece, game->rules->fields[piece].restricted);
  return count;
}

double placement_least_positions(const PursuitGame *game) {
  const Rules *rules = game->rules;
  double count = rules->turn_count;
  for (guint f = 0; f < rules->piece_count; f++) count *= least_placements(game, f, FALSE);
  for (guint f = rules->piece_count; f < rules->field_count; f++)
    for (guint slot = 0; slot < rules->fields[f].width; slot++)
      count *= (double)slot_range(&rules->fields[f], slot);
  return count;
}
