#include "game/placement.h"

#include "base/bits.h"
#include "base/error.h"
#include "game/ending.h"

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

/* Another piece that keeps this one off `vertex`, or NULL. */
static const Field *excluder(const Rules *rules, const State *state, guint piece, Vertex vertex) {
  for (FieldSet rest = rules->fields[piece].avoid & ~((FieldSet)1 << piece); rest;
       rest &= rest - 1) {
    guint other = __builtin_ctz(rest);
    if (pieces_exclude(rules, piece, other) && has_copy_on(&rules->fields[other], state, vertex))
      return &rules->fields[other];
  }
  return NULL;
}

/* The first vertex on which a copy of the piece may not stand, or PURSUIT_NO_VERTEX. Sets `other`
 * to the piece that is in its way there, or to NULL if the vertex is forbidden. */
static Vertex find_misplaced(const Rules *rules, const State *state, guint piece,
                             const Field **other) {
  const Field *field = &rules->fields[piece];
  Vertex room[MAX_COPIES];
  VertexList copies = list_copies(field, state, room);
  for (guint i = 0; i < copies.count; i++) {
    Vertex vertex = copies.items[i];
    gboolean has_twin = i + 1 < copies.count && copies.items[i + 1] == vertex;
    *other =
        has_twin && has_field(field->avoid, piece) ? field : excluder(rules, state, piece, vertex);
    if (*other || vertex_list_has(field->forbid, vertex)) return vertex;
  }
  return PURSUIT_NO_VERTEX;
}

/* The first piece that may not stand where it does, or NULL. */
static const Field *misplaced(const PursuitGame *game, const State *state, GError **error) {
  for (guint piece = 0; piece < game->rules->piece_count; piece++) {
    const Field *field = &game->rules->fields[piece], *other;
    Vertex vertex = find_misplaced(game->rules, state, piece, &other);
    if (vertex == PURSUIT_NO_VERTEX) continue;
    g_autofree char *label = pursuit_graph_label(game->graph, vertex);
    if (other)
      fail_with(error, PURSUIT_ERROR_INPUT,
                "%s and %s avoid each other, so they cannot both be on vertex %s",
                field->about.name, other->about.name, label);
    else
      fail_with(error, PURSUIT_ERROR_INPUT, "%s cannot be on vertex %s: it is forbidden",
                field->about.name, label);
    return field;
  }
  return NULL;
}

gboolean placement_check(const PursuitGame *game, const State *state, GError **error) {
  return !misplaced(game, state, error);
}

gboolean placement_check_legal(PursuitGame *game, const State *state, GError **error) {
  gboolean is_legal = TRUE;
  return placement_next(game->rules, state) != ALL_PLACED ||
         (game_is_legal(game, state, &is_legal, error) &&
          (is_legal || fail_with(error, PURSUIT_ERROR_INPUT, "%s: the position is illegal",
                                 game->rules->illegal_where)));
}

gboolean placement_allows(const Rules *rules, const State *state, FieldSet fields) {
  const Field *other;
  for (guint piece = 0; piece < rules->piece_count; piece++)
    if (has_field(fields, piece) &&
        find_misplaced(rules, state, piece, &other) != PURSUIT_NO_VERTEX)
      return FALSE;
  return TRUE;
}

static void remove_vertices(Word *vertices, VertexList list) {
  for (guint32 i = 0; i < list.count; i++)
    vertices[list.items[i] / WORD_BITS] &= ~bit_of(list.items[i]);
}

void placement_find_room(const PursuitGame *game, const State *state, guint piece, Word *vertices) {
  const Rules *rules = game->rules;
  for (gsize word = 0; word < words_for(game->graph->n); word++)
    vertices[word] = lowest_bits(game->graph->n - word * WORD_BITS);
  remove_vertices(vertices, rules->fields[piece].forbid);
  Vertex room[MAX_COPIES];
  EACH_BIT (other, rules->fields[piece].avoid & ~bit_of(piece))
    if (pieces_exclude(rules, piece, other))
      remove_vertices(vertices, list_copies(&rules->fields[other], state, room));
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
  return fail_with(error, PURSUIT_ERROR_INPUT, "%s: the graph has no %s left for %s (%s)", source,
                   game->rules->illegal ? "legal vertex" : "vertex", piece->about.name,
                   piece->where);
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
  const guint *counts; /* by piece: its copies on the board; NULL for all */
  gboolean as_choice;  /* keep to P.choose's set */
  gboolean all_turns;
  gboolean only_legal;
  gboolean visited;
  guint visits;
  StateVisitor visit;
  gpointer data;
  GError **error;
} Walk;

static gboolean walk_field(Walk *walk, guint index, guint slot);

static gboolean is_free(const Walk *walk, guint index, Vertex vertex) {
  const Rules *rules = walk->game->rules;
  return !vertex_list_has(rules->fields[index].forbid, vertex) &&
         !excluder(rules, &walk->state, index, vertex);
}

/* Places copy number `copy` on `least` or beyond. It and the later copies are off the board. */
static gboolean walk_vertices(Walk *walk, guint index, guint copy, Vertex least) {
  const Field *piece = &walk->game->rules->fields[index];
  guint copies = walk->counts ? walk->counts[index] : piece->copies;
  if (copy == copies) return walk_field(walk, index + 1, 0);
  const Vertex *listed = walk->as_choice && piece->restricted ? piece->choices.items : NULL;
  guint32 end = listed ? piece->choices.count : walk->game->graph->n;
  /* Copies that avoid each other ascend strictly, so leave a free vertex for each later one. */
  if (has_field(piece->avoid & ~walk->off, index))
    for (guint later = copies - 1 - copy; later > 0 && end > 0; end--)
      later -= is_free(walk, index, listed ? listed[end - 1] : end - 1);

  for (guint32 i = listed ? vertex_list_rank(piece->choices, least) : least; i < end; i++) {
    Vertex vertex = listed ? listed[i] : i;
    if (!is_free(walk, index, vertex)) continue;
    add_copy(piece, &walk->state, vertex);
    if (!walk_vertices(walk, index, copy + 1, vertex + has_field(piece->avoid, index)))
      return FALSE;
    remove_copy(piece, &walk->state, vertex);
  }
  return !has_field(walk->off, index) || walk_field(walk, index + 1, 0);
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

  return TRUE;
}

static gboolean visit_state(Walk *walk) {
  gboolean is_wanted = TRUE;
  if (walk->only_legal &&
      !placement_can_complete(walk->game, &walk->state, &is_wanted, walk->error))
    return FALSE;
  walk->visited |= is_wanted;
  return !is_wanted || walk->visit(&walk->state, walk->data, walk->error);
}

static gboolean walk_turns(Walk *walk) {
  if (!context_poll(walk->game->context, &walk->visits, walk->error)) return FALSE;
  if (!walk->all_turns) return visit_state(walk);
  for (walk->state.turn = 0; walk->state.turn < walk->game->rules->turn_count; walk->state.turn++)
    if (!visit_state(walk)) return FALSE;
  return TRUE;
}

static gboolean walk_field(Walk *walk, guint index, guint slot) {
  const Rules *rules = walk->game->rules;
  if (index == rules->field_count) return walk_turns(walk);
  if (slot == rules->fields[index].width || !has_field(walk->fields, index))
    return walk_field(walk, index + 1, 0);
  return index < rules->piece_count ? walk_vertices(walk, index, 0, 0)
                                    : walk_values(walk, index, slot);
}

static gboolean walk_afresh(Walk *walk) {
  remove_pieces(walk->game->rules, walk->fields, &walk->state);
  return walk_field(walk, 0, 0);
}

static Walk walk_of_choices(const PursuitGame *game, const State *state, StateVisitor visit,
                            gpointer data, GError **error) {
  int piece = placement_next(game->rules, state);
  g_assert(piece != ALL_PLACED);
  return (Walk){.game = game,
                .state = *state,
                .fields = (FieldSet)1 << piece,
                .as_choice = TRUE,
                .only_legal = game->rules->illegal != NULL,
                .visit = visit,
                .data = data,
                .error = error};
}

gboolean placement_can_complete(const PursuitGame *game, const State *state, gboolean *can,
                                GError **error) {
  if (!game->rules->illegal || placement_next(game->rules, state) == ALL_PLACED)
    return game_is_legal((PursuitGame *)game, state, can, error); /* that only fills caches */
  Walk walk = walk_of_choices(game, state, stop_at_once, NULL, error);
  gboolean found_none = walk_afresh(&walk);
  *can = walk.visited;
  return found_none || walk.visited;
}

gboolean placement_each_choice(const PursuitGame *game, const State *state, StateVisitor visit,
                               gpointer data, GError **error) {
  Walk walk = walk_of_choices(game, state, visit, data, error);
  return walk_afresh(&walk) &&
         (walk.visited ||
          fail_no_room(game, &game->rules->fields[__builtin_ctz(walk.fields)], error));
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

gboolean placement_each_with_counts(const PursuitGame *game, const guint *counts, const State *base,
                                    StateVisitor visit, gpointer data, GError **error) {
  return walk_afresh(&(Walk){.game = game,
                             .state = *base,
                             .fields = lowest_bits(game->rules->piece_count),
                             .counts = counts,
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
                             .only_legal = game->rules->illegal != NULL,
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
      vertices -= rules->fields[other].copies - (other == piece);
  double count = 1;
  for (guint i = 0; i < field->copies; i++) count = count * (vertices + i) / (i + 1);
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
