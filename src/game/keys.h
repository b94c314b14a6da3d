/* States packed into a few words, and a table that numbers them. */
#pragma once

#include "game/game.h"

#define MAX_KEY_WORDS (MAX_SLOTS / 2 + 1)

/* Each slot takes the bits that its range needs, and never straddles a word:
 *
 *   word 0   | ...unused | slot 2 | slot 1 | slot 0 | turn |
 *   word 1   | ...                 unused | slot 4 | slot 3 |     */
typedef struct {
  guint words, bits, count;
  guint32 turn_mask;
  struct {
    guint8 slot, word, shift, bias;
    guint32 mask;
  } parts[MAX_SLOTS];
} Packing;

/* Packs the slots of `fields`, and a State.turn below `turn_range`. */
void packing_init(Packing *packing, const PursuitGame *game, FieldSet fields, guint32 turn_range);
void packing_pack(const Packing *packing, const State *state, guint64 *key);
void packing_unpack(const Packing *packing, const guint64 *key, State *state);

typedef struct {
  guint words;
  GArray *keys;      /* in the order added; a key's place is its number */
  GHashTable *index; /* fingerprint -> number + 1 */
} KeyTable;

#define NO_KEY G_MAXUINT32
#define MAX_KEYS (1u << 30) /* GHashTable has at most 2^31 slots */

void key_table_init(KeyTable *table, guint words);
void key_table_clear(KeyTable *table);
guint32 key_table_find(const KeyTable *table, const guint64 *key);
/* The key's number, which is the next unused one if the key is new. */
guint32 key_table_add(KeyTable *table, const guint64 *key);

static inline const guint64 *key_table_key(const KeyTable *table, guint32 number) {
  return (const guint64 *)(void *)table->keys->data + (gsize)number * table->words;
}

/* What a table of `count` keys occupies, and what it maps, since a GArray grows by doubling. */
double key_table_bytes(const KeyTable *table, guint64 count);
double key_table_mapped_bytes(const KeyTable *table, guint64 count);
double next_power_of_two(double value);
