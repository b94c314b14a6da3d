#include "saved/gather.h"

#include "base/error.h"

static gboolean merge_parts(BlockDraft *draft, const Parcel *parts, guint count, Region *memory,
                            GError **error) {
  g_autofree SavedBlock *blocks = g_new0(SavedBlock, count);
  for (guint i = 0; i < count; i++) {
    const guint8 *bytes = parts[i].bytes;
    if (parts[i].size && !block_parse(&blocks[i], draft->format, draft->cells.has_distances,
                                      (Bytes){bytes, bytes + parts[i].size}, memory, error))
      return !*error && fail_with(error, PURSUIT_ERROR_CHECK, "rank %u sent a malformed block", i);
  }
  block_draft_merge(draft, blocks, count);
  return TRUE;
}

gboolean gather_blocks(Peers *peers, GByteArray **parts, BlockDraft *draft, PacketWriter *packets,
                       BlockSink sink, gpointer data, GError **error) {
  guint count = peers->deal.count, length = draft->format->length;
  g_auto(Region) memory = region_like(&packets->memory);
  g_autofree Parcel *out = g_new(Parcel, count), *in = g_new(Parcel, count);
  for (guint peer = 0; peer < count; peer++)
    out[peer] = (Parcel){peer, parts[peer]->data, parts[peer]->len};
  if (!peers_post(peers, out, in, &memory, error) || !merge_parts(draft, in, count, &memory, error))
    return FALSE;

  /* Peer 0 gets the entry, and then the frame. */
  GByteArray *block = parts[0];
  gsize entry_bytes = (length + ENTRY_NUMBERS) * sizeof *draft->entry;
  block_draft_finish(draft, block);
  if (block->len) {
    if (!block_compress(draft, block, packets, error)) return FALSE;
    g_byte_array_append(g_byte_array_set_size(block, 0), (guint8 *)draft->entry, entry_bytes);
    g_byte_array_append(block, packets->frame.items, packets->latest.length);
  }
  for (guint peer = 0; peer < count; peer++)
    out[peer] = (Parcel){peer, block->data, peer ? 0 : block->len};
  if (!peers_post(peers, out, in, &memory, error)) return FALSE;
  for (guint peer = 0; peer < count; peer++) {
    g_byte_array_set_size(parts[peer], 0);
    if (in[peer].size && !sink(in[peer].bytes, (guint8 *)in[peer].bytes + entry_bytes, data, error))
      return FALSE;
  }
  return TRUE;
}
