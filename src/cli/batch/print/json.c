#include "view/json.h"
#include "batch/print/formats.h"
#include "view/estimate.h"

static void json_param(GString *out, const PursuitParam *param, const char *value) {
  json_key(out, param->name);
  if (param->kind == PURSUIT_PARAM_BOOLEAN)
    g_string_append(out, value);
  else
    json_label(out, value);
}

static void json_sweeps(GString *out, const Record *record) {
  if (record->request->each_count) {
    g_string_append(out, ", \"params\": {");
    for (guint i = 0; i < record->request->each_count; i++)
      json_param(out, record->request->each[i].param, record->each[i]);
    g_string_append_c(out, '}');
  }
  if (record->request->least.range.param) json_cell(out, record_cell(record, KEY_LEAST));
}

static void json_parameters(GString *out, const View *view) {
  g_string_append(out, ", \"parameters\": {");
  const PursuitParam *param;
  for (guint i = 0; (param = pursuit_ruleset_param(view->ruleset, i)); i++)
    json_param(out, param, pursuit_game_param(view->game, i));
  g_string_append_c(out, '}');
}

/* With the graph, these are all that it takes to ask the same question again. */
static void json_provenance(GString *out, const Record *record) {
  const CommandLine *options = record->request->options;
  json_text_member(out, "ruleset", options->ruleset ? options->ruleset : DEFAULT_RULESET);
  if (record->view.game) json_parameters(out, &record->view);
  if (options->reachable) g_string_append(out, ", \"reachable\": true");
  if (options->input.directed) g_string_append(out, ", \"directed\": true");
}

static void open_record(GString *out, const Record *record) {
  g_autofree char *name = record_graph_name(record);
  g_string_append_c(out, '{');
  json_cell(out, record_cell(record, KEY_INDEX));
  json_text_member(out, "graph", name);
  json_cell(out, record_cell(record, KEY_VERTICES));
  json_cell(out, record_cell(record, KEY_EDGES));
  json_sweeps(out, record);
}

void print_json_estimate(GString *out, const Record *record) {
  open_record(out, record);
  json_estimate_member(out, &record->estimate);
  if (record->request->options->peers)
    json_count_member(out, "ranks", record->ranks ? (gint64)record->ranks : -1);
  json_provenance(out, record);
  g_string_append(out, "}\n");
}

void print_json_unknown(GString *out, const Record *record) {
  static const RecordKey keys[] = {KEY_WINNER, KEY_PLIES, KEY_ROUNDS, KEY_CODE, KEY_SOLVER};
  open_record(out, record);
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++) json_cell(out, record_cell(record, keys[i]));
  json_text_member(out, "solver_reason", record_reason(record));
  json_provenance(out, record);
  g_string_append(out, ", \"verified\": false}\n");
}

gboolean print_json(GString *out, const Record *record, const RecordDetails *details,
                    GError **error) {
  const View *view = &record->view;
  open_record(out, record);
  json_value_members(out, view, record->value);
  json_cell(out, record_cell(record, KEY_CODE));
  if (details->placement) {
    g_string_append(out, ", \"placement\": {");
    json_field_members(out, view, details->placement);
    g_string_append_c(out, '}');
  }
  json_cell(out, record_cell(record, KEY_SOLVER));
  json_text_member(out, "solver_reason", record_reason(record));
  if (record->request->options->stats) json_counts_member(out, view, details->counts);
  if (details->line && !json_line_members(out, view, details->line, error)) return FALSE;
  json_provenance(out, record);
  g_string_append(out, pursuit_solution_is_verified(record->solution) ? ", \"verified\": true"
                                                                      : ", \"verified\": false");
  g_string_append(out, "}\n");
  return TRUE;
}
