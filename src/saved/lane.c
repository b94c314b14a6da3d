#include "saved/lane.h"

#include "game/placement.h"
#include "saved/columns.h"

enum { LISTED_STRIDE, LISTED_HAS_COLUMNS, LISTED_KEY };

static gsize listed_length(const RowFormat *format) {
  return LISTED_KEY + format->length + format->rules->slot_count;
}

Lane *lane_new(const RowSource *source, const Region *like, GError **error) {
  const RowFormat *format = &source->format;
  Lane *lane = g_new(Lane, 1);
  *lane = (Lane){source,
                 {.memory = region_like(like)},
                 .block = g_byte_array_new(),
                 .scratch = {region_like(like), NULL}};
  Region *memory = &lane->packets.memory;
  if (block_draft_init(&lane->draft, format, source->has_distances, memory, error) &&
      (lane->allowed = region_new(memory, Word, words_for(format->n), error)) &&
      (lane->list = region_table(
           memory, (double)(lane->draft.most_rows * listed_length(format) * sizeof(guint32)),
           error)))
    return lane;
  lane_free(lane);
  return NULL;
}

void lane_free(Lane *lane) {
  block_draft_clear(&lane->draft);
  g_byte_array_unref(lane->block);
  region_clear(&lane->scratch.memory);
  packet_writer_clear(&lane->packets);
  g_free(lane);
}

gboolean lane_add_row(Lane *lane, const State *state, const guint32 *key) {
  const RowFormat *format = &lane->source->format;
  RowColumns columns = row_columns(format, key, state);
  g_assert(columns.stride <= format->stride);
  if (!columns.width) return TRUE;
  guint32 *row = lane->list + lane->listed_rows++ * listed_length(format);
  row[LISTED_STRIDE] = columns.stride;
  row[LISTED_HAS_COLUMNS] = columns.copies != 0;
  memcpy(row + LISTED_KEY, key, format->length * sizeof *key);
  memcpy(row + LISTED_KEY + format->length, state->slots,
         format->rules->slot_count * sizeof *state->slots);
  return block_draft_has_room(&lane->draft, lane->listed_rows,
                              lane->listed_cells += columns.stride);
}

/* A position that was not solved leaves its cell empty. */
static gboolean read_cell(Lane *lane, const State *state, guint32 played, gsize column,
                          GError **error) {
  const RowSource *source = lane->source;
  Store *store = source->store;
  Cells *cells = &lane->draft.cells;
  Depths depths = NO_DEPTHS;
  if (!lane->draft.odds) {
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
  odds_put(lane->draft.odds + (cells->first + column) * ODDS_BYTES, value);
  return TRUE;
}

static gboolean read_columns(Lane *lane, State *state, guint32 played, GError **error) {
  const RowSource *source = lane->source;
  const RowFormat *format = &source->format;
  placement_find_room(format->game, state, format->column, lane->allowed);
  const StoreRows *rows = source->store->kind->rows;
  if (rows->read)
    return rows->read(
        source->store, state,
        &(RowReader){lane->allowed, &lane->draft.cells, &lane->scratch, source->shared}, error);
  EACH_MEMBER (column, lane->allowed, words_for(format->n)) {
    state->slots[format->column_slot] = column;
    if (!read_cell(lane, state, played, column, error)) return FALSE;
  }
  return TRUE;
}

gboolean lane_make_block(Lane *lane, GByteArray *out, GError **error) {
  const RowSource *source = lane->source;
  const RowFormat *format = &source->format;
  State state = {{0}, 0};
  for (gsize i = 0; i < lane->listed_rows; i++) {
    guint32 *row = lane->list + i * listed_length(format), *key = row + LISTED_KEY;
    memcpy(state.slots, key + format->length, format->rules->slot_count * sizeof *state.slots);
    state.turn = key[KEY_TURN];
    lane->draft.cells.has_row = FALSE;
    if (!(row[LISTED_HAS_COLUMNS] ? read_columns(lane, &state, key[KEY_CLOCK], error)
                                  : read_cell(lane, &state, key[KEY_CLOCK], 0, error)))
      return FALSE;
    if (source->store->horizon) key[KEY_CLOCK] = source->clock;
    if (lane->draft.cells.has_row) block_draft_keep_row(&lane->draft, key, row[LISTED_STRIDE]);
  }
  lane->listed_rows = lane->listed_cells = 0;
  block_draft_finish(&lane->draft, out);
  return TRUE;
}
