#include "batch/query.h"

#include "base/context.h"
#include "console.h"

#define MOST_RANKS 65536 /* that an estimate tries */

static PursuitSolveFlags flags_for(const Request *request) {
  const CommandLine *options = request->options;
  /* --least throws away most of the games that it tries, so each is solved as little as possible.
   * The library does the rest on demand for the one that is kept. */
  if (request->least.param) return 0;
  gboolean walks = options->line || options->proof || options->picture || request->sweeps_vertices;
  return (options->stats ? PURSUIT_SOLVE_COUNTS : 0) | (walks ? PURSUIT_SOLVE_DISTANCES : 0) |
         (options->save ? PURSUIT_SOLVE_TO_SAVE : 0);
}

Query *query_new(const Request *request, const GArray *filters, PursuitContext *context,
                 PursuitRuleset *ruleset) {
  guint given = g_strv_length(request->options->settings);
  Query *query = g_new0(Query, 1);
  query->request = request;
  query->filters = filters;
  query->context = context;
  query->ruleset = ruleset;
  query->cause = g_string_new(NULL);
  query->flags = flags_for(request) | options_scope(request->options);
  query->settings = g_new0(const char *, given + request->each_count + 2);
  memcpy(query->settings, request->options->settings, given * sizeof(char *));
  query->each_settings = query->settings + given;
  query->least_setting = query->each_settings + request->each_count;
  query->least_texts = g_ptr_array_new_with_free_func(g_free);
  OutputFormat format = request->options->format;
  gboolean colour = request->colour && (format == FORMAT_TEXT || format == FORMAT_MAP);
  query->record = (Record){.request = request, .view = {.ruleset = ruleset, .colour = colour}};
  return query;
}

void query_free(Query *query) {
  g_ptr_array_unref(query->least_texts);
  g_string_free(query->cause, TRUE);
  g_free(query->settings);
  g_free(query);
}

void query_forget(Query *query) {
  g_clear_pointer(&query->record.solution, pursuit_solution_free);
  g_clear_pointer(&query->game, pursuit_game_unref);
}

static gboolean estimate_for(Query *query, guint ranks, PursuitEstimate *estimate, GError **error) {
  Deal own = query->context->deal;
  query->context->deal = (Deal){0, ranks};
  gboolean ok = pursuit_estimate(query->game, query->flags, estimate, error);
  query->context->deal = own;
  return ok;
}

/* The fewest ranks on which the game fits, or 0. */
static gboolean count_ranks(Query *query, guint *ranks, GError **error) {
  PursuitEstimate estimate = {0};
  guint too_few = 0, enough = MOST_RANKS + 1;
  while (too_few + 1 < enough) {
    guint tried = MIN(2 * too_few + 1, (too_few + enough) / 2);
    if (!estimate_for(query, tried, &estimate, error)) return FALSE;
    *(estimate.fits ? &enough : &too_few) = tried;
  }
  *ranks = enough <= MOST_RANKS ? enough : 0;
  return TRUE;
}

/* Solves the game that the settings now describe, unless the last solution covers it, or only an
 * estimate is wanted. */
static gboolean solve(Query *query, gboolean may_borrow, GError **error) {
  Record *record = &query->record;
  if (!may_borrow) g_clear_pointer(&record->solution, pursuit_solution_free);
  /* A map is drawn from the last game, even if a later start was barred. */
  if (!query->request->sweeps_vertices) query_forget(query);
  record->view.game = NULL;
  console_begin_task("running the rules");
  PursuitGame *game = pursuit_game_new(query->ruleset, record->graph, query->settings, error);
  if (!game) return FALSE;
  if (query->game) pursuit_game_unref(query->game);
  record->view.game = query->game = game;
  if (query->request->options->proof && !pursuit_game_has_proof(game, 0, error)) return FALSE;
  if (query->request->options->estimate) {
    console_begin_task("estimating");
    return estimate_for(query, query->context->deal.count, &record->estimate, error) &&
           (!query->context->peers || count_ranks(query, &record->ranks, error));
  }
  console_begin_task("solving");
  record->borrowed = record->solution && pursuit_solution_covers(record->solution, game);
  if (record->borrowed) return evaluate(game, record->solution, NULL, &record->value, error);
  g_clear_pointer(&record->solution, pursuit_solution_free);
  record->solution = pursuit_solve(game, query->flags, error);
  if (!record->solution && query->flags & PURSUIT_SOLVE_COUNTS)
    return options_suggest_reachable(query->request->options, error);
  return record->solution && evaluate_start(game, record->solution, &record->value, error);
}

/* If the parameter has no minimum, the search starts from 0, which the rules may refuse, as they do
 * for a count of pieces. That error is ignored: a real mistake will recur at 1. */
static gboolean is_refused_guess(const ParamSweep *least, guint tried, const GError *error) {
  return tried == 0 && !least->ranged && least->param->min == G_MININT64 && least->last > 0 &&
         error->code == PURSUIT_ERROR_INPUT;
}

/* What the values below the present one have shown, to go before the cause if a limit ends the
 * search. */
static char *describe_proved(const Query *query) {
  const char *name = query->request->least.param->name;
  gint64 reached = query->record.least;
  g_autofree char *sought = record_sought(&query->record);
  return g_strdup_printf(
      "no %s for %s up to %s=%" G_GINT64_FORMAT "; with %s=%" G_GINT64_FORMAT ": ", sought,
      view_winner(&query->record.view, query->request->player), name, reached - 1, name, reached);
}

static gboolean solve_after_losses(Query *query, GError **error) {
  /* The deadline may end the process before the solver stops. Later graphs may be solved several at
   * once, so only the first leaves word of what it has proved. */
  gboolean leaves_word = query->record.index == 1 && query->request->options->timeout > 0;
  g_autofree char *proved = leaves_word ? describe_proved(query) : NULL;
  if (leaves_word) console_set_overdue_prefix(proved);
  gboolean ok = solve(query, FALSE, error);
  if (!ok && (*error)->code == PURSUIT_ERROR_LIMIT) {
    if (!proved) proved = describe_proved(query);
    g_string_assign(query->cause, proved);
    g_prefix_error(error, "%s", proved);
    return FALSE;
  }
  if (leaves_word) console_set_overdue_prefix("");
  return ok;
}

static gboolean is_enough(const Request *request, Evaluation value) {
  double wanted = request->options->at_least ? request->options->at_least : 1;
  return compare_chances(result_for_player(value, request->player), wanted) >= 0;
}

static gboolean find_least(Query *query, GError **error) {
  const ParamSweep *least = &query->request->least;
  Record *record = &query->record;
  gboolean any_decided = FALSE;
  query->least_refused = 0;
  for (guint tried = 0;; tried++) {
    record->least = least->first + tried;
    if (tried == query->least_texts->len)
      g_ptr_array_add(query->least_texts,
                      g_strdup_printf("%s=%" G_GINT64_FORMAT, least->param->name, record->least));
    *query->least_setting = query->least_texts->pdata[tried];
    if (!(any_decided ? solve_after_losses(query, error) : solve(query, FALSE, error))) {
      if (!is_refused_guess(least, tried, *error)) return FALSE;
      g_clear_error(error);
      query->least_refused = 1;
      continue;
    }
    any_decided = TRUE;
    if (is_enough(query->request, record->value)) return TRUE;
    guint32 vertices = pursuit_graph_vertex_count(pursuit_game_graph(query->game));
    if (record->least >= sweep_last(least, vertices)) break;
  }
  record->least = NO_LEAST;
  return TRUE;
}

gboolean query_decide(Query *query, GError **error) {
  if (query->request->least.param) return find_least(query, error);
  /* Each start reaches its own positions, so with --reachable no solution can be shared. */
  return solve(query, query->request->sweeps_vertices && !query->request->options->reachable,
               error);
}

void query_start_clock(Query *query) {
  double seconds = query->request->options->timeout_each;
  if (seconds == 0) return;
  query->record.unknown = NULL;
  g_string_truncate(query->cause, 0);
  query->deadline = console_limit_time_within(query->context, seconds);
}

void query_stop_clock(Query *query) {
  if (query->deadline) console_limit_time(query->context);
}

gboolean query_give_up(Query *query, GError **error) {
  if (!query->deadline || (*error)->code != PURSUIT_ERROR_LIMIT ||
      g_get_monotonic_time() <= query->deadline || console_is_overdue())
    return FALSE;
  g_clear_error(error);
  if (query->record.index == 1) console_set_overdue_prefix("");
  g_string_append_printf(query->cause, OVER_TIMEOUT_EACH, query->request->options->timeout_each);
  query->record.unknown = query->cause->str;
  return TRUE;
}
