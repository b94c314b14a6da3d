#include "saved/writer.h"

#include "game/placement.h"
#include "saved/block.h"
#include "saved/file.h"
#include "saved/row_list.h"
#include "saved/summary.h"

/* A query reads a whole block, and opening reads an entry of the index for each. */
#define BLOCK_CELLS (1 << 18)
#define BLOCK_CELLS_WITH_CHANCE (1 << 13)
#define BLOCK_KEY_NUMBERS (1 << 18)

typedef struct {
  Store *store;
  const PursuitGame *game;
  RowFormat format;
  PacketWriter *packets;
  Region memory;
  RowScratch scratch;
  guint32 clock;
  Word *allowed; /* the column piece's vertices in the row in hand */

  /* The block in hand. */
  guint32 rows, most_rows;
  Cells cells;
  guint8 *odds;
  GByteArray *keys;
  guint32 *latest_key, *entry;

  guint32 blocks, *latest_entry;
  GByteArray *index, *packet;
} Writer;

static guint8 *plane_at(const Writer *writer, guint plane) {
  return writer->cells.planes + plane * writer->cells.plane_bytes;
}

static void move_bytes(GByteArray *out, guint8 *bytes, gsize count) {
  g_byte_array_append(out, bytes, count);
  memset(bytes, 0, count);
}

static guint count_planes(const Writer *writer, guint number) {
  Word used = writer->cells.used[number];
  return used ? WORD_BITS - __builtin_clzll(used) : 0;
}

/* 1 + the plies of the block's longest win, or 0 if it has none. */
static guint32 find_longest(const Writer *writer, gsize bytes) {
  g_autofree guint8 *won = g_memdup2(plane_at(writer, PLANE_WON), bytes);
  const guint8 *second = plane_at(writer, PLANE_WON + 1);
  guint8 any = 0;
  for (gsize i = 0; i < bytes; i++) any |= won[i] |= second[i];
  if (!any || writer->odds || !writer->cells.has_distances) return 0;
  guint64 plies =
      planes_keep_greatest(won, bytes, plane_at(writer, number_plane(NUMBER_PLIES, 0)),
                           count_planes(writer, NUMBER_PLIES), writer->cells.plane_bytes);
  return MIN(plies + 1, G_MAXUINT32);
}

static gboolean write_block(Writer *writer, GError **error) {
  if (!writer->rows) return TRUE;
  GByteArray *out = g_byte_array_set_size(writer->packet, 0);
  guint length = writer->format.length;
  gsize bytes = (writer->cells.first + 7) / 8;
  writer->entry[length + ENTRY_LONGEST] = find_longest(writer, bytes);
  varint_append(out, writer->rows);
  g_byte_array_append(out, writer->keys->data, writer->keys->len);
  for (guint flag = 0; flag < FLAG_PLANES; flag++) move_bytes(out, plane_at(writer, flag), bytes);
  if (writer->odds) move_bytes(out, writer->odds, writer->cells.first * ODDS_BYTES);
  for (guint number = 0; writer->cells.has_distances && number < NUMBER_COUNT; number++) {
    guint8 bits = count_planes(writer, number);
    g_byte_array_append(out, &bits, 1);
    for (guint bit = 0; bit < bits; bit++)
      move_bytes(out, plane_at(writer, number_plane(number, bit)), bytes);
    writer->cells.used[number] = 0;
  }
  if (!packet_write(writer->packets, out->data, out->len, error)) return FALSE;

  writer->entry[length + ENTRY_LENGTH] = writer->packets->latest.length;
  writer->entry[length + ENTRY_CRC] = writer->packets->latest.crc;
  key_append(writer->index, writer->latest_entry, writer->entry, length + ENTRY_NUMBERS);
  writer->blocks++;
  writer->cells.first = writer->rows = 0;
  g_byte_array_set_size(writer->keys, 0);
  memset(writer->latest_key, 0, length * sizeof *writer->latest_key);
  context_progress(writer->game->context, "saving", writer->blocks, 0);
  return context_check(writer->game->context, error);
}

/* A position that was not solved leaves its cell empty. */
static gboolean read_cell(Writer *writer, const State *state, guint32 played, gsize column,
                          GError **error) {
  Store *store = writer->store;
  const Rules *rules = writer->game->rules;
  Depths depths = NO_DEPTHS;
  if (!writer->odds) {
    if (store->kind->lookup(store, state, store->horizon ? writer->clock : rules->limit, &depths))
      cells_add_depths(&writer->cells, column, &depths);
    return TRUE;
  }
  Value value;
  GError *failure = NULL;
  if (!store->kind->probe(store, writer->game, state, played, &value, &failure)) {
    if (failure) g_propagate_error(error, failure);
    return !failure;
  }
  if (value.winner != PURSUIT_DRAW) depths.of[value.winner] = 0;
  cells_add_depths(&writer->cells, column, &depths);
  odds_put(writer->odds + (writer->cells.first + column) * ODDS_BYTES, value);
  return TRUE;
}

static gboolean read_columns(Writer *writer, const State *row, guint32 played, GError **error) {
  const RowFormat *format = &writer->format;
  placement_find_room(writer->game, row, format->column, writer->allowed);
  const StoreRows *rows = writer->store->kind->rows;
  if (rows->read)
    return rows->read(writer->store, row, writer->allowed, &writer->cells, &writer->scratch, error);
  State state = *row;
  EACH_MEMBER (column, writer->allowed, words_for(format->n)) {
    state.slots[format->column_slot] = column;
    if (!read_cell(writer, &state, played, column, error)) return FALSE;
  }
  return TRUE;
}

static gboolean add_row(const State *state, guint32 *key, gpointer data, GError **error) {
  Writer *writer = data;
  const RowFormat *format = &writer->format;
  gboolean has_columns =
      format->column != NO_PIECE && key[KEY_COUNTS + format->column] && !key_is_blank(format, key);
  writer->cells.has_row = FALSE;
  if (!(has_columns ? read_columns(writer, state, key[KEY_CLOCK], error)
                    : read_cell(writer, state, key[KEY_CLOCK], 0, error)))
    return FALSE;
  if (!writer->cells.has_row) return TRUE;
  if (writer->store->horizon) key[KEY_CLOCK] = writer->clock;
  if (!writer->rows) memcpy(writer->entry, key, format->length * sizeof *key);
  key_append(writer->keys, writer->latest_key, key, format->length);
  writer->cells.first += format->stride;
  return ++writer->rows < writer->most_rows || write_block(writer, error);
}

static gboolean make_room(Writer *writer, gboolean has_distances, GError **error) {
  const RowFormat *format = &writer->format;
  Region *memory = &writer->memory;
  gboolean has_chance = format->rules->has_chance;
  gsize cells = has_chance ? BLOCK_CELLS_WITH_CHANCE : BLOCK_CELLS;
  writer->most_rows = CLAMP(cells / format->stride, 1, BLOCK_KEY_NUMBERS / format->length + 1);
  cells = writer->most_rows * format->stride;
  writer->cells = (Cells){.plane_bytes = (words_for(cells) + 2) * sizeof(Word),
                          .has_distances = has_distances && !has_chance};
  double planes = writer->cells.has_distances ? PLANE_COUNT : FLAG_PLANES;
  gsize words = words_for(format->width), numbers = format->length + ENTRY_NUMBERS;
  if (!(writer->cells.planes =
            region_table(memory, planes * (double)writer->cells.plane_bytes, error)) ||
      (has_chance && !(writer->odds = region_new(memory, guint8, cells * ODDS_BYTES, error))) ||
      !(writer->allowed = region_new(memory, Word, words, error)) ||
      !(writer->entry = region_new(memory, guint32, 3 * numbers, error)))
    return FALSE;
  writer->latest_entry = writer->entry + numbers;
  writer->latest_key = writer->latest_entry + numbers;
  return TRUE;
}

static gboolean write_index(Writer *writer, guint64 *offset, GError **error) {
  if (!packet_write(writer->packets, NULL, 0, error)) return FALSE;
  *offset = writer->packets->written;
  GByteArray *out = g_byte_array_set_size(writer->packet, 0);
  varint_append(out, writer->blocks);
  g_byte_array_append(out, writer->index->data, writer->index->len);
  return packet_write(writer->packets, out->data, out->len, error);
}

/* Writes the blocks and the index, and sets where that is. */
static gboolean write_values(const PursuitSolution *solution, gboolean has_distances,
                             PacketWriter *packets, guint64 *index_offset, GError **error) {
  Store *store = solution->store;
  g_autoptr(GByteArray) keys = g_byte_array_new(), index = g_byte_array_new(),
                        packet = g_byte_array_new();
  Writer writer = {store,
                   solution->game,
                   row_format(solution->game, store->kind->rows->column(store)),
                   packets,
                   region_like(&packets->memory),
                   {region_like(&packets->memory), NULL},
                   .keys = keys,
                   .index = index,
                   .packet = packet};
  g_auto(RowList) list = {0};
  gboolean ok = make_room(&writer, has_distances, error) &&
                row_list_init(&list, store, solution->game, &writer.format, error);
  for (; ok && writer.clock <= store->horizon; writer.clock++)
    ok = row_list_each(&list, add_row, &writer, error) && write_block(&writer, error);
  ok = ok && write_index(&writer, index_offset, error);
  region_clear(&writer.scratch.memory);
  region_clear(&writer.memory);
  return ok;
}

/* The same for a solution that is read from a file. */
static gboolean copy_values(const SavedFile *saved, PacketWriter *packets, guint64 *index_offset,
                            GError **error) {
  *index_offset = packets->written + saved->index_offset - saved->blocks_offset;
  for (guint64 offset = saved->blocks_offset; offset <= saved->index_offset;) {
    g_auto(Region) scratch = region_like(&packets->memory);
    Packet packet;
    if (!packet_read_frame(&saved->packets, offset, &scratch, &packet, error) ||
        !packet_write_frame(packets, packet.head, packet.bytes, error) ||
        !context_check(scratch.context, error))
      return FALSE;
    offset += PACKET_HEAD + packet.size;
  }
  return TRUE;
}

gboolean saved_write(PursuitSolution *solution, SaveOptions options, FILE *file, GError **error) {
  if (!solution_require(solution, PURSUIT_SOLVE_TO_SAVE, error)) return FALSE;
  g_auto(PacketWriter)
      packets = {file, .memory = region_for(solution->game->context, "the solution")};
  gboolean is_copy = solution->store->kind->is_saved;
  options.has_distances |= is_copy;
  g_autofree char *statement = summary_write(solution, options);
  guint64 index_offset = 0;
  if (!packet_write_plain(&packets, SAVED_FIRST_LINE, strlen(SAVED_FIRST_LINE), error) ||
      !packet_write(&packets, statement, strlen(statement), error) ||
      !(is_copy ? copy_values(solution->game->saved, &packets, &index_offset, error)
                : write_values(solution, options.has_distances, &packets, &index_offset, error)))
    return FALSE;
  SavedTrailer trailer = {GUINT64_TO_LE(index_offset),
                          GUINT64_TO_LE(packets.written + sizeof trailer)};
  return packet_write_plain(&packets, &trailer, sizeof trailer, error);
}
