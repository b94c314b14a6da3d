#include "saved/writer.h"

#include "game/placement.h"
#include "saved/columns.h"
#include "saved/file.h"
#include "saved/gather.h"
#include "saved/row_list.h"
#include "saved/summary.h"

typedef struct {
  Store *store;
  const PursuitGame *game;
  RowFormat format;
  PacketWriter *packets;
  Region memory;
  RowScratch scratch;
  guint32 clock;
  Word *allowed; /* the column piece's vertices in the row in hand */

  BlockDraft draft;
  gsize walked_rows, walked_cells; /* since the draft was begun */
  GPtrArray *blocks; /* of GByteArrays, one for each peer: those that are not yet written */
  guint drafted;     /* how many of them are in use */

  guint32 written, *latest_entry;
  GByteArray *index;
} Writer;

static gboolean write_block(const guint32 *entry, gconstpointer frame, gpointer data,
                            GError **error) {
  Writer *writer = data;
  guint length = writer->format.length;
  PacketHead head = {entry[length + ENTRY_LENGTH], entry[length + ENTRY_CRC]};
  key_append(writer->index, writer->latest_entry, entry, length + ENTRY_NUMBERS);
  context_progress(writer->game->context, "saving", ++writer->written, 0);
  return packet_write_frame(writer->packets, head, frame, error);
}

static gboolean end_block(Writer *writer, gboolean is_last, GError **error) {
  Peers *peers = writer->game->context->peers;
  GByteArray **blocks = (GByteArray **)writer->blocks->pdata;
  block_draft_finish(&writer->draft, blocks[writer->drafted++]);
  writer->walked_rows = writer->walked_cells = 0;
  if (writer->drafted < writer->blocks->len && !is_last) return TRUE;
  writer->drafted = 0;
  if (!context_check(writer->game->context, error)) return FALSE;
  if (peers)
    return gather_blocks(peers, blocks, &writer->draft, writer->packets, write_block, writer,
                         error);
  return !blocks[0]->len ||
         (block_compress(&writer->draft, blocks[0], writer->packets, error) &&
          write_block(writer->draft.entry, writer->packets->frame.items, writer, error));
}

/* A position that was not solved leaves its cell empty. */
static gboolean read_cell(Writer *writer, const State *state, guint32 played, gsize column,
                          GError **error) {
  Store *store = writer->store;
  const Rules *rules = writer->game->rules;
  Depths depths = NO_DEPTHS;
  if (!writer->draft.odds) {
    if (store->kind->lookup(store, state, store->horizon ? writer->clock : rules->limit, &depths))
      cells_add_depths(&writer->draft.cells, column, &depths);
    return TRUE;
  }
  Value value;
  GError *failure = NULL;
  if (!store->kind->probe(store, writer->game, state, played, &value, &failure)) {
    if (failure) g_propagate_error(error, failure);
    return !failure;
  }
  if (value.winner != PURSUIT_DRAW) depths.of[value.winner] = 0;
  cells_add_depths(&writer->draft.cells, column, &depths);
  odds_put(writer->draft.odds + (writer->draft.cells.first + column) * ODDS_BYTES, value);
  return TRUE;
}

static gboolean read_columns(Writer *writer, const State *row, guint32 played, GError **error) {
  const RowFormat *format = &writer->format;
  placement_find_room(writer->game, row, format->column, writer->allowed);
  const StoreRows *rows = writer->store->kind->rows;
  if (rows->read)
    return rows->read(writer->store, row, writer->allowed, &writer->draft.cells, &writer->scratch,
                      error);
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
  RowColumns columns = row_columns(format, key, state);
  g_assert(columns.stride <= format->stride);
  if (!columns.width) return TRUE;
  writer->draft.cells.has_row = FALSE;
  if (!(columns.copies ? read_columns(writer, state, key[KEY_CLOCK], error)
                       : read_cell(writer, state, key[KEY_CLOCK], 0, error)))
    return FALSE;
  if (writer->store->horizon) key[KEY_CLOCK] = writer->clock;
  if (writer->draft.cells.has_row) block_draft_keep_row(&writer->draft, key, columns.stride);
  /* Peers keep different rows, and must end a block at the same one. */
  if (!writer->draft.cells.has_row && !writer->game->context->peers) return TRUE;
  return block_draft_has_room(&writer->draft, ++writer->walked_rows,
                              writer->walked_cells += columns.stride) ||
         end_block(writer, FALSE, error);
}

static gboolean make_room(Writer *writer, gboolean has_distances, GError **error) {
  const RowFormat *format = &writer->format;
  Region *memory = &writer->memory;
  for (guint peer = 0; peer < writer->game->context->deal.count; peer++)
    g_ptr_array_add(writer->blocks, g_byte_array_new());
  return block_draft_init(&writer->draft, format, has_distances, memory, error) &&
         (writer->allowed = region_new(memory, Word, words_for(format->n), error)) &&
         (writer->latest_entry =
              region_new(memory, guint32, format->length + ENTRY_NUMBERS, error));
}

static gboolean write_index(Writer *writer, guint64 *offset, GError **error) {
  if (!packet_write(writer->packets, NULL, 0, error)) return FALSE;
  *offset = writer->packets->written;
  g_autoptr(GByteArray) out = g_byte_array_new();
  varint_append(out, writer->written);
  g_byte_array_append(out, writer->index->data, writer->index->len);
  return packet_write(writer->packets, out->data, out->len, error);
}

/* Writes the blocks and the index, and sets where that is. */
static gboolean write_values(const PursuitSolution *solution, gboolean has_distances,
                             PacketWriter *packets, guint64 *index_offset, GError **error) {
  Store *store = solution->store;
  g_autoptr(GByteArray) index = g_byte_array_new();
  g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
  Writer writer = {store,
                   solution->game,
                   row_format(solution->game, store->kind->rows->column(store)),
                   packets,
                   region_like(&packets->memory),
                   {region_like(&packets->memory), NULL},
                   .blocks = blocks,
                   .index = index};
  g_auto(RowList) list = {0};
  gboolean ok = make_room(&writer, has_distances, error) &&
                row_list_init(&list, store, solution->game, &writer.format, error);
  for (; ok && writer.clock <= store->horizon; writer.clock++)
    ok = row_list_each(&list, add_row, &writer, error) && end_block(&writer, TRUE, error);
  ok = ok && write_index(&writer, index_offset, error);
  block_draft_clear(&writer.draft);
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
