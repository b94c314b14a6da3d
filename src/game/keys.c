#include "game/keys.h"

#include "game/state.h"

static guint bits_for_range(guint64 range) {
  return range <= 1 ? 0 : g_bit_storage(range - 1);
}

static guint slot_bits(const PursuitGame *game, const Field *field, guint slot) {
  switch (field->about.kind) {
  case PURSUIT_FIELD_VARIABLE:
    return bits_for_range(field->size);
  case PURSUIT_FIELD_FLAGS:
    return MIN(FLAGS_PER_SLOT, field->size - slot * FLAGS_PER_SLOT);
  default:
    return bits_for_range(game->graph->n + 2);
  }
}

static guint32 low_bits(guint count) {
  return (guint32)((G_GUINT64_CONSTANT(1) << count) - 1);
}

void packing_init(Packing *packing, const PursuitGame *game, FieldSet fields, guint32 turn_range) {
  guint used = bits_for_range(turn_range);
  *packing = (Packing){.words = 1, .bits = used, .turn_mask = low_bits(used)};
  for (guint f = 0; f < game->rules->field_count; f++) {
    const Field *field = &game->rules->fields[f];
    for (guint i = 0; has_field(fields, f) && i < field->width; i++) {
      guint bits = slot_bits(game, field, i);
      if (used + bits > 64) packing->words++, used = 0;
      packing->parts[packing->count].slot = field->slot + i;
      packing->parts[packing->count].word = packing->words - 1;
      packing->parts[packing->count].shift = used % 64;
      packing->parts[packing->count].bias = f < game->rules->piece_count ? 2 : 0;
      packing->parts[packing->count++].mask = low_bits(bits);
      packing->bits += bits;
      used += bits;
    }
  }
}

void packing_pack(const Packing *packing, const State *state, guint64 *key) {
  key[0] = state->turn & packing->turn_mask;
  for (guint w = 1; w < packing->words; w++) key[w] = 0;
  for (guint i = 0; i < packing->count; i++)
    key[packing->parts[i].word] |=
        (guint64)(guint32)(state->slots[packing->parts[i].slot] + packing->parts[i].bias)
        << packing->parts[i].shift;
}

void packing_unpack(const Packing *packing, const guint64 *key, State *state) {
  state->turn = key[0] & packing->turn_mask;
  for (guint i = 0; i < packing->count; i++)
    state->slots[packing->parts[i].slot] =
        (key[packing->parts[i].word] >> packing->parts[i].shift & packing->parts[i].mask) -
        packing->parts[i].bias;
}

static guint64 mix(guint64 word) {
  word = (word ^ word >> 32) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  return word ^ word >> 29;
}

/* GLib's own hashes keep only the low 32 bits. */
static guint hash_fingerprint(gconstpointer fingerprint) {
  return mix(GPOINTER_TO_SIZE(fingerprint)) >> 24;
}

void key_table_init(KeyTable *table, guint words) {
  table->words = words;
  table->keys = g_array_new(FALSE, FALSE, words * sizeof(guint64));
  table->index = g_hash_table_new(hash_fingerprint, NULL);
}

void key_table_clear(KeyTable *table) {
  g_clear_pointer(&table->keys, g_array_unref);
  g_clear_pointer(&table->index, g_hash_table_unref);
}

/* A key that fits a pointer is its own fingerprint. A longer one is hashed, and takes the next free
 * fingerprint on a collision; that one is left in `fingerprint` when the key is absent. */
static guint32 locate(const KeyTable *table, const guint64 *key, gsize *fingerprint) {
  gsize size = table->words * sizeof(guint64);
  guint64 digest = key[0];
  for (guint w = 1; w < table->words; w++) digest = mix(digest) + key[w];
  for (*fingerprint = digest;; ++*fingerprint) {
    gpointer found = g_hash_table_lookup(table->index, GSIZE_TO_POINTER(*fingerprint));
    guint32 number = GPOINTER_TO_UINT(found) - 1;
    if (!found || size <= sizeof(gpointer) || !memcmp(key_table_key(table, number), key, size))
      return number;
  }
}

guint32 key_table_find(const KeyTable *table, const guint64 *key) {
  gsize fingerprint;
  return locate(table, key, &fingerprint);
}

guint32 key_table_add(KeyTable *table, const guint64 *key) {
  gsize fingerprint;
  guint32 number = locate(table, key, &fingerprint);
  if (number != NO_KEY) return number;
  g_array_append_vals(table->keys, key, 1);
  g_hash_table_insert(table->index, GSIZE_TO_POINTER(fingerprint),
                      GUINT_TO_POINTER(table->keys->len));
  return table->keys->len - 1;
}

double next_power_of_two(double value) {
  double power = 1;
  while (power < value) power *= 2;
  return power;
}

/* A GHashTable doubles when 15/16 full. A slot holds a hash, a fingerprint and a number. */
static double index_bytes(guint64 count) {
  return next_power_of_two(count * 17.0 / 16) * (4 + sizeof(gpointer) + 4);
}

double key_table_bytes(const KeyTable *table, guint64 count) {
  return index_bytes(count) + 8.0 * table->words * count;
}

double key_table_mapped_bytes(const KeyTable *table, guint64 count) {
  return index_bytes(count) + next_power_of_two(8.0 * table->words * count);
}
