#include "graph/formats/roster.h"

typedef struct {
  guint64 line;
  char name[];
} FirstUse;

Roster *roster_new(Input *input, gboolean directed) {
  Roster roster = {input, input_builder(input, directed), g_hash_table_new(NULL, NULL),
                   g_hash_table_new_full(NULL, NULL, NULL, g_free)};
  return g_memdup2(&roster, sizeof roster);
}

void roster_free(Roster *roster) {
  graph_builder_free(roster->builder);
  g_hash_table_unref(roster->declared);
  g_hash_table_unref(roster->awaited);
  g_free(roster);
}

VertexKey roster_declare(Roster *roster, guint64 line, const char *name) {
  VertexKey key = input_vertex(roster->input, line, roster->builder, text_of(name));
  if (!g_hash_table_add(roster->declared, GUINT_TO_POINTER(key)))
    input_fail(roster->input, line, "node \"%.*s\" is declared twice", SHOWN(text_of(name)));
  g_hash_table_remove(roster->awaited, GUINT_TO_POINTER(key));
  return key;
}

VertexKey roster_use(Roster *roster, guint64 line, const char *name) {
  VertexKey key = input_vertex(roster->input, line, roster->builder, text_of(name));
  gpointer handle = GUINT_TO_POINTER(key);
  if (g_hash_table_contains(roster->declared, handle) ||
      g_hash_table_contains(roster->awaited, handle))
    return key;
  gsize length = text_shown_length(text_of(name));
  FirstUse *mention = g_malloc(sizeof *mention + length + 1);
  mention->line = line;
  g_strlcpy(mention->name, name, length + 1);
  g_hash_table_insert(roster->awaited, handle, mention);
  return key;
}

PursuitGraph *roster_build(Roster *roster, guint64 line) {
  const FirstUse *first = NULL;
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, roster->awaited);
  for (gpointer mention; g_hash_table_iter_next(&iterator, NULL, &mention);)
    if (!first || ((const FirstUse *)mention)->line < first->line) first = mention;
  if (first)
    input_fail(roster->input, first->line, "an edge names \"%s\", which is not among the nodes",
               first->name);
  return input_build(roster->input, line, roster->builder);
}
