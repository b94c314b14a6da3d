#include "batch/record.h"

#define MAX_SPELT_OUT 100 /* vertices; a larger graph6 line is too long to serve as a name */

static const char *const solver_names[] = {
    [PURSUIT_SOLVER_TILE] = "tile",         [PURSUIT_SOLVER_EXPLICIT] = "explicit",
    [PURSUIT_SOLVER_SEARCH] = "search",     [PURSUIT_SOLVER_HIDDEN] = "hidden",
    [PURSUIT_SOLVER_SYMMETRY] = "symmetry", [PURSUIT_SOLVER_CHANCE] = "chance"};

gint64 solver_named(const char *name) {
  for (guint solver = 0; solver < G_N_ELEMENTS(solver_names); solver++)
    if (!g_strcmp0(name, solver_names[solver])) return solver;
  return KEY_NULL;
}

const PursuitGraph *record_graph(const Record *record) {
  return record->view.game ? pursuit_game_graph(record->view.game) : record->graph;
}

gboolean record_knows(const Record *record, RecordKey key) {
  if (!record->unknown || key == KEY_INDEX || key == KEY_EACH) return TRUE;
  return (key == KEY_VERTICES || key == KEY_EDGES) && record_graph(record);
}

Cell record_cell(const Record *record, RecordKey key) {
  if (!record_knows(record, key))
    return key == KEY_WINNER ? number_cell(key, UNKNOWN_WINNER, UNKNOWN_NAME)
                             : number_cell(key, KEY_NULL, NULL);
  const PursuitGraph *graph = record_graph(record);
  switch (key) {
  case KEY_INDEX:
    return number_cell(key, (gint64)record->index, NULL);
  case KEY_VERTICES:
    return number_cell(key, pursuit_graph_vertex_count(graph), NULL);
  case KEY_EDGES:
    return number_cell(key, (gint64)pursuit_graph_edge_count(graph), NULL);
  case KEY_LEAST:
    return number_cell(key, record->least, NULL);
  case KEY_SOLVER: {
    PursuitSolver solver = pursuit_solution_solver(record->solution, NULL);
    return number_cell(key, solver, solver_names[solver]);
  }
  default:
    return value_cell(&record->view, record->value, key);
  }
}

Cell record_chosen_cell(const Record *record, const ChosenKey *chosen) {
  if (chosen->key != KEY_EACH) return record_cell(record, chosen->key);
  const char *value = record->each[chosen->each];
  return (Cell){.key = KEY_EACH, .number = integer_or_null(value), .text = value};
}

void record_details_clear(RecordDetails *details) {
  g_clear_pointer(&details->placement, pursuit_position_free);
  g_clear_pointer(&details->line, g_ptr_array_unref);
}

static gboolean find_placement(RecordDetails *details, const Record *record,
                               const PursuitPosition *start, GError **error) {
  int field = pursuit_position_placing(start);
  if (field < 0 || pursuit_position_is_random(start)) return TRUE;
  if (!record->borrowed) {
    details->placement = pursuit_solution_placement(record->solution);
    return TRUE;
  }
  g_autoptr(GArray) moves = pursuit_solution_moves(record->solution, start, error);
  if (moves && moves->len)
    details->placement = pursuit_position_copy(g_array_index(moves, PursuitMove, 0).position);
  return moves != NULL;
}

gboolean record_details_init(RecordDetails *details, const Record *record, GError **error) {
  const CommandLine *options = record->request->options;
  g_autoptr(PursuitPosition) start = pursuit_position_new(record->view.game);
  if (!find_placement(details, record, start, error)) return FALSE;
  if (options->stats && !pursuit_solution_count(record->solution, details->counts, error))
    return options_suggest_reachable(options, error);
  return !options->line || (details->line = pursuit_solution_line(record->solution, start, error));
}

const char *record_reason(const Record *record) {
  const char *reason = record->unknown;
  if (!reason) pursuit_solution_solver(record->solution, &reason);
  return reason;
}

/* Streams from nauty are seldom saved, so a line number would be useless. The graph6 text is the
 * graph itself. */
char *record_graph_name(const Record *record) {
  const PursuitGraph *graph = record_graph(record);
  if (!graph) return g_strdup(pursuit_ruleset_title(record->view.ruleset));
  char *line =
      pursuit_graph_is_from_graph6(graph) && pursuit_graph_vertex_count(graph) <= MAX_SPELT_OUT
          ? pursuit_graph_to_graph6(graph, NULL)
          : NULL;
  return line ? line : pursuit_graph_source(graph);
}
