#include "tables/product/space.h"

#include "game/placement.h"
#include "tables/product/order.h"

void space_clear(Space *space) {
  state_index_clear(&space->layers.index);
  for (guint side = 0; side < 2; side++) state_index_clear(&space->sides[side].index);
}

static guint32 *factor_values(const Factor *factor, guint part) {
  return factor->values + part * round_up(factor->index.count, WORD_BITS);
}

static gboolean list_values(Factor *factor, const Tables *tables, GError **error) {
  const KeyFormat *format = &factor->index.format;
  factor->values = region_new(&factor->index.memory, guint32,
                              format->count * round_up(factor->index.count, WORD_BITS), error);
  State state = {{0}, 0};
  for (guint32 local = 0; factor->values && local < factor->index.count; local++) {
    state_index_get(&factor->index, local, &state);
    for (guint part = 0; part < format->count; part++) {
      guint slot = format->parts[part].slot;
      factor_values(factor, part)[local] =
          tables->piece_slots >> slot & 1 ? MIN(state.slots[slot], tables->n) : state.slots[slot];
    }
  }
  return factor->values != NULL;
}

gboolean space_arrange(Space *space, const Tables *tables, GError **error) {
  g_auto(Region) scratch = region_like(&space->layers.index.memory);
  Vertex *ranks = order_vertices(tables, &scratch, error);
  for (guint side = 0; side < 2; side++)
    if (!ranks ||
        !order_locals(&space->sides[side].index, space->sides[side].fields, tables, ranks, error) ||
        !list_values(&space->sides[side], tables, error))
      return FALSE;
  return list_values(&space->layers, tables, error);
}

gsize space_find_row(const Space *space, guint side, const State *state) {
  guint32 layer = space->layers.fields ? state_index_find(&space->layers.index, state) : 0;
  guint32 local = state_index_find(&space->sides[side].index, state);
  if (layer == NO_NUMBER || local == NO_NUMBER) return NO_ROW_FOUND;
  return layer * space_tiles(space, side) * WORD_BITS + local;
}

void space_get_row(const Space *space, guint side, guint32 layer, guint32 local, guint turn,
                   State *state) {
  state_index_get(&space->layers.index, layer, state);
  state_index_get(&space->sides[side].index, local, state);
  state->turn = turn;
}

gboolean space_find(const Space *space, guint side, const State *state, gsize *row, gsize *column) {
  *row = space_find_row(space, side, state);
  *column = state_index_find(&space->sides[1 - side].index, state);
  return *row != NO_ROW_FOUND && *column != NO_NUMBER;
}

State space_state(const Space *space, guint turn, gsize row, gsize column) {
  guint side = space_side(space, turn);
  gsize layer_rows = space_tiles(space, side) * WORD_BITS;
  State state = {{0}, 0};
  state_index_get(&space->sides[1 - side].index, column, &state);
  space_get_row(space, side, row / layer_rows, row % layer_rows, turn, &state);
  return state;
}

gboolean space_each_position(const Space *space, const Rules *rules, StateVisitor visit,
                             gpointer data, GError **error) {
  State state = {{0}, 0};
  for (guint32 layer = 0; layer < space->layers.index.count; layer++)
    for (guint32 first = 0; first < space->sides[0].index.count; first++) {
      space_get_row(space, 0, layer, first, 0, &state);
      for (guint32 second = 0; second < space->sides[1].index.count; second++) {
        state_index_get(&space->sides[1].index, second, &state);
        if (!placement_allows(rules, &state, ~(FieldSet)0)) continue;
        for (state.turn = 0; state.turn < rules->turn_count; state.turn++)
          if (!visit(&state, data, error)) return FALSE;
      }
    }
  return TRUE;
}

/* Returns how many local states the tile has. */
static guint show_locals(const Factor *factor, gsize tile, Block *block) {
  for (guint part = 0; part < factor->index.format.count; part++)
    block->at[factor->index.format.parts[part].slot] =
        factor_values(factor, part) + tile * WORD_BITS;
  return MIN(WORD_BITS, factor->index.count - tile * WORD_BITS);
}

void space_show_columns(const Space *space, guint side, gsize strip, Block *block) {
  block->column_slots = tables_slots(block->tables, space->sides[1 - side].fields);
  block->columns = show_locals(&space->sides[1 - side], strip, block);
}

void space_show_rows(const Space *space, guint side, gsize tile, Block *block,
                     guint32 buffer[MAX_SLOTS][WORD_BITS]) {
  gsize tiles = space_tiles(space, side), layer = tile < tiles ? 0 : tile / tiles;
  block->rows = show_locals(&space->sides[side], tile - layer * tiles, block);
  for (guint part = 0; part < space->layers.index.format.count; part++) {
    guint32 value = factor_values(&space->layers, part)[layer];
    for (guint r = 0; r < WORD_BITS; r++) buffer[part][r] = value;
    block->at[space->layers.index.format.parts[part].slot] = buffer[part];
  }
}
