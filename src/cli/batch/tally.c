#include "batch/tally.h"

#include "console.h"
#include "view/escape.h"
#include "view/odds.h"
#include "view/printable.h"

/* Odds are estimates, so equal ones may differ in their last digits. */
#define ODDS_STEPS 1e6

typedef struct {
  Cell value; /* first, so that a cell can look an entry up */
  guint64 count;
  char text[]; /* the value's own copy */
} TallyEntry;

static int compare_values(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED) {
  return cell_order(a, b);
}

void tally_init(Tally *tally) {
  *tally = (Tally){g_tree_new_full(compare_values, NULL, NULL, g_free), 0};
}

void tally_clear(Tally *tally) {
  g_tree_unref(tally->counts);
}

static void count_value(Tally *tally, const Cell *value, guint64 count) {
  TallyEntry *entry = g_tree_lookup(tally->counts, value);
  if (!entry) {
    gsize size = value->text ? strlen(value->text) + 1 : 0;
    entry = g_malloc0(sizeof *entry + size);
    entry->value = *value;
    if (size) entry->value.text = memcpy(entry->text, value->text, size);
    g_tree_insert(tally->counts, &entry->value, entry);
  }
  entry->count += count;
}

gboolean tally_add(Tally *tally, const Record *record, GError **error) {
  if (record->unknown) {
    tally->unknown++;
    return TRUE;
  }
  const Request *request = record->request;
  Cell value = record_chosen_cell(record, &request->tally_key);
  if (request->options->timeout_each > 0 && !g_strcmp0(value.text, UNKNOWN_NAME))
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "--by: %s=" UNKNOWN_NAME " could not be told from the records of --timeout-each",
                  request->tally_key.name);
  cell_round_odds(&value, ODDS_STEPS);
  count_value(tally, &value, 1);
  return TRUE;
}

void tally_merge(Tally *whole, const Tally *part) {
  for (GTreeNode *node = g_tree_node_first(part->counts); node; node = g_tree_node_next(node)) {
    const TallyEntry *entry = g_tree_node_value(node);
    count_value(whole, &entry->value, entry->count);
  }
  whole->unknown += part->unknown;
}

/* "cops", "least cops=2" or "rounds=3" in text, and the bare value otherwise. */
static char *describe_row(const Cell *value, const Request *request) {
  gboolean is_text = request->options->format == FORMAT_TEXT;
  GString *row = g_string_new(NULL);
  if (is_text && value->key == KEY_LEAST)
    g_string_printf(row, "least %s=", request->least.range.param->name);
  else if (is_text && value->key != KEY_WINNER)
    g_string_printf(row, "%s=", request->tally_key.name);
  if (value->is_null)
    g_string_append(row, is_text ? "none" : "null");
  else if (value->text)
    g_string_append(row, value->text);
  else if (key_is_fraction(value->key))
    append_odds_number(row, value->fraction);
  else
    append_integer(row, value->number);
  return g_string_free(row, FALSE);
}

static void print_row(GString *out, OutputFormat format, const char *row, guint64 count) {
  if (format == FORMAT_JSON) {
    json_key(out, row);
  } else if (format == FORMAT_CSV) {
    csv_text(out, row);
    g_string_append_c(out, ',');
  } else {
    g_autofree char *name = printable_name(row);
    g_string_append_printf(out, "%s: ", name);
  }
  append_integer(out, (gint64)count);
  if (format != FORMAT_JSON) g_string_append_c(out, '\n');
}

void tally_print(GString *out, const Tally *tally, const Request *request) {
  OutputFormat format = request->options->format;
  if (format == FORMAT_JSON) g_string_append(out, "{\"tally\": {");
  if (format == FORMAT_CSV) {
    csv_text(out, request->tally_key.name);
    g_string_append(out, ",count\n");
  }
  guint64 total = tally->unknown;
  for (GTreeNode *node = g_tree_node_first(tally->counts); node; node = g_tree_node_next(node)) {
    const TallyEntry *entry = g_tree_node_value(node);
    g_autofree char *row = describe_row(&entry->value, request);
    print_row(out, format, row, entry->count);
    total += entry->count;
  }
  if (tally->unknown) print_row(out, format, UNKNOWN_NAME, tally->unknown);
  if (format == FORMAT_JSON) g_string_append(out, "}}\n");
  if (format == FORMAT_TEXT) print_row(out, format, "total", total);
}
