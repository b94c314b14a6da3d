#include "batch/record.h"

#include "view/board.h"
#include "view/escape.h"

#define MAX_SPELT_OUT 100 /* vertices; a larger graph6 line is too long to serve as a name */

/* What only the detailed formats print. */
typedef struct {
  PursuitPosition *placement;
  guint64 counts[3];
  GPtrArray *line;
} Details;

static void details_clear(Details *details) {
  g_clear_pointer(&details->placement, pursuit_position_free);
  g_clear_pointer(&details->line, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Details, details_clear)

static gboolean find_placement(Details *details, const Record *record, const PursuitPosition *start,
                               GError **error) {
  int field = pursuit_position_placing(start);
  if (field < 0) return TRUE;
  if (!record->borrowed) {
    details->placement = pursuit_solution_placement(record->solution);
    return TRUE;
  }
  g_autoptr(GArray) moves = pursuit_solution_moves(record->solution, start, error);
  if (moves && moves->len)
    details->placement = pursuit_position_copy(g_array_index(moves, PursuitMove, 0).position);
  return moves != NULL;
}

static gboolean details_init(Details *details, const Record *record, GError **error) {
  const Options *options = record->request->options;
  g_autoptr(PursuitPosition) start = pursuit_position_new(record->view.game);
  if (!find_placement(details, record, start, error)) return FALSE;
  if (options->stats && !pursuit_solution_count(record->solution, details->counts, error))
    return FALSE;
  return !options->line || (details->line = pursuit_solution_line(record->solution, start, error));
}

const char *record_solver(const Record *record, const char **reason) {
  return pursuit_solution_solver(record->solution, reason) == PURSUIT_SOLVER_TILE ? "tile"
                                                                                  : "explicit";
}

/* A graph from a nauty stream is best known by its own line, since the stream is seldom kept. */
static char *graph_name(const PursuitGraph *graph) {
  const char *reading = pursuit_graph_reading(graph);
  gboolean from_nauty = reading && (strstr(reading, "graph6") || strstr(reading, "sparse6"));
  char *line = from_nauty && pursuit_graph_vertex_count(graph) <= MAX_SPELT_OUT
                   ? pursuit_graph_to_graph6(graph, NULL)
                   : NULL;
  return line ? line : pursuit_graph_source(graph);
}

static void describe_least(GString *out, const Record *record) {
  const Sweep *least = &record->request->least;
  guint32 vertices = pursuit_graph_vertex_count(pursuit_game_graph(record->view.game));
  if (record->least != NO_LEAST)
    g_string_append_printf(out, "least %s=%" G_GINT64_FORMAT ": ", least->param->name,
                           record->least);
  else
    g_string_append_printf(out, "no win for %s up to %s=%" G_GINT64_FORMAT ": ",
                           view_winner(&record->view, record->request->player), least->param->name,
                           sweep_last(least, vertices));
}

static void print_sentence(GString *out, const Record *record, const Details *details) {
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
  g_autofree char *name = graph_name(graph);
  const char *reading = pursuit_graph_reading(graph);
  g_string_append_printf(out, " (%s%s%s)\n", name, reading ? ", read as " : "",
                         reading ? reading : "");
}

static gboolean print_text(GString *out, const Record *record, const Details *details,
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

static gboolean print_map(GString *out, const Record *record, const Details *details,
                          GError **error) {
  g_autoptr(PursuitPosition) start = pursuit_position_new(record->view.game);
  board_draw_position(out, &record->view, details->placement ? details->placement : start);
  return print_text(out, record, details, error);
}

static void json_sweeps(GString *out, const Record *record) {
  if (record->each) {
    const PursuitParam *param = record->request->each.param;
    json_key(out, "params");
    g_string_append_c(out, '{');
    json_key(out, param->name);
    if (param->kind == PURSUIT_PARAM_BOOLEAN)
      g_string_append(out, record->each);
    else
      json_label(out, record->each);
    g_string_append_c(out, '}');
  }
  if (!record->request->least.param) return;
  json_key(out, "least");
  if (record->least == NO_LEAST)
    json_text(out, NULL);
  else
    append_integer(out, record->least);
}

static gboolean print_json(GString *out, const Record *record, const Details *details,
                           GError **error) {
  const View *view = &record->view;
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  g_autofree char *name = graph_name(graph);
  g_string_append(out, "{\"index\": ");
  append_integer(out, (gint64)record->index);
  json_key(out, "graph");
  json_text(out, name);
  json_key(out, "vertices");
  append_integer(out, pursuit_graph_vertex_count(graph));
  json_key(out, "edges");
  append_integer(out, (gint64)pursuit_graph_edge_count(graph));
  json_sweeps(out, record);
  json_value_members(out, view, record->value);
  json_key(out, "code");
  append_integer(out, pursuit_ruleset_winner_code(view->ruleset, record->value.winner));
  if (details->placement) {
    g_string_append(out, ", \"placement\": {");
    json_field_members(out, view, details->placement);
    g_string_append_c(out, '}');
  }
  const char *reason;
  json_key(out, "solver");
  json_text(out, record_solver(record, &reason));
  json_key(out, "solver_reason");
  json_text(out, reason);
  if (record->request->options->stats) json_counts_member(out, view, details->counts);
  if (details->line && !json_line_members(out, view, details->line, error)) return FALSE;
  g_string_append(out, "}\n");
  return TRUE;
}

void record_header(GString *out, const Request *request, const PursuitRuleset *ruleset) {
  if (request->options->format != FORMAT_CSV || request->options->summary) return;
  g_string_append(out, "index,graph,vertices,edges");
  if (request->each.param) csv_next_text(out, request->each.param->name);
  if (request->least.param) csv_next_text(out, "least");
  g_string_append(out, ",winner,plies,rounds,code,placement,solver,solver_reason");
  for (guint winner = 0; request->options->stats && winner <= PURSUIT_DRAW; winner++) {
    g_autofree char *column =
        g_strconcat("positions_", pursuit_ruleset_winner_name(ruleset, winner), NULL);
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

static void print_csv(GString *out, const Record *record, const Details *details) {
  const View *view = &record->view;
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  g_autofree char *name = graph_name(graph);
  append_integer(out, (gint64)record->index);
  csv_next_text(out, name);
  csv_next_count(out, pursuit_graph_vertex_count(graph));
  csv_next_count(out, (gint64)pursuit_graph_edge_count(graph));
  if (record->each) csv_next_text(out, record->each);
  if (record->request->least.param) {
    g_string_append_c(out, ',');
    if (record->least != NO_LEAST) append_integer(out, record->least);
  }
  csv_next_text(out, view_winner(view, record->value.winner));
  csv_next_count(out, record->value.plies);
  csv_next_count(out, record->value.rounds);
  g_string_append_c(out, ',');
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
}

static gboolean print_in_format(GString *out, const Record *record, GError **error) {
  Format format = record->request->options->format;
  if (format == FORMAT_CODE) {
    append_integer(out, pursuit_ruleset_winner_code(record->view.ruleset, record->value.winner));
    g_string_append_c(out, '\n');
    return TRUE;
  }
  if (format == FORMAT_GRAPH6) {
    g_autofree char *line = pursuit_graph_to_graph6(pursuit_game_graph(record->view.game), error);
    if (line) g_string_append_c(g_string_append(out, line), '\n');
    return line != NULL;
  }
  g_auto(Details) details = {0};
  if (!details_init(&details, record, error)) return FALSE;
  if (format == FORMAT_JSON) return print_json(out, record, &details, error);
  if (format == FORMAT_MAP) return print_map(out, record, &details, error);
  if (format == FORMAT_TEXT) return print_text(out, record, &details, error);
  print_csv(out, record, &details);
  return TRUE;
}

gboolean record_print(GString *out, const Record *record, GError **error) {
  gsize start = out->len;
  if (print_in_format(out, record, error)) return TRUE;
  g_string_truncate(out, start);
  return FALSE;
}
