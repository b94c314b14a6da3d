#include "solve/tile/planes.h"

#include "base/memory.h"
#include "base/peers.h"
#include "game/placement.h"

#define WHAT "the tile solver, keeping distances,"

static gint64 read_depth(const PlaneStack *stack, gsize cell, gsize row, guint bytes, guint bit) {
  Word code = 0;
  for (guint plane = 0; plane < stack->count; plane++)
    code |= (segment_get(stack->planes[plane] + cell, row, bytes) >> bit & 1) << plane;
  return code ? (gint64)code - 1 : NEVER;
}

static gboolean lookup(const Store *store, const State *state, gint64 left G_GNUC_UNUSED,
                       Depths *depths) {
  const Planes *self = (const Planes *)store;
  gsize row, column, strip;
  if (!layout_find(&self->layout, state, &row, &column) ||
      !layout_find_strip(&self->layout, column, &strip))
    return FALSE;
  const Shape *shape = layout_shape(&self->layout, state->turn);
  gsize cell = self->first_cell[state->turn] + cell_of(shape, strip, 0);
  guint bit = layout_bit(&self->layout, column), bytes = shape->bytes;

  *depths = NO_DEPTHS;
  depths->of[segment_get(self->second_player_wins + cell, row, bytes) >> bit & 1] =
      read_depth(&self->stacks[0], cell, row, bytes, bit);
  depths->of[GOAL_ESCAPE] = read_depth(&self->stacks[1], cell, row, bytes, bit);
  return TRUE;
}

/* Every peer asks at once, and the one that has the position answers. */
static gboolean probe_peers(Store *store, const PursuitGame *game, const State *state,
                            gint64 played, Value *value, GError **error) {
  Depths depths = {{0}, {0}};
  Word news[1 + GOAL_COUNT] = {lookup(store, state, 0, &depths)};
  memcpy(news + 1, depths.of, sizeof depths.of);
  if (!peers_meet(game->context->peers, MEET_FOR_PROBE, news, G_N_ELEMENTS(news), error))
    return FALSE;
  memcpy(depths.of, news + 1, sizeof depths.of);
  value_set_from_depths(value, game->rules, &depths, played);
  return news[0] != 0;
}

static gboolean each_solved(const Store *store, StateVisitor visit, gpointer data, GError **error) {
  const Planes *self = (const Planes *)store;
  return self->layout.space
             ? space_each_position(&self->space, self->game->rules, visit, data, error)
             : placement_each_state(self->game, store->may_be_off, visit, data, error);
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

/* Ranks a strip's columns by label order, which is the same in every row. */
static void rank_columns(const Planes *self, guint turn, gsize strip, guint8 *ranks) {
  const Layout *layout = &self->layout;
  gsize columns = layout->space ? layout->space->sides[1 - layout_side(layout, turn)].index.count
                                : layout->columns;
  guint count = MIN(WORD_BITS, columns - strip * WORD_BITS);
  State states[WORD_BITS];
  memset(ranks, 0, WORD_BITS);
  for (guint c = 0; c < count; c++) {
    states[c] = layout_state(layout, turn, 0, strip * WORD_BITS + c);
    for (guint before = 0; before < c; before++)
      ranks[state_compare(layout->rules, &states[before], &states[c]) < 0 ? c : before]++;
  }
}

/* Visits the first position of each cell in the strip that is this deep. */
static gboolean visit_strip(const Planes *self, guint turn, gsize strip, Word code,
                            StateVisitor visit, gpointer data, GError **error) {
  const Shape *shape = layout_shape(&self->layout, turn);
  guint8 ranks[WORD_BITS];
  rank_columns(self, turn, strip, ranks);
  for (gsize row = 0; row < shape->rows; row++) {
    Word bits;
    gsize cell = self->first_cell[turn] + cell_of(shape, strip, 0) + row;
    if (deepest_in_cell(&self->stacks[0], cell, &bits) != code) continue;
    guint first = __builtin_ctzll(bits);
    EACH_BIT (bit, bits) first = ranks[bit] < ranks[first] ? bit : first;
    State state = layout_state(&self->layout, turn, row, strip * WORD_BITS + first);
    if (!visit(&state, data, error)) return FALSE;
  }
  return TRUE;
}

static gsize plane_words(const Planes *self) {
  return self->first_cell[self->layout.rules->turn_count];
}

static gboolean each_deepest(const Store *store, StateVisitor visit, gpointer data,
                             GError **error) {
  const Planes *self = (const Planes *)store;
  Word deepest = 0, bits;
  for (gsize cell = 0, end = plane_words(self); cell < end; cell++) {
    Word code = deepest_in_cell(&self->stacks[0], cell, &bits);
    deepest = MAX(deepest, code);
  }
  for (guint turn = 0; deepest && turn < self->layout.rules->turn_count; turn++)
    for (gsize strip = 0; strip < layout_shape(&self->layout, turn)->strips; strip++)
      if (!visit_strip(self, turn, strip, deepest, visit, data, error)) return FALSE;
  return TRUE;
}

static void clear_planes(Store *store) {
  space_clear(&((Planes *)store)->space);
}

double planes_least_bytes(const Layout *layout) {
  double words = 0;
  for (guint turn = 0; turn < layout->rules->turn_count; turn++)
    words += (double)layout_shape(layout, turn)->words;
  return 2 * table_footprint(words * sizeof(Word));
}

static Word *add_plane(Planes *self, GError **error) {
  gsize bytes = plane_words(self) * sizeof(Word);
  Word *plane = region_table(&self->store.memory, (double)bytes, error);
  if (plane) table_use_huge_pages(plane, bytes);
  return plane;
}

/* The layout's own table goes when the solve ends. */
static gboolean keep_multisets(Planes *self, GError **error) {
  Multisets *multisets = &self->layout.multisets;
  gsize length = multisets_table_length(multisets);
  gsize *tails = region_new(&self->store.memory, gsize, length, error);
  if (tails) multisets->tails = memcpy(tails, multisets->tails, length * sizeof *tails);
  return tails != NULL;
}

Planes *planes_new(const PursuitGame *game, const Layout *layout, GError **error) {
  static const StoreKind kind = {DEPTH_STORE,
                                 .lookup = lookup,
                                 .each_solved = each_solved,
                                 .each_deepest = each_deepest,
                                 .clear = clear_planes,
                                 .rows = &planes_rows};
  static const StoreKind shared_kind = {
      .probe = probe_peers, .lookup = lookup, .clear = clear_planes, .rows = &planes_rows};
  Planes *self = g_new0(Planes, 1);
  self->store = (Store){.kind = game->context->peers ? &shared_kind : &kind,
                        .memory = region_for(game->context, WHAT),
                        .has_values = TRUE};
  self->game = game;
  self->layout = *layout;
  for (guint turn = 0; turn < layout->rules->turn_count; turn++)
    self->first_cell[turn + 1] = self->first_cell[turn] + layout_shape(layout, turn)->words;

  if ((layout->space || keep_multisets(self, error)) &&
      (self->second_player_wins = add_plane(self, error)))
    return self;
  store_free(&self->store);
  return NULL;
}

void planes_adopt_space(Planes *planes, Space *space) {
  planes->space = *space;
  planes->layout.space = &planes->space;
  *space = (Space){0};
}

gboolean planes_make_room(Planes *planes, guint goal, gint64 depth, GError **error) {
  PlaneStack *stack = &planes->stacks[goal == GOAL_ESCAPE];
  if ((depth + 1) >> stack->count == 0) return TRUE;
  stack->planes[stack->count] = add_plane(planes, error);
  return stack->planes[stack->count++] != NULL;
}
