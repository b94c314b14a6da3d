#include "forgery.h"

#include <pursuit/pursuit.h>

#include "saved/file.h"

static GByteArray *read_packet(const PursuitGame *game, guint64 *offset) {
  g_auto(Region) memory = region_for(game->context, "a forgery");
  Packet packet;
  if (!packet_read(&game->saved->packets, *offset, &memory, &packet, NULL)) g_error("no packet");
  *offset += PACKET_HEAD + packet.head.length;
  return g_byte_array_append(g_byte_array_new(), packet.bytes, packet.size);
}

Forgery *forgery_open(const char *path) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, path, &error);
  PursuitGame *game = ruleset ? pursuit_game_new(ruleset, NULL, NULL, &error) : NULL;
  if (!game) g_error("%s", error->message);
  const json_t *summary = game->saved->summary;
  int column = NO_PIECE;
  for (guint piece = 0; piece < game->rules->piece_count; piece++)
    if (!g_strcmp0(json_string_value(json_object_get(summary, "column")),
                   game->rules->fields[piece].about.name))
      column = (int)piece;
  guint64 offset = strlen(SAVED_FIRST_LINE);
  Forgery *forgery = g_new(Forgery, 1);
  *forgery = (Forgery){read_packet(game, &offset),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref),
                       row_format(game, column),
                       json_is_true(json_object_get(summary, "distances")), game};
  while (offset + PACKET_HEAD < game->saved->index_offset)
    g_ptr_array_add(forgery->blocks, read_packet(game, &offset));
  return forgery;
}

void forgery_free(Forgery *forgery) {
  g_byte_array_unref(forgery->statement);
  g_ptr_array_unref(forgery->blocks);
  pursuit_game_unref(forgery->game);
  g_free(forgery);
}

void forgery_write(const Forgery *forgery, const char *path) {
  g_auto(PacketWriter)
      out = {fopen(path, "w"), .memory = region_for(forgery->game->context, "a forgery")};
  g_assert(out.file);
  guint length = forgery->format.length;
  g_autofree guint32 *entry = g_new0(guint32, 2 * (gsize)(length + ENTRY_NUMBERS));
  g_autoptr(GByteArray) index = g_byte_array_new();
  varint_append(index, forgery->blocks->len);
  packet_write_plain(&out, SAVED_FIRST_LINE, strlen(SAVED_FIRST_LINE), NULL);
  packet_write(&out, forgery->statement->data, forgery->statement->len, NULL);
  for (guint i = 0; i < forgery->blocks->len; i++) {
    const GByteArray *block = forgery->blocks->pdata[i];
    Bytes bytes = {block->data, block->data + block->len};
    packet_write(&out, block->data, block->len, NULL);
    if (varint_take(&bytes, entry)) keys_take(&bytes, 1, length, entry);
    entry[length + ENTRY_LENGTH] = out.latest.length;
    entry[length + ENTRY_CRC] = out.latest.crc;
    entry[length + ENTRY_LONGEST] = 1;
    key_append(index, entry + length + ENTRY_NUMBERS, entry, length + ENTRY_NUMBERS);
  }
  packet_write(&out, NULL, 0, NULL);
  SavedTrailer trailer = {GUINT64_TO_LE(out.written), 0};
  packet_write(&out, index->data, index->len, NULL);
  trailer.size = GUINT64_TO_LE(out.written + sizeof trailer);
  packet_write_plain(&out, &trailer, sizeof trailer, NULL);
  fclose(out.file);
}

void forgery_replace(Forgery *forgery, const char *old, const char *new) {
  g_autoptr(GString) text =
      g_string_new_len((const char *)forgery->statement->data, forgery->statement->len);
  if (!g_string_replace(text, old, new, 1)) g_error("the statement lacks %s", old);
  g_byte_array_append(g_byte_array_set_size(forgery->statement, 0), (guint8 *)text->str, text->len);
}

static SavedBlock parse_block(const Forgery *forgery, const GByteArray *bytes, Region *memory) {
  SavedBlock block;
  if (!block_parse(&block, &forgery->format, forgery->has_distances,
                   (Bytes){bytes->data, bytes->data + bytes->len}, memory, NULL))
    g_error("no block");
  return block;
}

static void flip_flag(const GByteArray *coded, const SavedBlock *block, const RowFormat *format,
                      guint plane, gsize cell) {
  Bytes rest = {coded->data, coded->data + coded->len};
  g_autofree guint32 *keys = g_new(guint32, (gsize)block->rows * format->length);
  varint_take(&rest, keys);
  keys_take(&rest, block->rows, format->length, keys);
  guint8 *flags = coded->data + (rest.at - coded->data);
  memcpy(flags + 1, block->flags, block->plane_bytes * FLAG_PLANES);
  flags[1 + plane * block->plane_bytes + cell / 8] ^= 1 << cell % 8;
  flags_encode(flags, block->plane_bytes, format);
}

void forgery_swap_flags(Forgery *forgery, gsize a, gsize b) {
  g_auto(Region) memory = region_for(forgery->game->context, "a forgery");
  const GByteArray *bytes = forgery->blocks->pdata[0];
  for (guint plane = 0; plane < FLAG_PLANES; plane++) {
    SavedBlock block = parse_block(forgery, bytes, &memory);
    if (block_has(&block, plane, a) == block_has(&block, plane, b)) continue;
    flip_flag(bytes, &block, &forgery->format, plane, a);
    block = parse_block(forgery, bytes, &memory);
    flip_flag(bytes, &block, &forgery->format, plane, b);
  }
}

/* A file need not have such a position. */
static gboolean is_over(const SavedBlock *block, gsize cell) {
  Depths depths = block_depths(block, cell);
  return depths.of[0] == 0 || depths.of[1] == 0;
}

static gsize row_of(const SavedBlock *block, gsize cell) {
  gsize row = 0;
  while (block->first_cells[row + 1] <= cell) row++;
  return row;
}

gboolean forgery_flip(Forgery *forgery, guint plane, guint seed) {
  const RowFormat *format = &forgery->format;
  g_auto(Region) memory = region_for(forgery->game->context, "a forgery");
  for (guint i = 0; i < forgery->blocks->len; i++) {
    const GByteArray *bytes = forgery->blocks->pdata[(seed + i) % forgery->blocks->len];
    SavedBlock block = parse_block(forgery, bytes, &memory);
    for (gsize cells = block.first_cells[block.rows], tried = 0; tried < cells; tried++) {
      gsize cell = ((gsize)seed * 7919 + tried) % cells, bit = plane - FLAG_PLANES;
      gboolean is_won =
          block_has(&block, PLANE_WON, cell) || block_has(&block, PLANE_WON + 1, cell);
      if (!(plane < FLAG_PLANES ? block_has(&block, PLANE_SOLVED, cell) : is_won) ||
          (plane == PLANE_SOLVED && is_over(&block, cell)) ||
          key_is_blank(format, block.keys + row_of(&block, cell) * format->length))
        continue;
      if (plane < FLAG_PLANES)
        flip_flag(bytes, &block, format, plane, cell);
      else
        bytes->data[block.numbers[bit / WORD_BITS] - bytes->data +
                    bit % WORD_BITS * block.plane_bytes + cell / 8] ^= 1 << cell % 8;
      return TRUE;
    }
  }
  return FALSE;
}
