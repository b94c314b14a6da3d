#include "batch/print/formats.h"
#include "console.h"
#include "view/escape.h"
#include "view/estimate.h"

/* The columns between the parameters of --each and the placement. */
static const RecordKey result_keys[] = {KEY_LEAST, KEY_WINNER, KEY_PLIES,    KEY_ROUNDS,
                                        KEY_COST,  KEY_CHANCE, KEY_EXPECTED, KEY_CODE};

static gboolean has_column(const Request *request, RecordKey key) {
  return key == KEY_LEAST  ? request->least.range.param != NULL
         : key == KEY_COST ? request->columns->cost
                           : !key_is_fraction(key) || request->columns->chance;
}

void print_csv_header(GString *out, const Request *request, const View *view) {
  g_string_append(out, "index,graph,vertices,edges");
  for (guint i = 0; i < request->each_count; i++) csv_next_text(out, request->each[i].param->name);
  if (request->options->estimate) {
    g_string_append(out, "," ESTIMATE_COLUMNS);
    g_string_append(out, request->options->peers ? ",ranks\n" : "\n");
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS(result_keys); i++)
    if (has_column(request, result_keys[i])) csv_next_text(out, key_names[result_keys[i]]);
  g_string_append(out, ",placement,solver,solver_reason");
  for (guint winner = 0; request->options->stats && winner <= PURSUIT_DRAW; winner++) {
    g_autofree char *column = g_strconcat("positions_", counted_name(view, winner), NULL);
    csv_next_text(out, column);
  }
  g_string_append(out, request->options->line ? ",line\n" : "\n");
}

static void subject_cells(GString *out, const Record *record) {
  g_autofree char *name = record_graph_name(record);
  append_integer(out, (gint64)record->index);
  csv_next_text(out, name);
  csv_next_cell(out, record_cell(record, KEY_VERTICES));
  csv_next_cell(out, record_cell(record, KEY_EDGES));
  for (guint i = 0; i < record->request->each_count; i++) csv_next_text(out, record->each[i]);
}

void print_csv_estimate(GString *out, const Record *record) {
  subject_cells(out, record);
  csv_next_estimate(out, &record->estimate);
  if (record->request->options->peers) g_string_append_c(out, ',');
  if (record->ranks) append_integer(out, record->ranks);
  g_string_append_c(out, '\n');
}

/* All but the cells of --stats and --line. */
static void common_cells(GString *out, const Record *record, const char *placement) {
  subject_cells(out, record);
  for (guint i = 0; i < G_N_ELEMENTS(result_keys); i++)
    if (has_column(record->request, result_keys[i]))
      csv_next_cell(out, record_cell(record, result_keys[i]));
  csv_next_text(out, placement);
  csv_next_cell(out, record_cell(record, KEY_SOLVER));
  csv_next_text(out, record_reason(record));
}

void print_csv_unknown(GString *out, const Record *record) {
  const CommandLine *options = record->request->options;
  common_cells(out, record, NULL);
  g_string_append_printf(out, "%s%s\n", options->stats ? ",,," : "", options->line ? "," : "");
}

static void line_cell(GString *out, const View *view, GPtrArray *line) {
  g_autoptr(GString) moves = g_string_new(NULL);
  for (guint i = 1; i < line->len; i++) {
    if (i > 1) g_string_append(moves, "; ");
    describe_move(moves, view, line->pdata[i - 1], line->pdata[i]);
  }
  csv_next_text(out, moves->str);
}

gboolean print_csv(GString *out, const Record *record, const RecordDetails *details,
                   GError **error) {
  const View *view = &record->view;
  const CsvColumns *columns = record->request->columns;
  const char *missing = has_costs(view->game) && !columns->cost         ? "costs"
                        : record->value.chance >= 0 && !columns->chance ? "chances"
                                                                        : NULL;
  if (missing)
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "the first game had no %s, so the CSV has no column for them; use --format json",
                  missing);
  g_autoptr(GString) placement = g_string_new(NULL);
  if (details->placement) describe_fields(placement, view, details->placement);
  common_cells(out, record, placement->str);
  for (guint winner = 0; record->request->options->stats && winner <= PURSUIT_DRAW; winner++)
    g_string_append_printf(out, ",%" G_GUINT64_FORMAT, details->counts[winner]);
  if (details->line) line_cell(out, view, details->line);
  g_string_append_c(out, '\n');
  return TRUE;
}
