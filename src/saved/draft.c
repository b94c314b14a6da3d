#include "saved/draft.h"

/* A query reads a whole block, and opening reads an entry of the index for each. */
#define BLOCK_CELLS (1 << 18)
#define BLOCK_CELLS_WITH_CHANCE (1 << 13)
#define BLOCK_KEY_NUMBERS (1 << 18)

gboolean block_draft_init(BlockDraft *draft, const RowFormat *format, gboolean has_distances,
                          Region *memory, GError **error) {
  gboolean has_chance = format->rules->has_chance;
  gsize cells = MAX(has_chance ? BLOCK_CELLS_WITH_CHANCE : BLOCK_CELLS, format->stride);
  gsize rows = BLOCK_KEY_NUMBERS / format->length + 1;
  *draft = (BlockDraft){format, .most_rows = rows, .most_cells = MIN(cells, rows * format->stride),
                        .keys = g_byte_array_new()};
  cells = draft->most_cells;
  if (!has_column_team(format)) draft->most_rows = cells / format->stride;
  draft->cells = (Cells){.plane_bytes = (words_for(cells) + 1 + SPAN_WORDS) * sizeof(Word),
                         .has_distances = has_distances && !has_chance};
  double planes = draft->cells.has_distances ? PLANE_COUNT : FLAG_PLANES;
  return (draft->cells.planes =
              region_table(memory, planes * (double)draft->cells.plane_bytes, error)) &&
         (!has_chance || (draft->odds = region_new(memory, guint8, cells * ODDS_BYTES, error))) &&
         (draft->entry = region_new(memory, guint32, format->length + ENTRY_NUMBERS, error)) &&
         (draft->latest_key = region_new(memory, guint32, format->length, error));
}

void block_draft_clear(BlockDraft *draft) {
  g_clear_pointer(&draft->keys, g_byte_array_unref);
}

void block_draft_keep_row(BlockDraft *draft, const guint32 *key, gsize stride) {
  if (!draft->rows++) memcpy(draft->entry, key, draft->format->length * sizeof *key);
  key_append(draft->keys, draft->latest_key, key, draft->format->length);
  draft->cells.first += stride;
}

static void merge_plane(BlockDraft *draft, guint plane, const guint8 *bits, gsize first,
                        gsize stride) {
  for (gsize column = 0; column < stride; column += WORD_BITS) {
    const guint8 *at = bits + (first + column) / 8;
    Word word = 0;
    if (stride - column >= WORD_BITS)
      memcpy(&word, at, sizeof word);
    else
      memcpy(&word, at, (stride - column + 7) / 8);
    cells_add(&draft->cells, plane, column / WORD_BITS,
              GUINT64_FROM_LE(word) >> first % 8 & lowest_bits(stride - column));
  }
}

/* Returns the row's stride. */
static gsize merge_row(BlockDraft *draft, const SavedBlock *part, gsize row) {
  gsize first = part->first_cells[row], stride = part->first_cells[row + 1] - first;
  for (guint flag = 0; flag < FLAG_PLANES; flag++)
    merge_plane(draft, flag, part->flags + flag * part->plane_bytes, first, stride);
  for (guint number = 0; number < NUMBER_COUNT; number++)
    for (guint bit = 0; bit < part->bits[number]; bit++)
      merge_plane(draft, number_plane(number, bit), part->numbers[number] + bit * part->plane_bytes,
                  first, stride);
  return stride;
}

void block_draft_merge(BlockDraft *draft, const SavedBlock *parts, guint count) {
  gsize length = draft->format->length;
  g_autofree guint32 *taken = g_new0(guint32, count);
  for (;;) {
    const guint32 *least = NULL;
    for (guint i = 0; i < count; i++)
      if (taken[i] < parts[i].rows &&
          (!least || numbers_compare(parts[i].keys + taken[i] * length, least, length) < 0))
        least = parts[i].keys + taken[i] * length;
    if (!least) return;
    gsize stride = 0;
    for (guint i = 0; i < count; i++)
      if (taken[i] < parts[i].rows &&
          numbers_compare(parts[i].keys + taken[i] * length, least, length) == 0)
        stride = merge_row(draft, &parts[i], taken[i]++);
    block_draft_keep_row(draft, least, stride);
  }
}

static guint8 *plane_at(const BlockDraft *draft, guint plane) {
  return draft->cells.planes + plane * draft->cells.plane_bytes;
}

static void move_bytes(GByteArray *out, guint8 *bytes, gsize count) {
  g_byte_array_append(out, bytes, count);
  memset(bytes, 0, count);
}

static guint count_planes(const BlockDraft *draft, guint number) {
  Word used = draft->cells.used[number];
  return used ? WORD_BITS - __builtin_clzll(used) : 0;
}

/* 1 + the plies of the block's longest win, or 0 if it has none. */
static guint32 find_longest(const BlockDraft *draft, gsize bytes) {
  g_autofree guint8 *won = g_memdup2(plane_at(draft, PLANE_WON), bytes);
  const guint8 *second = plane_at(draft, PLANE_WON + 1);
  guint8 any = 0;
  for (gsize i = 0; i < bytes; i++) any |= won[i] |= second[i];
  if (!any || !draft->cells.has_distances) return 0;
  guint64 plies = planes_keep_greatest(won, bytes, plane_at(draft, number_plane(NUMBER_PLIES, 0)),
                                       count_planes(draft, NUMBER_PLIES), draft->cells.plane_bytes);
  return MIN(plies + 1, G_MAXUINT32);
}

void block_draft_finish(BlockDraft *draft, GByteArray *out) {
  g_byte_array_set_size(out, 0);
  if (!draft->rows) return;
  guint length = draft->format->length;
  gsize bytes = (draft->cells.first + 7) / 8;
  draft->entry[length + ENTRY_LONGEST] = find_longest(draft, bytes);
  varint_append(out, draft->rows);
  g_byte_array_append(out, draft->keys->data, draft->keys->len);
  guint flags = out->len;
  g_byte_array_set_size(out, flags + 1);
  for (guint flag = 0; flag < FLAG_PLANES; flag++) move_bytes(out, plane_at(draft, flag), bytes);
  flags_encode(out->data + flags, bytes, draft->format);
  if (draft->odds) move_bytes(out, draft->odds, draft->cells.first * ODDS_BYTES);
  for (guint number = 0; draft->cells.has_distances && number < NUMBER_COUNT; number++) {
    guint8 bits = count_planes(draft, number);
    g_byte_array_append(out, &bits, 1);
    for (guint bit = 0; bit < bits; bit++)
      move_bytes(out, plane_at(draft, number_plane(number, bit)), bytes);
    draft->cells.used[number] = 0;
  }
  draft->cells.first = draft->rows = 0;
  g_byte_array_set_size(draft->keys, 0);
  memset(draft->latest_key, 0, length * sizeof *draft->latest_key);
}

gboolean block_compress(BlockDraft *draft, const GByteArray *block, PacketWriter *packets,
                        GError **error) {
  if (!packet_compress(packets, block->data, block->len, error)) return FALSE;
  draft->entry[draft->format->length + ENTRY_LENGTH] = packets->latest.length;
  draft->entry[draft->format->length + ENTRY_CRC] = packets->latest.crc;
  return TRUE;
}
