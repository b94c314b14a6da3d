#include "saved/block.h"

#include "saved/columns.h"

#define MOST_BITS 63

/* NULL if so many are not left. */
static const guint8 *take(Bytes *bytes, double count) {
  if (count > (double)(bytes->end - bytes->at)) return NULL;
  return (bytes->at += (gsize)count) - (gsize)count;
}

#define SAMPLED_BYTE 61 /* one in so many; it shares no factor with most rows */

static gsize sample_cells(const guint8 *plane, gsize bytes) {
  gsize count = 0;
  for (gsize at = 0; at < bytes; at += SAMPLED_BYTE) count += count_bits(plane[at]);
  return count;
}

static void flip_cells(guint8 *restrict plane, const guint8 *restrict cells, gsize bytes) {
  for (gsize i = 0; i < bytes; i++) plane[i] ^= cells[i];
}

/* In bytes, or 0 if rows are not coded against each other. */
static gsize row_gap(const RowFormat *format) {
  return has_column_team(format) ? 0 : format->stride / 8;
}

void flags_encode(guint8 *flags, gsize plane_bytes, const RowFormat *format) {
  guint8 *solved = flags + 1;
  gsize half = sample_cells(solved, plane_bytes) / 2, row = row_gap(format);
  *flags = 0;
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    guint8 *won = solved + (PLANE_WON + goal) * plane_bytes;
    if (sample_cells(won, plane_bytes) <= half) continue;
    *flags |= 1 << goal;
    flip_cells(won, solved, plane_bytes);
  }
  if (!row) return;
  g_autofree guint8 *plain = g_memdup2(solved, plane_bytes);
  flip_cells(solved + row, plain, plane_bytes - row);
}

static const guint8 *flags_decode(const guint8 *flags, gsize plane_bytes, const RowFormat *format,
                                  Region *memory, GError **error) {
  guint8 *solved = region_new(memory, guint8, plane_bytes * FLAG_PLANES, error);
  if (!solved) return NULL;
  memcpy(solved, flags + 1, plane_bytes * FLAG_PLANES);
  for (gsize row = row_gap(format), i = row; row && i < plane_bytes; i++)
    solved[i] ^= solved[i - row];
  EACH_BIT (goal, *flags & lowest_bits(GOAL_COUNT))
    flip_cells(solved + (PLANE_WON + goal) * plane_bytes, solved, plane_bytes);
  return solved;
}

static gboolean find_first_cells(SavedBlock *block, const RowFormat *format, Region *memory,
                                 GError **error) {
  gsize *first = region_new(memory, gsize, (gsize)block->rows + 1, error);
  if (!(block->first_cells = first)) return FALSE;
  for (gsize row = 0; row < block->rows; row++) {
    const guint32 *key = block->keys + row * format->length;
    gsize stride = format->stride;
    State state;
    if (has_column_team(format) &&
        (!key_to_state(format, key, &state) ||
         (stride = row_columns(format, key, &state).stride) > format->stride))
      return FALSE;
    first[row + 1] = first[row] + stride;
  }
  return TRUE;
}

static gboolean has_only_real_goals(const SavedBlock *block, const Rules *rules) {
  if (goal_exists(rules, GOAL_ESCAPE)) return TRUE;
  const guint8 *escapes = block->flags + (PLANE_WON + GOAL_ESCAPE) * block->plane_bytes;
  guint8 any = 0;
  for (gsize i = 0; i < block->plane_bytes; i++) any |= escapes[i];
  return !any;
}

gboolean block_parse(SavedBlock *block, const RowFormat *format, gboolean has_distances,
                     Bytes bytes, Region *memory, GError **error) {
  *block = (SavedBlock){0};
  if (!varint_take(&bytes, &block->rows) || !block->rows || block->rows > bytes.end - bytes.at)
    return FALSE;
  guint32 *keys = region_new(memory, guint32, (gsize)block->rows * format->length, error);
  if (!(block->keys = keys) || !keys_take(&bytes, block->rows, format->length, keys) ||
      !find_first_cells(block, format, memory, error))
    return FALSE;
  gsize cells = block->first_cells[block->rows];
  block->plane_bytes = (cells + 7) / 8;
  const guint8 *flags = take(&bytes, 1 + (double)block->plane_bytes * FLAG_PLANES);
  if (!flags || !(block->flags = flags_decode(flags, block->plane_bytes, format, memory, error)) ||
      !has_only_real_goals(block, format->rules))
    return FALSE;
  if (format->rules->has_chance)
    return (block->odds = take(&bytes, (double)cells * ODDS_BYTES)) && bytes.at == bytes.end;
  for (guint number = 0; has_distances && number < NUMBER_COUNT; number++) {
    const guint8 *bits = take(&bytes, 1);
    /* Plies leave room to add to them. */
    if (!bits || (block->bits[number] = *bits) > MOST_BITS - (number % 2 == 0) ||
        !(block->numbers[number] = take(&bytes, (double)block->plane_bytes * *bits)))
      return FALSE;
  }
  return bytes.at == bytes.end;
}

static gint64 read_number(const SavedBlock *block, guint number, gsize cell) {
  gint64 value = 0;
  for (guint bit = 0; bit < block->bits[number]; bit++)
    value |= (gint64)(block->numbers[number][bit * block->plane_bytes + cell / 8] >> cell % 8 & 1)
             << bit;
  return value;
}

Depths block_depths(const SavedBlock *block, gsize cell) {
  Depths depths = NO_DEPTHS;
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    if (!block_has(block, PLANE_WON + goal, cell)) continue;
    depths.of[goal] = read_number(block, plies_number(goal), cell);
    depths.cost[goal] = read_number(block, plies_number(goal) + 1, cell);
  }
  return depths;
}

/* Points at a value's numbers, in the order in which they are saved. */
#define ODDS_OF(value)                                                                             \
  {                                                                                                \
    &(value).chance, &(value).expected, &(value).guarantee[0][0], &(value).guarantee[0][1],        \
        &(value).guarantee[1][0], &(value).guarantee[1][1], &(value).cost_bound[0],                \
        &(value).cost_bound[1]                                                                     \
  }

static void copy_little_endian(gpointer to, gconstpointer from) {
  guint64 bits;
  memcpy(&bits, from, sizeof bits);
  bits = GUINT64_TO_LE(bits);
  memcpy(to, &bits, sizeof bits);
}

Value block_odds(const SavedBlock *block, gsize cell) {
  Value value = {.winner = PURSUIT_DRAW, .plies = NEVER};
  for (guint player = 0; player < 2; player++)
    if (block_has(block, PLANE_WON + player, cell)) value.winner = player;
  double *numbers[ODDS_NUMBERS] = ODDS_OF(value);
  for (guint i = 0; i < ODDS_NUMBERS; i++)
    copy_little_endian(numbers[i], block->odds + cell * ODDS_BYTES + i * sizeof(double));
  return value;
}

void odds_put(guint8 bytes[ODDS_BYTES], Value value) {
  double *numbers[ODDS_NUMBERS] = ODDS_OF(value);
  for (guint i = 0; i < ODDS_NUMBERS; i++)
    copy_little_endian(bytes + i * sizeof(double), numbers[i]);
}

guint64 planes_keep_greatest(guint8 *cells, gsize bytes, const guint8 *planes, guint bits,
                             gsize gap) {
  guint64 greatest = 0;
  for (guint bit = bits; bit-- > 0;) {
    const guint8 *plane = planes + bit * gap;
    guint8 any = 0;
    for (gsize i = 0; i < bytes; i++) any |= cells[i] & plane[i];
    for (gsize i = 0; any && i < bytes; i++) cells[i] &= plane[i];
    greatest = 2 * greatest + (any != 0);
  }
  return greatest;
}
