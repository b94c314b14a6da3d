/* A block of a saved solution: some rows, with their values.
 *
 *   | rows | keys | flags | distances, or odds |
 *
 * The flags are a byte and four planes: see flags_encode().
 * Each number of the distances is a byte that counts its planes, and then those. In a game of
 * chance, each cell has ODDS_NUMBERS doubles instead. */
#pragma once

#include "saved/keys.h"
#include "solve/cells.h"
#include "solve/value.h"

#define ODDS_NUMBERS 8
#define ODDS_BYTES (ODDS_NUMBERS * sizeof(double))

/* An entry of the index is the first key of a block, and then these. */
enum { ENTRY_LENGTH, ENTRY_CRC, ENTRY_LONGEST, ENTRY_NUMBERS };

typedef struct {
  guint32 rows;
  const guint32 *keys;
  const gsize *first_cells; /* by row, and then the number of cells */
  gsize plane_bytes;
  const guint8 *flags, *numbers[NUMBER_COUNT], *odds;
  guint8 bits[NUMBER_COUNT];
} SavedBlock;

/* Recodes the planes that follow the first byte, so that they compress several times better. A
 * goal that is mostly won gets the solved cells where it is not, and bit `goal` of that byte. Then
 * each row of a lone piece, in the solved plane, gets the cells where it differs from the row
 * before. */
void flags_encode(guint8 *flags, gsize plane_bytes, const RowFormat *format);

/* The block points into `bytes` and `memory`. FALSE without an error if they are no block. */
gboolean block_parse(SavedBlock *block, const RowFormat *format, gboolean has_distances,
                     Bytes bytes, Region *memory, GError **error);

static inline gboolean block_has(const SavedBlock *block, guint flag, gsize cell) {
  return block->flags[flag * block->plane_bytes + cell / 8] >> cell % 8 & 1;
}

Depths block_depths(const SavedBlock *block, gsize cell);

Value block_odds(const SavedBlock *block, gsize cell);
void odds_put(guint8 bytes[ODDS_BYTES], Value value);

/* Narrows a plane of cells to those that have the greatest number, and returns that. The number's
 * planes lie `gap` bytes apart. */
guint64 planes_keep_greatest(guint8 *cells, gsize bytes, const guint8 *planes, guint bits,
                             gsize gap);
