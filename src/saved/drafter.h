/* What one thread needs to make a block: a list of rows, and the room to read and compress them. */
#pragma once

#include "saved/draft.h"
#include "solve/store.h"

/* It must not change while a drafter has rows. */
typedef struct {
  Store *store;
  RowFormat format;
  gboolean has_distances;
  guint32 clock;        /* if the store has a horizon */
  gconstpointer shared; /* see RowReader */
} RowSource;

typedef struct {
  const RowSource *source;
  PacketWriter packets; /* it only compresses, and its region holds the rest */
  BlockDraft draft;
  GByteArray *block;
  RowScratch scratch;
  Word *allowed;

  guint32 *list; /* for each row: | its stride | whether it has columns | key | slots | */
  gsize listed_rows, listed_cells;
} Drafter;

Drafter *drafter_new(const RowSource *source, GError **error);
void drafter_free(Drafter *drafter);

/* Returns whether one more row is sure to fit. */
gboolean drafter_add_row(Drafter *drafter, const State *state, const guint32 *key);

/* Empties the list. Sets `out` to the block of those rows, or to nothing if none is solved. */
gboolean drafter_make_block(Drafter *drafter, GByteArray *out, GError **error);
