#include "rules/labels.h"

#define MOST_LISTED 5

static guint32 count_labels(const PursuitGraph *graph) {
  const guint32 *first = graph->edge_labels.first;
  return first ? first[graph->out.first[graph->n]] : 0;
}

static gboolean holds(const char *const *labels, gsize count, const char *label) {
  for (gsize i = 0; i < count; i++)
    if (g_str_equal(labels[i], label)) return TRUE;
  return FALSE;
}

const char *labels_find_missing(const Rules *rules, const PursuitGraph *graph,
                                const Field **piece) {
  for (*piece = rules->fields; *piece < rules->fields + rules->piece_count; ++*piece)
    for (guint i = 0; i < (*piece)->label_count; i++)
      if (!holds(graph->edge_labels.text, count_labels(graph), (*piece)->labels[i]))
        return (*piece)->labels[i];
  return NULL;
}

static gboolean is_named(const Rules *rules, const char *label) {
  for (const Field *piece = rules->fields; piece < rules->fields + rules->piece_count; piece++)
    if (holds(piece->labels, piece->label_count, label)) return TRUE;
  return FALSE;
}

char *labels_list_unused(const Rules *rules, const PursuitGraph *graph) {
  const char *unused[MOST_LISTED];
  guint count = 0;
  for (guint32 i = 0; i < count_labels(graph) && count < MOST_LISTED; i++) {
    const char *label = graph->edge_labels.text[i];
    if (!is_named(rules, label) && !holds(unused, count, label)) unused[count++] = label;
  }
  if (count == 0) return NULL;
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(list, "%s'%s'", i == 0 ? "" : i + 1 < count ? ", " : " or ", unused[i]);
  return g_string_free(list, FALSE);
}
