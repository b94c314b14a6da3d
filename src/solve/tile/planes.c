#include "solve/tile/planes.h"

#include "base/memory.h"
#include "game/placement.h"

#define WHAT "the tile solver, keeping distances,"

static gint64 read_depth(const PlaneStack *stack, gsize cell, guint bit) {
  Word code = 0;
  for (guint plane = 0; plane < stack->count; plane++)
    code |= (stack->planes[plane][cell] >> bit & 1) << plane;
  return code ? (gint64)code - 1 : NEVER;
}

static gboolean lookup(const Store *store, const State *state, Depths *depths) {
  const Planes *self = (const Planes *)store;
  const Geometry *geometry = &self->geometry;
  const Layout *layout = layout_of(geometry, state->turn);
  Vertex slots[MAX_SLOTS];
  for (guint slot = 0; slot < self->game->rules->slot_count; slot++)
    slots[slot] = index_of(geometry, state->slots[slot]);
  Vertex axis = index_of(geometry, state->slots[layout->axis_slot]);
  gsize cell = state->turn * geometry->words + axis / WORD_BITS * geometry->stride +
               layout_row(geometry, layout, slots);
  guint bit = axis % WORD_BITS;

  *depths = NO_DEPTHS;
  depths->of[self->second_player_wins[cell] >> bit & 1] = read_depth(&self->stacks[0], cell, bit);
  depths->of[GOAL_ESCAPE] = read_depth(&self->stacks[1], cell, bit);
  return TRUE;
}

static gboolean each_solved(const Store *store, StateVisitor visit, gpointer data, GError **error) {
  return placement_each_position(((const Planes *)store)->game, visit, data, error);
}

/* Narrows a cell's bits to its deepest, and returns 1 + their depth, or 0. */
static Word deepest_in_cell(const PlaneStack *stack, gsize cell, Word *bits) {
  Word code = 0;
  *bits = ALL_BITS;
  for (guint plane = stack->count; plane-- > 0;) {
    Word deeper = *bits & stack->planes[plane][cell];
    *bits = deeper ? deeper : *bits;
    code = 2 * code + (deeper != 0);
  }
  return code;
}

/* Of these positions in one cell, the first in label order. */
static State first_in_cell(const Planes *self, gsize cell, Word bits) {
  const Geometry *geometry = &self->geometry;
  const Rules *rules = self->game->rules;
  State state = {.turn = cell / geometry->words};
  const Layout *layout = layout_of(geometry, state.turn);
  layout_decode(geometry, layout, cell % geometry->stride, state.slots);
  for (guint slot = 0; slot < rules->slot_count; slot++)
    state.slots[slot] = vertex_at(geometry, state.slots[slot]);
  Vertex base = cell % geometry->words / geometry->stride * WORD_BITS, least = PURSUIT_NO_VERTEX;
  EACH_BIT (bit, bits) least = MIN(least, vertex_at(geometry, base + bit));
  state.slots[layout->axis_slot] = least;
  sort_copies(&state.slots[rules->fields[layout->axis].slot], rules->fields[layout->axis].width);
  return state;
}

static gboolean each_deepest(const Store *store, StateVisitor visit, gpointer data,
                             GError **error) {
  const Planes *self = (const Planes *)store;
  gsize cells = self->plane_bytes / sizeof(Word);
  Word deepest = 0, bits;
  for (gsize cell = 0; cell < cells; cell++) {
    Word code = deepest_in_cell(&self->stacks[0], cell, &bits);
    deepest = MAX(deepest, code);
  }
  for (gsize cell = 0; deepest && cell < cells; cell++) {
    if (deepest_in_cell(&self->stacks[0], cell, &bits) != deepest) continue;
    State state = first_in_cell(self, cell, bits);
    if (!visit(&state, data, error)) return FALSE;
  }
  return TRUE;
}

static void free_planes(Store *store) {
  Planes *self = (Planes *)store;
  for (const PlaneStack *stack = self->stacks; stack < self->stacks + 2; stack++)
    for (guint plane = 0; plane < stack->count; plane++)
      table_free(stack->planes[plane], self->plane_bytes);
  table_free(self->second_player_wins, self->plane_bytes);
  g_free(self->geometry.multisets.tails);
  g_free(self->geometry.order);
  g_free(self->geometry.index);
  g_free(self);
}

double planes_least_bytes(const Rules *rules, gsize words) {
  return 2.0 * sizeof(Word) * rules->turn_count * words;
}

static Word *add_plane(Planes *self, double spent, GError **error) {
  self->bytes += self->plane_bytes;
  if (!context_afford(self->game->context, spent + self->bytes, WHAT, error)) return NULL;
  Word *plane = table_new(self->plane_bytes, WHAT, error);
  if (plane) table_use_huge_pages(plane, self->plane_bytes);
  return plane;
}

Planes *planes_new(const PursuitGame *game, const Geometry *geometry, double spent,
                   GError **error) {
  static const StoreKind kind = {.lookup = lookup,
                                 .each_solved = each_solved,
                                 .each_deepest = each_deepest,
                                 .free = free_planes};
  Planes *self = g_new0(Planes, 1);
  self->store = (Store){.kind = &kind, .has_depths = TRUE};
  self->game = game;
  self->plane_bytes = game->rules->turn_count * geometry->words * sizeof(Word);

  /* The geometry's arrays go when the solve ends. */
  self->geometry = *geometry;
  self->geometry.multisets.tails = g_memdup2(
      geometry->multisets.tails, multisets_table_length(&geometry->multisets) * sizeof(gsize));
  self->geometry.order = g_memdup2(geometry->order, geometry->n * sizeof(Vertex));
  self->geometry.index = g_memdup2(geometry->index, geometry->n * sizeof(Vertex));

  if ((self->second_player_wins = add_plane(self, spent, error))) return self;
  free_planes(&self->store);
  return NULL;
}

gboolean planes_make_room(Planes *planes, guint goal, gint64 depth, double spent, GError **error) {
  PlaneStack *stack = &planes->stacks[goal == GOAL_ESCAPE];
  if ((depth + 1) >> stack->count == 0) return TRUE;
  stack->planes[stack->count] = add_plane(planes, spent, error);
  return stack->planes[stack->count++] != NULL;
}
