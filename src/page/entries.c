#include "page/entries.h"

#include "view/escape.h"

/* As a string, since JavaScript's numbers have only 53 bits. */
static void append_cost(GString *json, gint64 cost) {
  json_key(json, "cost");
  g_string_append_c(json, '"');
  append_integer(json, cost);
  g_string_append_c(json, '"');
}

static void append_real(GString *json, const char *key, const char *format, double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  json_key(json, key);
  g_string_append(json, g_ascii_formatd(text, sizeof text, format, number));
}

/* Rounded, so that positions share entries; but never to a certainty. */
void entry_odds(GString *json, guint winner, PursuitOdds odds) {
  gboolean certain = odds.chance == 0 || odds.chance == 1;
  g_string_append_c(json, '{');
  append_real(json, "chance", "%.4f", certain ? odds.chance : CLAMP(odds.chance, 0.0001, 0.9999));
  if (odds.expected >= 0) append_real(json, "expected", "%.2f", odds.expected);
  if (winner != PURSUIT_DRAW) {
    json_key(json, "winner");
    append_integer(json, winner);
  }
  g_string_append_c(json, '}');
}

void entry_value(GString *json, Evaluation value) {
  g_string_append(json, "{\"winner\": ");
  append_integer(json, value.winner);
  if (value.plies >= 0) {
    json_key(json, "plies");
    append_integer(json, value.plies);
  }
  if (value.cost >= 0) append_cost(json, value.cost);
  g_string_append_c(json, '}');
}

void entry_weight(GString *json, const PursuitPosition *before, const PursuitPosition *after) {
  gint64 cost = move_cost(before, after);
  g_string_append_c(json, '{');
  if (cost) append_cost(json, cost);
  if (pursuit_position_is_random(before))
    append_real(json, "probability", "%.9g", pursuit_position_probability(after));
  g_string_append_c(json, '}');
}

static int compare_marked(gconstpointer left, gconstpointer right) {
  guint a = GPOINTER_TO_UINT(left), b = GPOINTER_TO_UINT(right);
  return (a > b) - (a < b);
}

gboolean entry_marks(GString *json, const PursuitPosition *position, GError **error) {
  g_autoptr(GHashTable) marks = pursuit_position_marks(position, error);
  if (!marks) return FALSE;
  g_autoptr(GList) vertices = g_list_sort(g_hash_table_get_keys(marks), compare_marked);
  g_string_append_c(json, '[');
  for (const GList *vertex = vertices; vertex; vertex = vertex->next) {
    json_next(json);
    g_string_append_printf(json, "[%u,", GPOINTER_TO_UINT(vertex->data));
    json_text(json, g_hash_table_lookup(marks, vertex->data));
    g_string_append_c(json, ']');
  }
  g_string_append_c(json, ']');
  return TRUE;
}
