#include "saved/drafter.h"

#include "game/placement.h"
#include "saved/columns.h"

#define WHAT "saving the solution"

enum { LISTED_STRIDE, LISTED_HAS_COLUMNS, LISTED_KEY };

static gsize listed_length(const RowFormat *format) {
  return LISTED_KEY + format->length + format->rules->slot_count;
}

Drafter *drafter_new(const RowSource *source, GError **error) {
  const RowFormat *format = &source->format;
  Drafter *drafter = g_new(Drafter, 1);
  *drafter = (Drafter){source,
                       {.memory = region_for(format->game->context, WHAT)},
                       .block = g_byte_array_new(),
                       .scratch = {region_for(format->game->context, WHAT), NULL}};
  Region *memory = &drafter->packets.memory;
  if (block_draft_init(&drafter->draft, format, source->has_distances, memory, error) &&
      (drafter->allowed = region_new(memory, Word, words_for(format->n), error)) &&
      (drafter->list = region_table(
           memory, (double)(drafter->draft.most_rows * listed_length(format) * sizeof(guint32)),
           error)))
    return drafter;
  drafter_free(drafter);
  return NULL;
}

void drafter_free(Drafter *drafter) {
  block_draft_clear(&drafter->draft);
  g_byte_array_unref(drafter->block);
  region_clear(&drafter->scratch.memory);
  packet_writer_clear(&drafter->packets);
  g_free(drafter);
}

gboolean drafter_add_row(Drafter *drafter, const State *state, const guint32 *key) {
  const RowFormat *format = &drafter->source->format;
  RowColumns columns = row_columns(format, key, state);
  g_assert(columns.stride <= format->stride);
  if (!columns.width) return TRUE;
  guint32 *row = drafter->list + drafter->listed_rows++ * listed_length(format);
  row[LISTED_STRIDE] = columns.stride;
  row[LISTED_HAS_COLUMNS] = columns.copies != 0;
  memcpy(row + LISTED_KEY, key, format->length * sizeof *key);
  memcpy(row + LISTED_KEY + format->length, state->slots,
         format->rules->slot_count * sizeof *state->slots);
  return block_draft_has_room(&drafter->draft, drafter->listed_rows,
                              drafter->listed_cells += columns.stride);
}

/* A position that was not solved leaves its cell empty. */
static gboolean read_cell(Drafter *drafter, const State *state, guint32 played, gsize column,
                          GError **error) {
  const RowSource *source = drafter->source;
  Store *store = source->store;
  Cells *cells = &drafter->draft.cells;
  Depths depths = NO_DEPTHS;
  if (!drafter->draft.odds) {
    gint64 left = store->horizon ? source->clock : source->format.rules->limit;
    if (store->kind->lookup(store, state, left, &depths)) cells_add_depths(cells, column, &depths);
    return TRUE;
  }
  Value value;
  GError *failure = NULL;
  if (!store->kind->probe(store, source->format.game, state, played, &value, &failure)) {
    if (failure) g_propagate_error(error, failure);
    return !failure;
  }
  if (value.winner != PURSUIT_DRAW) depths.of[value.winner] = 0;
  cells_add_depths(cells, column, &depths);
  odds_put(drafter->draft.odds + (cells->first + column) * ODDS_BYTES, value);
  return TRUE;
}

static gboolean read_columns(Drafter *drafter, State *state, guint32 played, GError **error) {
  const RowSource *source = drafter->source;
  const RowFormat *format = &source->format;
  placement_find_room(format->game, state, format->column, drafter->allowed);
  const StoreRows *rows = source->store->kind->rows;
  if (rows->read)
    return rows->read(
        source->store, state,
        &(RowReader){drafter->allowed, &drafter->draft.cells, &drafter->scratch, source->shared},
        error);
  EACH_MEMBER (column, drafter->allowed, words_for(format->n)) {
    state->slots[format->column_slot] = column;
    if (!read_cell(drafter, state, played, column, error)) return FALSE;
  }
  return TRUE;
}

gboolean drafter_make_block(Drafter *drafter, GByteArray *out, GError **error) {
  const RowSource *source = drafter->source;
  const RowFormat *format = &source->format;
  State state = {{0}, 0};
  for (gsize i = 0; i < drafter->listed_rows; i++) {
    guint32 *row = drafter->list + i * listed_length(format), *key = row + LISTED_KEY;
    memcpy(state.slots, key + format->length, format->rules->slot_count * sizeof *state.slots);
    state.turn = key[KEY_TURN];
    drafter->draft.cells.has_row = FALSE;
    if (!(row[LISTED_HAS_COLUMNS] ? read_columns(drafter, &state, key[KEY_CLOCK], error)
                                  : read_cell(drafter, &state, key[KEY_CLOCK], 0, error)))
      return FALSE;
    if (source->store->horizon) key[KEY_CLOCK] = source->clock;
    if (drafter->draft.cells.has_row)
      block_draft_keep_row(&drafter->draft, key, row[LISTED_STRIDE]);
  }
  drafter->listed_rows = drafter->listed_cells = 0;
  block_draft_finish(&drafter->draft, out);
  return TRUE;
}
