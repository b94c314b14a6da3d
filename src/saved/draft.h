/* A block that is being put together, row by row. */
#pragma once

#include "base/packet.h"
#include "saved/block.h"

typedef struct {
  const RowFormat *format;
  guint32 rows;
  gsize most_rows, most_cells;
  Cells cells;
  guint8 *odds; /* in a game of chance */
  GByteArray *keys;
  guint32 *latest_key;
  guint32 *entry; /* for the index */
} BlockDraft;

/* It needs block_draft_clear() even after a failure. */
gboolean block_draft_init(BlockDraft *draft, const RowFormat *format, gboolean has_distances,
                          Region *memory, GError **error);
void block_draft_clear(BlockDraft *draft);

/* Keeps the row that `cells` has in hand, and begins the next. */
void block_draft_keep_row(BlockDraft *draft, const guint32 *key, gsize stride);

/* Whether one more row is sure to fit, after so many rows and cells. */
static inline gboolean block_draft_has_room(const BlockDraft *draft, gsize rows, gsize cells) {
  return rows < draft->most_rows && cells + draft->format->stride <= draft->most_cells;
}

/* Adds the rows of some blocks without chance. Those that have the same key become one. */
void block_draft_merge(BlockDraft *draft, const SavedBlock *parts, guint count);

/* Sets `out` to the block, or to nothing if it has no rows, and begins the next. */
void block_draft_finish(BlockDraft *draft, GByteArray *out);
/* Puts that block in packets->frame, and completes its entry. */
gboolean block_compress(BlockDraft *draft, const GByteArray *block, PacketWriter *packets,
                        GError **error);
