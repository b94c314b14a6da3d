#include "rules/sources.h"

#include <pthread.h>

#include "base/error.h"

struct Sources {
  pthread_mutex_t lock;
  GHashTable *read;         /* by path: a GBytes, or NULL if there was no such file */
  GPtrArray *names, *texts; /* of those that were run, in order */
  gboolean are_sealed;
};

Sources *sources_new(void) {
  Sources *sources = g_new(Sources, 1);
  *sources = (Sources){
      .lock = PTHREAD_MUTEX_INITIALIZER,
      .read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
      .names = g_ptr_array_new_with_free_func(g_free),
      .texts = g_ptr_array_new_with_free_func(g_free)};
  return sources;
}

void sources_free(Sources *sources) {
  pthread_mutex_destroy(&sources->lock);
  g_hash_table_unref(sources->read);
  g_ptr_array_unref(sources->names);
  g_ptr_array_unref(sources->texts);
  g_free(sources);
}

static GBytes *read_from_disk(Sources *sources, const char *path, GError **error) {
  g_autoptr(GError) failure = NULL;
  char *text = NULL;
  gsize size = 0;
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
      !g_file_get_contents(path, &text, &size, &failure)) {
    fail_with(error, PURSUIT_ERROR_INPUT, "%s", failure->message);
    return NULL;
  }
  GBytes *bytes = text ? g_bytes_new_take(text, size) : NULL;
  g_hash_table_insert(sources->read, g_strdup(path), bytes);
  return bytes;
}

GBytes *sources_read(Sources *sources, const char *path, GError **error) {
  gpointer bytes = NULL;
  pthread_mutex_lock(&sources->lock);
  if (!g_hash_table_lookup_extended(sources->read, path, NULL, &bytes) && !sources->are_sealed)
    bytes = read_from_disk(sources, path, error);
  pthread_mutex_unlock(&sources->lock);
  return bytes;
}

void sources_seal(Sources *sources, const char *name, const char *text) {
  sources->are_sealed = TRUE;
  sources_give(sources, name, text);
}

void sources_give(Sources *sources, const char *name, const char *text) {
  g_hash_table_insert(sources->read, g_strdup(name), g_bytes_new(text, strlen(text)));
}

gboolean sources_are_sealed(const Sources *sources) {
  return sources->are_sealed;
}

void sources_note_run(Sources *sources, const char *name, const char *text) {
  pthread_mutex_lock(&sources->lock);
  if (!g_ptr_array_find_with_equal_func(sources->names, name, g_str_equal, NULL)) {
    g_ptr_array_add(sources->names, g_strdup(name));
    g_ptr_array_add(sources->texts, g_strdup(text));
  }
  pthread_mutex_unlock(&sources->lock);
}

const char *sources_get_run(Sources *sources, guint index, const char **text) {
  pthread_mutex_lock(&sources->lock);
  const char *name = index < sources->names->len ? sources->names->pdata[index] : NULL;
  if (name && text) *text = sources->texts->pdata[index];
  pthread_mutex_unlock(&sources->lock);
  return name;
}
