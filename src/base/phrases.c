#include "base/phrases.h"

#include <string.h>

#define ENTRY_BITS 15
#define TEXT_BYTES (1 << 20)
#define MEMORY_SHARE 8 /* they may take one part in so many, since other needs come first */

typedef struct {
  PhraseKey key;
  guint32 start, length; /* in `texts` */
} Entry;

struct Phrases {
  Entry entries[1 << ENTRY_BITS]; /* a key has one place, from which it drives out any other */
  gsize used;
  char texts[TEXT_BYTES];
};

Phrases *phrases_new(Region *memory) {
  gboolean has_room =
      pursuit_context_memory_left(memory->context) / MEMORY_SHARE >= sizeof(Phrases);
  return has_room ? region_new(memory, Phrases, 1, NULL) : NULL;
}

static gsize place_of(const PhraseKey *key) {
  guint64 hash = key->kind * 0xbf58476d1ce4e5b9 + key->first * 0x9e3779b97f4a7c15 +
                 key->second * 0xd6e8feb86659fd93;
  return hash >> (64 - ENTRY_BITS);
}

gboolean phrases_recall(const Phrases *phrases, const PhraseKey *key, GString *out) {
  if (!phrases) return FALSE;
  const Entry *entry = &phrases->entries[place_of(key)];
  if (entry->key.kind != key->kind || entry->key.first != key->first ||
      entry->key.second != key->second)
    return FALSE;
  g_string_append_len(out, phrases->texts + entry->start, entry->length);
  return TRUE;
}

void phrases_keep(Phrases *phrases, const PhraseKey *key, const GString *out, gsize start) {
  gsize length = out->len - start;
  if (!phrases || length > TEXT_BYTES) return;
  if (phrases->used + length > TEXT_BYTES) {
    memset(phrases->entries, 0, sizeof phrases->entries);
    phrases->used = 0;
  }
  phrases->entries[place_of(key)] = (Entry){*key, phrases->used, length};
  memcpy(phrases->texts + phrases->used, out->str + start, length);
  phrases->used += length;
}
