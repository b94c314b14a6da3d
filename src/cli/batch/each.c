#include "batch/each.h"

#include "batch/filter.h"
#include "batch/print/formats.h"
#include "batch/print/print.h"
#include "batch/prove.h"
#include "console.h"
#include "view/board.h"

/* Nested loops, one for each --each, with the first outermost. */
typedef struct {
  Query *query;
  Results *results;
  guint64 decided, games; /* records, and those of them that got as far as a game */
  GError *barred;         /* why the rules last refused a start */
  ChartEntry *entry;      /* in a map, where the value goes in place of a record */
} Loops;

static gboolean run_loop(Loops *loops, guint depth, GError **error);

static void count_record(Loops *loops) {
  const Record *record = &loops->query->record;
  if (!loops->decided++) print_header(loops->results->text, record);
  loops->games += record->view.game != NULL;
}

static gboolean add_answer(Loops *loops, GError **error) {
  const Query *query = loops->query;
  count_record(loops);
  if (query->request->prints_proof || !filters_pass(query->filters, &query->record)) return TRUE;
  if (!loops->entry) return results_add(loops->results, &query->record, error);
  *loops->entry = (ChartEntry){ENTRY_VALUED, query->record.value};
  return TRUE;
}

/* A record that the output does not name is named on standard error. */
static gboolean add_unknown(Loops *loops, GError **error) {
  const Query *query = loops->query;
  const Record *record = &query->record;
  const CommandLine *options = query->request->options;
  count_record(loops);
  loops->results->unknown_count++;
  /* A bare graph cannot say that it is unknown, and unless asked for would pass for an answer. */
  gboolean can_print = options->format != FORMAT_GRAPH6 ||
                       (filters_seek_unknown(query->filters) && record_graph(record));
  gboolean is_kept = can_print && filters_pass(query->filters, record);
  if (!is_kept || options->summary || (loops->entry && !record->view.game))
    results_note_unknown(loops->results, record);
  if (!is_kept) return TRUE;
  if (!loops->entry) return results_add(loops->results, record, error);
  loops->entry->kind = ENTRY_UNKNOWN;
  return TRUE;
}

static gboolean skip_if_barred(Loops *loops, GError **error) {
  const Query *query = loops->query;
  if (!query->request->sweeps_vertices || !pursuit_ruleset_start_was_barred(query->ruleset))
    return FALSE;
  g_clear_error(&loops->barred);
  loops->barred = g_steal_pointer(error);
  if (loops->entry) loops->entry->kind = ENTRY_BARRED;
  return TRUE;
}

/* Printing may solve more of the game, so it is on the clock too. */
static gboolean run_body(Loops *loops, GError **error) {
  Query *query = loops->query;
  query_start_clock(query);
  gboolean ok =
      query_decide(query, error) ? add_answer(loops, error) : skip_if_barred(loops, error);
  query_stop_clock(query);
  return ok || (query_give_up(query, error) && add_unknown(loops, error));
}

static gboolean try_value(Loops *loops, guint depth, const char *value, GError **error) {
  Query *query = loops->query;
  g_autofree char *setting = g_strconcat(query->request->each[depth].param->name, "=", value, NULL);
  query->each_settings[depth] = setting;
  query->record.each[depth] = value;
  gboolean ok = run_loop(loops, depth + 1, error);
  query->each_settings[depth] = NULL;
  return ok;
}

static gboolean loop_over_choices(Loops *loops, guint depth, const char *const *choices,
                                  GError **error) {
  for (; *choices; choices++)
    if (!try_value(loops, depth, *choices, error)) return FALSE;
  return TRUE;
}

static gboolean loop_over_integers(Loops *loops, guint depth, GError **error) {
  const Query *query = loops->query;
  const ParamSweep *each = &query->request->each[depth];
  for (gint64 value = each->first;; value++) {
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, value);
    if (!try_value(loops, depth, text, error)) return FALSE;
    const PursuitGraph *graph = query->game ? pursuit_game_graph(query->game) : query->record.graph;
    if (value >= sweep_last(each, graph ? pursuit_graph_vertex_count(graph) : 0)) return TRUE;
  }
}

static gboolean in_range(const ParamSweep *sweep, const char *label) {
  return !sweep->ranged ||
         g_ascii_string_to_signed(label, 10, sweep->first, sweep->last, NULL, NULL);
}

/* The graph whose vertices the loop at `depth` runs over. For a ruleset with a board, it is built
 * from the values of the outer loops. Loops over vertices are left out of that: a board cannot
 * depend on them, and the rules may forbid their present values. */
static PursuitGraph *graph_at(const Query *query, guint depth, GError **error) {
  if (query->record.graph) return pursuit_graph_ref(query->record.graph);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)query->request->options->settings);
  for (guint i = 0; i < depth; i++)
    if (!sweep_is_over_vertices(&query->request->each[i]))
      g_strv_builder_add(builder, query->each_settings[i]);
  g_auto(GStrv) settings = g_strv_builder_end(builder);
  g_autoptr(PursuitGame) game =
      pursuit_game_new(query->ruleset, NULL, (const char *const *)settings, error);
  return game ? pursuit_graph_ref(pursuit_game_graph(game)) : NULL;
}

static void print_chart(const Loops *loops, guint depth, const ChartEntry *chart) {
  GString *out = loops->results->text;
  View view = loops->query->record.view;
  view.game = loops->query->game;
  print_each_values(out, &loops->query->record, depth);
  if (depth) g_string_append(out, ":\n");
  board_draw_chart(out, &view, chart);
  results_emit(loops->results);
}

static gboolean loop_over_vertices(Loops *loops, guint depth, GError **error) {
  const Request *request = loops->query->request;
  g_autoptr(PursuitGraph) graph = graph_at(loops->query, depth, error);
  if (!graph) return FALSE;
  g_autofree ChartEntry *chart = NULL;
  if (request->options->format == FORMAT_MAP && depth + 1 == request->each_count &&
      !(chart = chart_new(graph, error)))
    return FALSE;

  guint64 games_before = loops->games;
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(graph); v++) {
    g_autofree char *label = pursuit_graph_label(graph, v);
    if (chart) chart[v].kind = ENTRY_HIDDEN;
    loops->entry = chart ? &chart[v] : NULL;
    gboolean ok = !in_range(&request->each[depth], label) || try_value(loops, depth, label, error);
    loops->entry = NULL;
    if (!ok) return FALSE;
  }
  if (chart && loops->games > games_before) print_chart(loops, depth, chart);
  return loops->decided || loops->barred ||
         refuse(error, PURSUIT_ERROR_USAGE, "--each: the graph has no vertex for %s to take",
                request->each[depth].param->name);
}

static gboolean run_loop(Loops *loops, guint depth, GError **error) {
  static const char *const booleans[] = {"false", "true", NULL};
  const Request *request = loops->query->request;
  if (depth == request->each_count) return run_body(loops, error);
  const PursuitParam *param = request->each[depth].param;
  switch (param->kind) {
  case PURSUIT_PARAM_INTEGER:
    return loop_over_integers(loops, depth, error);
  case PURSUIT_PARAM_BOOLEAN:
    return loop_over_choices(loops, depth, booleans, error);
  case PURSUIT_PARAM_CHOICE:
    return loop_over_choices(loops, depth, param->choices, error);
  default:
    return loop_over_vertices(loops, depth, error);
  }
}

/* Barred starts are skipped, unless every start is barred. */
static gboolean run_loops(Query *query, Results *results, GError **error) {
  Loops loops = {.query = query, .results = results};
  gboolean ok = run_loop(&loops, 0, error);
  if (ok && !loops.decided) g_propagate_error(error, g_steal_pointer(&loops.barred));
  g_clear_error(&loops.barred);
  return ok && loops.decided;
}

/* The files that options ask for, which are about the one game that was solved. */
static gboolean write_files(const Query *query, Results *results, GError **error) {
  const CommandLine *options = query->request->options;
  /* The answer stands, even if its file cannot be written. */
  if (options->proof || options->save) results_emit(results);
  if ((options->save && !save_query(query, error)) ||
      (options->proof && !prove_query(query, error)))
    return FALSE;
  const char *picture = options->picture;
  if (!picture) return TRUE;
  g_autoptr(PursuitPosition) start = pursuit_position_new(query->game);
  return pursuit_solution_draw(query->record.solution, start, picture, error);
}

/* Among many graphs, a message must say which one it is about. */
static void blame_graph(const PursuitGraph *graph, GError **error) {
  g_autofree char *source = pursuit_graph_source(graph);
  if (!strstr((*error)->message, source)) g_prefix_error(error, "%s: ", source);
}

gboolean answer_graph(Query *query, PursuitGraph *graph, guint64 index, Results *results,
                      GError **error) {
  query->record.graph = graph;
  query->record.index = index;
  gboolean ok = run_loops(query, results, error) && write_files(query, results, error);
  query_forget(query);
  if (!ok && index > 1) blame_graph(graph, error);
  return ok;
}
