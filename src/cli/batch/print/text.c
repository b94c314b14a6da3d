#include "batch/print/formats.h"
#include "view/board.h"
#include "view/estimate.h"
#include "view/printable.h"

#define LONGEST_GRAPH6 40 /* characters, or 22 vertices; a longer name would swamp the sentence */

void print_each_values(GString *out, const Record *record, guint count) {
  for (guint i = 0; i < count; i++) {
    g_autofree char *value = printable_name(record->each[i]);
    g_string_append_printf(out, "%s%s=%s", i ? " " : "", record->request->each[i].param->name,
                           value);
  }
}

static char *short_graph_name(const Record *record) {
  g_autofree char *name = record_graph_name(record);
  if (strlen(name) <= LONGEST_GRAPH6) return printable_name(name);
  g_autofree char *source = pursuit_graph_source(record_graph(record));
  return printable_name(source);
}

static gint64 last_tried(const Record *record) {
  guint32 vertices = pursuit_graph_vertex_count(pursuit_game_graph(record->view.game));
  return sweep_last(&record->request->least.range, vertices);
}

/* Suggests twice the range, within the parameter's own maximum. */
static void suggest_wider_range(GString *out, const Record *record) {
  const ParamSweep *least = &record->request->least.range;
  gint64 last = last_tried(record), max = MIN(least->param->max, G_MAXINT64 - 1);
  if (last >= max) {
    g_string_append_printf(out, "  the ruleset allows %s no higher\n", least->param->name);
    return;
  }
  guint64 more = MIN((guint64)last - (guint64)least->first + 1, (guint64)max - (guint64)last);
  g_string_append_printf(
      out, "  to search further: --least %s=%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT "\n",
      least->param->name, last + 1, (gint64)((guint64)last + more));
}

/* No placement is shown as best if the player loses from everywhere, or if it is a hidden piece's,
 * which the seeker must take to be anywhere. */
static const PursuitPosition *useful_placement(const Record *record, const RecordDetails *details) {
  if (!details->placement) return NULL;
  g_autoptr(PursuitPosition) start = pursuit_position_new(record->view.game);
  if (pursuit_game_field(record->view.game, pursuit_position_placing(start))->hidden) return NULL;
  return record->value.winner == 1 - pursuit_position_player(start) ? NULL : details->placement;
}

static void describe_least(GString *out, const Record *record) {
  const ParamSweep *least = &record->request->least.range;
  g_autofree char *sought =
      record->least == PURSUIT_NO_LEAST
          ? least_goal_describe(&record->request->least, record->value.chance >= 0)
          : NULL;
  if (!sought)
    g_string_append_printf(out, "least %s=%" G_GINT64_FORMAT ": ", least->param->name,
                           record->least);
  else
    g_string_append_printf(out, "no %s for %s up to %s=%" G_GINT64_FORMAT ": ", sought,
                           view_winner(&record->view, record->request->least.player),
                           least->param->name, last_tried(record));
}

static void append_graph(GString *out, const Record *record) {
  const PursuitGraph *graph = record_graph(record);
  g_string_append(out, " on ");
  describe_size(out, graph);
  g_autofree char *name = short_graph_name(record);
  const char *reading = pursuit_graph_reading(graph);
  g_string_append_printf(out, " (%s%s%s)", name, reading ? ", read as " : "",
                         reading ? reading : "");
}

static void begin_with_each(GString *out, const Record *record) {
  print_each_values(out, record, record->request->each_count);
  if (record->request->each_count) g_string_append(out, ": ");
}

void print_text_unknown(GString *out, const Record *record) {
  begin_with_each(out, record);
  g_string_append(out, UNKNOWN_NAME);
  if (record_graph(record)) append_graph(out, record);
  g_string_append_printf(out, ": %s\n", record->unknown);
}

void print_text_estimate(GString *out, const Record *record) {
  const CommandLine *options = record->request->options;
  begin_with_each(out, record);
  describe_estimated_positions(out, &record->estimate);
  append_graph(out, record);
  g_string_append(out, "\n  ");
  describe_estimated_need(out, &record->estimate, record->request->context,
                          (options->stats ? PURSUIT_SOLVE_COUNTS : 0) | options_scope(options));
  g_string_append_c(out, '\n');
  if (!options->peers) return;
  g_string_append(out, "  that is for each rank; ");
  if (record->ranks)
    append_quantity(g_string_append(out, "the game needs at least "), record->ranks, "rank\n",
                    "ranks\n");
  else
    g_string_append(out, "no number of ranks is enough without more --memory\n");
}

static void print_sentence(GString *out, const Record *record, const RecordDetails *details) {
  begin_with_each(out, record);
  if (record->request->least.range.param) describe_least(out, record);
  describe_value(out, &record->view, record->value);
  if (details->placement && pursuit_game_score(record->view.game) != PURSUIT_SCORE_ROUNDS)
    describe_rounds(out, record->value);
  append_graph(out, record);
  g_string_append_c(out, '\n');
}

gboolean print_text(GString *out, const Record *record, const RecordDetails *details,
                    GError **error) {
  const CommandLine *options = record->request->options;
  print_sentence(out, record, details);
  if (record->request->least.range.param && record->least == PURSUIT_NO_LEAST)
    suggest_wider_range(out, record);
  if (useful_placement(record, details) && !details->line) {
    g_autoptr(PursuitPosition) start = pursuit_position_new(record->view.game);
    guint piece = pursuit_position_placing(start);
    g_autofree char *vertices = field_text(details->placement, piece);
    g_string_append_printf(out, "  best placement: %s=%s\n",
                           pursuit_game_field(record->view.game, piece)->name, vertices);
  }
  if (options->stats) {
    g_string_append(out, options->reachable ? "  reachable " : "  ");
    describe_counts(out, &record->view, details->counts);
    g_string_append_c(out, '\n');
  }
  if (pursuit_solution_is_verified(record->solution))
    g_string_append(out, "  verified against the rules\n");
  return !details->line || describe_line(out, &record->view, details->line, "  ", error);
}

gboolean print_map(GString *out, const Record *record, const RecordDetails *details,
                   GError **error) {
  g_autoptr(PursuitPosition) start = pursuit_position_new(record->view.game);
  const PursuitPosition *placement = useful_placement(record, details);
  return board_draw_position(out, &record->view, placement ? placement : start, error) &&
         print_text(out, record, details, error);
}
