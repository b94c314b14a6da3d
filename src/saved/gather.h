/* Saving with peers. Each walks all the rows, and drafts the part of each block that it has. The
 * blocks are dealt out: a block's holder merges its parts and compresses it, and peer 0 writes it.
 */
#pragma once

#include "base/peers.h"
#include "saved/draft.h"

/* Takes a compressed block, with its whole entry for the index. */
typedef gboolean (*BlockSink)(const guint32 *entry, gconstpointer frame, gpointer data,
                              GError **error);

/* parts[p] is this peer's part of peer p's block, which it empties. `draft` must be empty, and
 * `packets` only compresses. Peer 0 then passes the blocks to `sink`, in order. */
gboolean gather_blocks(Peers *peers, GByteArray **parts, BlockDraft *draft, PacketWriter *packets,
                       BlockSink sink, gpointer data, GError **error);
