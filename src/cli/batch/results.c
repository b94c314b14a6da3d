#include "batch/results.h"

#include "batch/print/print.h"
#include "view/escape.h"

/* The tally is a short list of these, by ascending key. */
typedef struct {
  gint64 key; /* a least value, or a winner; NO_LEAST if there is none */
  guint64 count;
} TallyEntry;

void results_init(Results *results, ResultsWriter write) {
  *results = (Results){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(TallyEntry)), write};
}

void results_clear(Results *results) {
  g_string_free(results->text, TRUE);
  g_array_unref(results->tally);
}

static void tally_add(GArray *tally, TallyEntry count) {
  guint i = 0;
  while (i < tally->len && g_array_index(tally, TallyEntry, i).key < count.key) i++;
  if (i < tally->len && g_array_index(tally, TallyEntry, i).key == count.key)
    g_array_index(tally, TallyEntry, i).count += count.count;
  else
    g_array_insert_val(tally, i, count);
}

void results_emit(Results *results) {
  if (results->write) results->write(results->text);
}

gboolean results_add(Results *results, const Record *record, GError **error) {
  if (record->request->options->summary) {
    RecordKey key = record->request->least.param ? KEY_LEAST : KEY_WINNER;
    tally_add(results->tally, (TallyEntry){record_cell(record, key).number, 1});
    return TRUE;
  }
  if (!print_record(results->text, record, error)) return FALSE;
  results_emit(results);
  return TRUE;
}

void results_merge(Results *whole, Results *part) {
  whole->write(part->text);
  for (guint i = 0; i < part->tally->len; i++)
    tally_add(whole->tally, g_array_index(part->tally, TallyEntry, i));
}

static char *key_text(gint64 key, const Request *request, const PursuitRuleset *ruleset) {
  if (key == NO_LEAST) return g_strdup("null");
  return request->least.param ? g_strdup_printf("%" G_GINT64_FORMAT, key)
                              : g_strdup(pursuit_ruleset_winner_name(ruleset, key));
}

void results_print_tally(Results *results, const Request *request, const PursuitRuleset *ruleset) {
  GString *out = results->text;
  OutputFormat format = request->options->format;
  const PursuitParam *least = request->least.param;
  if (format == FORMAT_JSON) g_string_append(out, "{\"tally\": {");
  if (format == FORMAT_CSV) g_string_append(out, least ? "least,count\n" : "winner,count\n");
  guint64 total = 0;
  for (guint i = 0; i < results->tally->len; i++) {
    TallyEntry count = g_array_index(results->tally, TallyEntry, i);
    g_autofree char *key = key_text(count.key, request, ruleset);
    if (format == FORMAT_JSON) {
      json_key(out, key);
    } else if (format == FORMAT_CSV) {
      csv_text(out, key);
      g_string_append_c(out, ',');
    } else {
      if (least) g_string_append_printf(out, "least %s=", least->name);
      g_string_append_printf(out, "%s: ", count.key == NO_LEAST ? "none" : key);
    }
    append_integer(out, (gint64)count.count);
    if (format != FORMAT_JSON) g_string_append_c(out, '\n');
    total += count.count;
  }
  if (format == FORMAT_JSON) g_string_append(out, "}}\n");
  if (format == FORMAT_TEXT) g_string_append_printf(out, "total: %" G_GUINT64_FORMAT "\n", total);
  results_emit(results);
}
