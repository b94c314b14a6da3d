#include "batch/print/formats.h"
#include "view/board.h"

static void describe_least(GString *out, const Record *record) {
  const ParamSweep *least = &record->request->least;
  guint32 vertices = pursuit_graph_vertex_count(pursuit_game_graph(record->view.game));
  if (record->least != NO_LEAST)
    g_string_append_printf(out, "least %s=%" G_GINT64_FORMAT ": ", least->param->name,
                           record->least);
  else
    g_string_append_printf(out, "no win for %s up to %s=%" G_GINT64_FORMAT ": ",
                           view_winner(&record->view, record->request->player), least->param->name,
                           sweep_last(least, vertices));
}

static void print_sentence(GString *out, const Record *record, const RecordDetails *details) {
  const PursuitGraph *graph = pursuit_game_graph(record->view.game);
  if (record->each)
    g_string_append_printf(out, "%s=%s: ", record->request->each.param->name, record->each);
  if (record->request->least.param) describe_least(out, record);
  describe_value(out, &record->view, record->value);
  if (details->placement && record->value.rounds >= 0) {
    g_string_append(out, " (");
    append_quantity(out, record->value.rounds, "round)", "rounds)");
  }
  g_string_append(out, " on ");
  describe_size(out, graph);
  g_autofree char *name = record_graph_name(record);
  const char *reading = pursuit_graph_reading(graph);
  g_string_append_printf(out, " (%s%s%s)\n", name, reading ? ", read as " : "",
                         reading ? reading : "");
}

gboolean print_text(GString *out, const Record *record, const RecordDetails *details,
                    GError **error) {
  const Options *options = record->request->options;
  print_sentence(out, record, details);
  if (details->placement && !details->line) {
    g_string_append(out, "  best placement: ");
    describe_fields(out, &record->view, details->placement);
    g_string_append_c(out, '\n');
  }
  if (options->stats) {
    g_string_append(out, "  ");
    describe_counts(out, &record->view, details->counts);
    g_string_append_c(out, '\n');
  }
  if (options->verify) g_string_append(out, "  verified against the rules\n");
  return !details->line || describe_line(out, &record->view, details->line, "  ", error);
}

gboolean print_map(GString *out, const Record *record, const RecordDetails *details,
                   GError **error) {
  g_autoptr(PursuitPosition) start = pursuit_position_new(record->view.game);
  board_draw_position(out, &record->view, details->placement ? details->placement : start);
  return print_text(out, record, details, error);
}
