#include "batch/print/formats.h"
#include "console.h"
#include "view/escape.h"

void print_csv_header(GString *out, const Request *request, const View *view) {
  g_string_append(out, "index,graph,vertices,edges");
  for (guint i = 0; i < request->each_count; i++) csv_next_text(out, request->each[i].param->name);
  if (request->least.param) csv_next_text(out, "least");
  g_string_append(out, ",winner,plies,rounds");
  if (request->columns->cost) csv_next_text(out, "cost");
  if (request->columns->chance) g_string_append(out, ",chance,expected");
  g_string_append(out, ",code,placement,solver,solver_reason");
  for (guint winner = 0; request->options->stats && winner <= PURSUIT_DRAW; winner++) {
    g_autofree char *column = g_strconcat("positions_", counted_name(view, winner), NULL);
    csv_next_text(out, column);
  }
  g_string_append(out, request->options->line ? ",line\n" : "\n");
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
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  g_autofree char *name = record_graph_name(record);
  append_integer(out, (gint64)record->index);
  csv_next_text(out, name);
  csv_next_count(out, pursuit_graph_vertex_count(graph));
  csv_next_count(out, (gint64)pursuit_graph_edge_count(graph));
  for (guint i = 0; i < record->request->each_count; i++) csv_next_text(out, record->each[i]);
  if (record->request->least.param) {
    g_string_append_c(out, ',');
    if (record->least != NO_LEAST) append_integer(out, record->least);
  }
  csv_next_text(out, winner_name(view, record->value));
  csv_next_count(out, record->value.plies);
  csv_next_count(out, record->value.rounds);
  if (columns->cost) csv_next_count(out, record->value.cost);
  if (columns->chance) {
    csv_next_odds_number(out, record->value.chance);
    csv_next_odds_number(out, record->value.expected);
  }
  g_string_append_c(out, ',');
  if (!is_uncertain(record->value))
    append_integer(out, pursuit_ruleset_winner_code(view->ruleset, record->value.winner));
  g_autoptr(GString) placement = g_string_new(NULL);
  if (details->placement) describe_fields(placement, view, details->placement);
  csv_next_text(out, placement->str);
  const char *reason;
  csv_next_text(out, record_solver(record, &reason));
  csv_next_text(out, reason);
  for (guint winner = 0; record->request->options->stats && winner <= PURSUIT_DRAW; winner++)
    csv_next_count(out, (gint64)details->counts[winner]);
  if (details->line) line_cell(out, view, details->line);
  g_string_append_c(out, '\n');
  return TRUE;
}
