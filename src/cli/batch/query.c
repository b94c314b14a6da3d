#include "batch/query.h"

#include "base/context.h"
#include "console.h"

#define MOST_RANKS 65536 /* that an estimate tries */

static PursuitSolveFlags flags_for(const Request *request) {
  const CommandLine *options = request->options;
  /* --least throws away most of the games that it tries, so each is solved as little as possible.
   * The library does the rest on demand for the one that is kept. */
  if (request->least.range.param) return 0;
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
  query->least = least_search_new(&request->least, ruleset, query->settings,
                                  query->each_settings + request->each_count);
  OutputFormat format = request->options->format;
  gboolean colour = request->colour && (format == FORMAT_TEXT || format == FORMAT_MAP);
  query->record = (Record){.request = request, .view = {.ruleset = ruleset, .colour = colour}};
  return query;
}

void query_free(Query *query) {
  least_search_clear(&query->least);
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

static const PursuitGame *try_value(gpointer data, Evaluation *value, GError **error) {
  Query *query = data;
  const LeastSearch *search = &query->least;
  /* The deadline may end the process before the solver stops. Later graphs may be solved several at
   * once, so only the first leaves word of what it has proved. */
  gboolean leaves_word =
      search->has_losses && query->record.index == 1 && query->request->options->timeout > 0;
  g_autofree char *proved = leaves_word ? least_search_describe(search) : NULL;
  if (leaves_word) console_set_overdue_prefix(proved);
  gboolean ok = solve(query, FALSE, error);
  if (!ok && search->has_losses && (*error)->code == PURSUIT_ERROR_LIMIT) {
    if (!proved) proved = least_search_describe(search);
    g_string_assign(query->cause, proved);
  } else if (leaves_word) {
    console_set_overdue_prefix("");
  }
  *value = query->record.value;
  return ok ? query->game : NULL;
}

static gboolean find_least(Query *query, GError **error) {
  gboolean ok = least_search_run(&query->least, try_value, query, error);
  query->record.least = query->least.value;
  return ok;
}

gboolean query_decide(Query *query, GError **error) {
  if (query->request->least.range.param) return find_least(query, error);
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
