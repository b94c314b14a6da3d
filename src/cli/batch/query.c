#include "batch/query.h"

#include "batch/filter.h"
#include "console.h"
#include "view/board.h"
#include "view/picture.h"

struct Query {
  const Request *request;
  const GArray *filters;
  PursuitRuleset *ruleset;
  PursuitSolveFlags flags;

  /* Those of -p, then a slot each for --each and --least where they are given, then NULL. */
  const char **settings;
  const char **each_slot, **least_slot;
  GPtrArray *least_settings; /* "NAME=VALUE" from the first value on, kept between graphs */

  /* The graph in hand. */
  PursuitGraph *graph;
  PursuitGame *game;
  Record record;
};

static PursuitSolveFlags flags_for(const Request *request) {
  const Options *options = request->options;
  /* Most of the games that --least tries are thrown away, and the one kept solves on demand. */
  if (request->least.param) return 0;
  gboolean walks = options->line || options->verify || options->picture ||
                   sweep_is_over_vertices(&request->each);
  return (options->stats ? PURSUIT_SOLVE_COUNTS : 0) | (walks ? PURSUIT_SOLVE_DISTANCES : 0);
}

Query *query_new(const Request *request, const GArray *filters, PursuitRuleset *ruleset) {
  guint given = g_strv_length(request->options->settings);
  Query *query = g_new0(Query, 1);
  query->request = request;
  query->filters = filters;
  query->ruleset = ruleset;
  query->flags = flags_for(request);
  query->settings = g_new0(const char *, given + 3);
  memcpy(query->settings, request->options->settings, given * sizeof(char *));
  query->each_slot = query->settings + given;
  query->least_slot = query->each_slot + (request->each.param != NULL);
  query->least_settings = g_ptr_array_new_with_free_func(g_free);
  OutputFormat format = request->options->format;
  gboolean colour = request->colour && (format == FORMAT_TEXT || format == FORMAT_MAP);
  query->record = (Record){.request = request, .view = {.ruleset = ruleset, .colour = colour}};
  return query;
}

void query_free(Query *query) {
  g_ptr_array_unref(query->least_settings);
  g_free(query->settings);
  g_free(query);
}

static void forget(Query *query) {
  g_clear_pointer(&query->record.solution, pursuit_solution_free);
  g_clear_pointer(&query->game, pursuit_game_unref);
}

/* Solves the game that the settings now describe, unless the last solution covers it. */
static gboolean solve(Query *query, gboolean may_borrow, GError **error) {
  Record *record = &query->record;
  if (!may_borrow) forget(query);
  PursuitGame *game = pursuit_game_new(query->ruleset, query->graph, query->settings, error);
  if (!game) return FALSE;
  if (query->game) pursuit_game_unref(query->game);
  record->view.game = query->game = game;
  record->borrowed = record->solution && pursuit_solution_covers(record->solution, game);
  if (record->borrowed) {
    g_autoptr(PursuitPosition) start = pursuit_position_new(game);
    return pursuit_solution_probe(record->solution, start, &record->value, error);
  }
  g_clear_pointer(&record->solution, pursuit_solution_free);
  record->solution = pursuit_solve(game, query->flags, error);
  if (!record->solution) return FALSE;
  record->value = pursuit_solution_value(record->solution);
  return !query->request->options->verify || pursuit_solution_verify(record->solution, error);
}

/* Without a minimum the search starts from 0, which the rules may refuse, as for a count. Any other
 * mistake will recur at 1. */
static gboolean is_refused_guess(const ParamSweep *least, guint tried, const GError *error) {
  return tried == 0 && !least->ranged && least->param->min == G_MININT64 && least->last > 0 &&
         error->code == PURSUIT_ERROR_INPUT;
}

static gboolean find_least(Query *query, GError **error) {
  const ParamSweep *least = &query->request->least;
  Record *record = &query->record;
  for (guint tried = 0;; tried++) {
    record->least = least->first + tried;
    if (tried == query->least_settings->len)
      g_ptr_array_add(query->least_settings,
                      g_strdup_printf("%s=%" G_GINT64_FORMAT, least->param->name, record->least));
    *query->least_slot = query->least_settings->pdata[tried];
    if (!solve(query, FALSE, error)) {
      if (!is_refused_guess(least, tried, *error)) return FALSE;
      g_clear_error(error);
      continue;
    }
    if (record->value.winner == query->request->player) return TRUE;
    guint32 vertices = pursuit_graph_vertex_count(pursuit_game_graph(query->game));
    if (record->least >= sweep_last(least, vertices)) break;
  }
  record->least = NO_LEAST;
  return TRUE;
}

static gboolean decide(Query *query, GError **error) {
  if (query->request->least.param) return find_least(query, error);
  return solve(query, sweep_is_over_vertices(&query->request->each), error);
}

static gboolean report(Query *query, Results *results, GError **error) {
  return !filters_pass(query->filters, &query->record) ||
         results_add(results, &query->record, error);
}

static gboolean decide_at(Query *query, const char *value, GError **error) {
  g_autofree char *setting = g_strconcat(query->request->each.param->name, "=", value, NULL);
  *query->each_slot = setting;
  query->record.each = value;
  gboolean ok = decide(query, error);
  *query->each_slot = NULL;
  return ok;
}

static gboolean each_choice(Query *query, const char *const *choices, Results *results,
                            GError **error) {
  for (; *choices; choices++)
    if (!decide_at(query, *choices, error) || !report(query, results, error)) return FALSE;
  return TRUE;
}

static gboolean each_integer(Query *query, Results *results, GError **error) {
  const ParamSweep *each = &query->request->each;
  for (gint64 value = each->first;; value++) {
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, value);
    if (!decide_at(query, text, error) || !report(query, results, error)) return FALSE;
    if (value >= sweep_last(each, pursuit_graph_vertex_count(pursuit_game_graph(query->game))))
      return TRUE;
  }
}

static gboolean in_range(const ParamSweep *sweep, const char *label) {
  return !sweep->ranged ||
         g_ascii_string_to_signed(label, 10, sweep->first, sweep->last, NULL, NULL);
}

/* Any other failure, such as a mistake in the ruleset, must not pass for a barred vertex. */
static gboolean is_barred_start(const GError *error) {
  return error->code == PURSUIT_ERROR_INPUT && strstr(error->message, " be on vertex ");
}

/* Values go to `chart` if there is one, and otherwise become records. */
static gboolean sweep_vertices(Query *query, const PursuitGraph *graph, ChartEntry *chart,
                               Results *results, GError **error) {
  const ParamSweep *each = &query->request->each;
  g_autoptr(GError) barred = NULL;
  gboolean any = FALSE;
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(graph); v++) {
    g_autofree char *label = pursuit_graph_label(graph, v);
    if (chart) chart[v].kind = ENTRY_HIDDEN;
    if (!in_range(each, label)) continue;
    g_clear_error(&barred);
    if (!decide_at(query, label, &barred)) {
      if (!is_barred_start(barred)) {
        any = FALSE;
        break;
      }
      if (chart) chart[v].kind = ENTRY_BARRED;
      continue;
    }
    any = TRUE;
    if (!chart && !report(query, results, error)) return FALSE;
    if (chart && filters_pass(query->filters, &query->record))
      chart[v] = (ChartEntry){ENTRY_VALUED, query->record.value};
  }
  if (any) return TRUE;
  if (!barred)
    return refuse(error, PURSUIT_ERROR_USAGE, "--each: the graph has no vertex for %s to take",
                  each->param->name);
  g_propagate_error(error, g_steal_pointer(&barred));
  return FALSE;
}

static gboolean each_vertex(Query *query, Results *results, GError **error) {
  g_autoptr(PursuitGame) on_board =
      query->graph ? NULL : pursuit_game_new(query->ruleset, NULL, query->settings, error);
  if (!query->graph && !on_board) return FALSE;
  const PursuitGraph *graph = on_board ? pursuit_game_graph(on_board) : query->graph;
  if (query->request->options->format != FORMAT_MAP)
    return sweep_vertices(query, graph, NULL, results, error);

  g_autofree ChartEntry *chart = chart_new(graph, error);
  if (!chart || !sweep_vertices(query, graph, chart, results, error)) return FALSE;
  board_draw_chart(results->text, &query->record.view, chart);
  results_emit(results);
  return TRUE;
}

static gboolean draw(Query *query, GError **error) {
  g_autoptr(PursuitPosition) start = pursuit_position_new(query->game);
  return picture_save(query->request->options->picture, &query->record.view, query->record.solution,
                      start, error);
}

static gboolean answer(Query *query, Results *results, GError **error) {
  static const char *const booleans[] = {"false", "true", NULL};
  const PursuitParam *each = query->request->each.param;
  if (!each)
    return decide(query, error) && report(query, results, error) &&
           (!query->request->options->picture || draw(query, error));
  switch (each->kind) {
  case PURSUIT_PARAM_INTEGER:
    return each_integer(query, results, error);
  case PURSUIT_PARAM_BOOLEAN:
    return each_choice(query, booleans, results, error);
  case PURSUIT_PARAM_CHOICE:
    return each_choice(query, each->choices, results, error);
  default:
    return each_vertex(query, results, error);
  }
}

/* Among many graphs, a message must say which one it is about. */
static void blame_graph(const PursuitGraph *graph, GError **error) {
  g_autofree char *source = pursuit_graph_source(graph);
  if (!strstr((*error)->message, source)) g_prefix_error(error, "%s: ", source);
}

gboolean query_answer(Query *query, PursuitGraph *graph, guint64 index, Results *results,
                      GError **error) {
  query->graph = graph;
  query->record.index = index;
  gboolean ok = answer(query, results, error);
  forget(query);
  if (!ok && index > 1) blame_graph(graph, error);
  return ok;
}
