#include "page/dictionary.h"

#include <string.h>

typedef struct {
  const guint8 *bytes; /* right after the entry, except in one made for a search */
  guint32 length, number;
} DictionaryEntry;

struct Dictionary {
  GPtrArray *entries;
  GHashTable *set;
  gsize bytes;
};

static guint hash_entry(gconstpointer key) {
  const DictionaryEntry *entry = key;
  guint64 hash = entry->length;
  guint32 done = 0;
  for (guint32 word; done + sizeof word <= entry->length; done += sizeof word) {
    memcpy(&word, entry->bytes + done, sizeof word);
    hash = (hash + word) * 0x9e3779b97f4a7c15u;
  }
  for (; done < entry->length; done++) hash = (hash + entry->bytes[done]) * 0x9e3779b97f4a7c15u;
  return hash >> 32;
}

static gboolean entries_equal(gconstpointer left, gconstpointer right) {
  const DictionaryEntry *a = left, *b = right;
  return a->length == b->length && (!a->length || memcmp(a->bytes, b->bytes, a->length) == 0);
}

Dictionary *dictionary_new(void) {
  Dictionary *dictionary = g_new0(Dictionary, 1);
  dictionary->entries = g_ptr_array_new_with_free_func(g_free);
  dictionary->set = g_hash_table_new(hash_entry, entries_equal);
  return dictionary;
}

void dictionary_free(Dictionary *dictionary) {
  g_hash_table_unref(dictionary->set);
  g_ptr_array_unref(dictionary->entries);
  g_free(dictionary);
}

guint32 dictionary_size(const Dictionary *dictionary) {
  return dictionary->entries->len;
}

gsize dictionary_bytes(const Dictionary *dictionary) {
  return dictionary->bytes;
}

guint32 dictionary_add(Dictionary *dictionary, const void *bytes, gsize length) {
  DictionaryEntry *entry =
      g_hash_table_lookup(dictionary->set, &(DictionaryEntry){bytes, length, 0});
  if (entry) return entry->number;
  entry = g_malloc(sizeof *entry + length);
  if (length) memcpy(entry + 1, bytes, length);
  *entry = (DictionaryEntry){(const guint8 *)(entry + 1), length, dictionary->entries->len};
  g_ptr_array_add(dictionary->entries, entry);
  g_hash_table_add(dictionary->set, entry);
  dictionary->bytes += length;
  return entry->number;
}

const void *dictionary_get(const Dictionary *dictionary, guint32 number, gsize *length) {
  const DictionaryEntry *entry = dictionary->entries->pdata[number];
  if (length) *length = entry->length;
  return entry->bytes;
}
