#include "saved/writer.h"

#include "saved/drafter.h"
#include "saved/file.h"
#include "saved/gather.h"
#include "saved/row_list.h"
#include "saved/summary.h"

#define NO_TURN G_MAXUINT

/* The calling thread lists the rows of one block for each drafter. Then the threads make those
 * blocks, and they are written in order. So the number of threads makes no difference to the file.
 */
typedef struct {
  RowSource source;
  PacketWriter *packets;
  Pool pool;
  RowScratch shared;
  guint turn; /* that the store has begun */

  GPtrArray *drafters; /* the first `full` have all their rows, and the next takes more */
  guint full;
  GPtrArray *parts; /* with peers, a GByteArray for each: blocks that are not yet gathered */
  guint drafted;    /* how many of those are in use */

  guint32 written, *latest_entry;
  GByteArray *index;
} Writer;

static gboolean write_block(const guint32 *entry, gconstpointer frame, gpointer data,
                            GError **error) {
  Writer *writer = data;
  guint length = writer->source.format.length;
  PacketHead head = {entry[length + ENTRY_LENGTH], entry[length + ENTRY_CRC]};
  key_append(writer->index, writer->latest_entry, entry, length + ENTRY_NUMBERS);
  context_progress(writer->pool.context, "saving", ++writer->written, 0);
  return packet_write_frame(writer->packets, head, frame, error);
}

static void make_blocks(gpointer data, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  Writer *writer = data;
  for (gsize i = begin; i < end; i++) {
    Drafter *drafter = writer->drafters->pdata[i];
    GError *error = NULL;
    if (!drafter_make_block(drafter, drafter->block, &error) ||
        (drafter->block->len &&
         !block_compress(&drafter->draft, drafter->block, &drafter->packets, &error)))
      pool_fail(&writer->pool, i, error);
  }
}

static gboolean write_drafters(Writer *writer, GError **error) {
  gboolean ok = context_check(writer->pool.context, error);
  if (ok) pool_run(&writer->pool, make_blocks, writer, writer->full, 1, TRUE);
  ok = ok && pool_succeeded(&writer->pool, error);
  for (guint i = 0; ok && i < writer->full; i++) {
    const Drafter *drafter = writer->drafters->pdata[i];
    ok = !drafter->block->len ||
         write_block(drafter->draft.entry, drafter->packets.frame.items, writer, error);
  }
  writer->full = 0;
  return ok;
}

static gboolean end_part(Writer *writer, Peers *peers, gboolean is_last, GError **error) {
  Drafter *drafter = writer->drafters->pdata[0];
  GByteArray **parts = (GByteArray **)writer->parts->pdata;
  if (!drafter_make_block(drafter, parts[writer->drafted++], error)) return FALSE;
  if (writer->drafted < writer->parts->len && !is_last) return TRUE;
  writer->drafted = 0;
  return context_check(writer->pool.context, error) &&
         gather_blocks(peers, parts, &drafter->draft, &drafter->packets, write_block, writer,
                       error);
}

static gboolean add_drafter(Writer *writer, GError **error) {
  Drafter *drafter = drafter_new(&writer->source, error);
  if (drafter) g_ptr_array_add(writer->drafters, drafter);
  return drafter != NULL;
}

/* A drafter that does not fit leaves more to the others. Each needs room to grow, and a thread. */
static gboolean has_spare_drafter(Writer *writer) {
  const Drafter *first = writer->drafters->pdata[0];
  guint count = writer->drafters->len;
  return writer->full < count ||
         (count < writer->pool.size &&
          context_afford(writer->pool.context, 2 * (count + 1) * first->packets.memory.bytes, "",
                         NULL) &&
          add_drafter(writer, NULL));
}

/* After the last block for now, nothing is left unwritten. */
static gboolean end_block(Writer *writer, gboolean is_last, GError **error) {
  Peers *peers = writer->pool.context->peers;
  if (peers) return end_part(writer, peers, is_last, error);
  writer->full++;
  return (!is_last && has_spare_drafter(writer)) || write_drafters(writer, error);
}

static gboolean begin_turn(Writer *writer, guint turn, GError **error) {
  const Store *store = writer->source.store;
  writer->turn = turn;
  if (!store->kind->rows->begin_turn || writer->source.format.column == NO_PIECE) return TRUE;
  if (!end_block(writer, TRUE, error) ||
      !store->kind->rows->begin_turn(store, turn, &writer->shared, &writer->pool, error))
    return FALSE;
  writer->source.shared = writer->shared.data;
  return TRUE;
}

static gboolean add_row(const State *state, const guint32 *key, gpointer data, GError **error) {
  Writer *writer = data;
  return (state->turn == writer->turn || begin_turn(writer, state->turn, error)) &&
         (drafter_add_row(writer->drafters->pdata[writer->full], state, key) ||
          end_block(writer, FALSE, error));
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
  const PursuitGame *game = solution->game;
  RowFormat format = row_format(game, store->kind->rows->column(store));
  g_autoptr(GByteArray) index = g_byte_array_new();
  g_autoptr(GPtrArray) drafters = g_ptr_array_new_with_free_func((GDestroyNotify)drafter_free);
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
  g_autofree guint32 *latest_entry = g_new0(guint32, format.length + ENTRY_NUMBERS);
  for (guint peer = 0; peer < game->context->deal.count; peer++)
    g_ptr_array_add(parts, g_byte_array_new());
  /* Only one thread may probe a store of chances. */
  Writer writer = {{store, format, has_distances, 0, NULL},
                   packets,
                   {game->context, .size = game->rules->has_chance ? 1 : game_threads(game)},
                   {region_like(&packets->memory), NULL},
                   NO_TURN,
                   drafters,
                   .parts = parts,
                   .latest_entry = latest_entry,
                   .index = index};
  g_auto(RowList) list = {0};
  gboolean ok = add_drafter(&writer, error) && row_list_init(&list, store, game, &format, error);
  for (; ok && writer.source.clock <= store->horizon; writer.source.clock++)
    ok = row_list_each(&list, add_row, &writer, error) && end_block(&writer, TRUE, error);
  pool_stop(&writer.pool);
  region_clear(&writer.shared.memory);
  return ok && write_index(&writer, index_offset, error);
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
