#include "least/least.h"

#include "base/error.h"
#include "base/whole_file.h"
#include "view/odds.h"

gboolean least_goal_init(LeastGoal *goal, const PursuitLeastGoal *wish, const char *param_option,
                         const char *player_option, const PursuitRuleset *ruleset, GError **error) {
  *goal = (LeastGoal){.player = wish->player ? winner_named(ruleset, wish->player) : 0,
                      .at_least = wish->at_least};
  if (!sweep_parse(&goal->range, param_option, wish->param, ruleset, error)) return FALSE;
  if (goal->player >= PURSUIT_DRAW)
    return fail_with(error, PURSUIT_ERROR_USAGE, "%s takes %s or %s, not '%s'", player_option,
                     pursuit_ruleset_winner_name(ruleset, 0),
                     pursuit_ruleset_winner_name(ruleset, 1), wish->player);
  if (!(goal->at_least >= 0 && goal->at_least <= 1))
    return fail_with(error, PURSUIT_ERROR_USAGE, "a chance is from 0 to 1, not %g", goal->at_least);
  return goal->range.param->kind == PURSUIT_PARAM_INTEGER ||
         fail_with(error, PURSUIT_ERROR_USAGE, "%s needs an integer parameter", param_option);
}

char *least_goal_describe(const LeastGoal *goal, gboolean has_chance) {
  if (goal->at_least == 0 || goal->at_least == 1)
    return g_strdup(has_chance ? "certain win" : "win");
  GString *words = g_string_new("chance of ");
  append_probability(words, goal->at_least);
  return g_string_free(words, FALSE);
}

LeastSearch least_search_new(const LeastGoal *goal, PursuitRuleset *ruleset, const char **settings,
                             const char **setting) {
  return (LeastSearch){goal, ruleset, settings, setting,
                       .texts = g_ptr_array_new_with_free_func(g_free)};
}

void least_search_clear(LeastSearch *search) {
  g_ptr_array_unref(search->texts);
}

char *least_search_describe(const LeastSearch *search) {
  const char *name = search->goal->range.param->name;
  g_autofree char *sought = least_goal_describe(search->goal, search->has_chance);
  return g_strdup_printf("no %s for %s up to %s=%" G_GINT64_FORMAT "; with %s=%" G_GINT64_FORMAT
                         ": ",
                         sought, pursuit_ruleset_winner_name(search->ruleset, search->goal->player),
                         name, search->value - 1, name, search->value);
}

/* If the parameter has no minimum, the search starts from 0, which the rules may refuse, as they do
 * for a count of pieces. That error is ignored: a real mistake will recur at 1. */
static gboolean is_refused_guess(const ParamSweep *range, guint tried, const GError *error) {
  return tried == 0 && !range->ranged && range->param->min == G_MININT64 && range->last > 0 &&
         error->code == PURSUIT_ERROR_INPUT;
}

static gboolean fail_trial(const LeastSearch *search, GError *failure, GError **error) {
  g_autofree char *shown = search->has_losses && failure->code == PURSUIT_ERROR_LIMIT
                               ? least_search_describe(search)
                               : g_strdup("");
  g_propagate_prefixed_error(error, failure, "%s", shown);
  return FALSE;
}

gboolean least_search_run(LeastSearch *search, LeastTrial trial, gpointer data, GError **error) {
  const LeastGoal *goal = search->goal;
  search->refused = search->has_losses = 0;
  for (guint tried = 0;; tried++) {
    search->value = goal->range.first + tried;
    if (tried == search->texts->len)
      g_ptr_array_add(search->texts, g_strdup_printf("%s=%" G_GINT64_FORMAT,
                                                     goal->range.param->name, search->value));
    *search->setting = search->texts->pdata[tried];
    Evaluation value;
    GError *failure = NULL;
    const PursuitGame *game = trial(data, &value, &failure);
    if (!game && !is_refused_guess(&goal->range, tried, failure))
      return fail_trial(search, failure, error);
    g_clear_error(&failure);
    search->refused += !game;
    if (!game) continue;
    if (compare_chances(result_for_player(value, goal->player),
                        goal->at_least ? goal->at_least : 1) >= 0)
      return TRUE;
    search->has_losses = TRUE;
    search->has_chance = value.chance >= 0;
    if (search->value >=
        sweep_last(&goal->range, pursuit_graph_vertex_count(pursuit_game_graph(game))))
      break;
  }
  search->value = PURSUIT_NO_LEAST;
  return TRUE;
}

static PursuitSolution *solve(const LeastSearch *search, PursuitGraph *graph,
                              PursuitSolveFlags flags, GError **error) {
  g_autoptr(PursuitGame) game = pursuit_game_new(search->ruleset, graph, search->settings, error);
  return game ? pursuit_solve(game, flags, error) : NULL;
}

gboolean least_search_prove(const LeastSearch *search, PursuitGraph *graph, PursuitSolution *last,
                            ProveFunc prove, gpointer data, GError **error) {
  const char *last_setting = *search->setting;
  for (guint tried = search->refused; search->texts->pdata[tried] != last_setting; tried++) {
    *search->setting = search->texts->pdata[tried];
    g_autoptr(PursuitSolution) solution = solve(search, graph, PURSUIT_SOLVE_DISTANCES, error);
    *search->setting = last_setting;
    if (solution && prove(solution, PURSUIT_PROOF_MORE, data, error)) continue;
    g_prefix_error(error, "with %s: ", (char *)search->texts->pdata[tried]);
    return FALSE;
  }
  return prove(last, 0, data, error);
}

typedef struct {
  LeastSearch search;
  PursuitGraph *graph;
  PursuitSolution *solution;
} PlainSearch;

static const PursuitGame *try_plainly(gpointer data, Evaluation *value, GError **error) {
  PlainSearch *plain = data;
  g_clear_pointer(&plain->solution, pursuit_solution_free);
  if (!(plain->solution = solve(&plain->search, plain->graph, 0, error))) return NULL;
  PursuitGame *game = pursuit_solution_game(plain->solution);
  return evaluate_start(game, plain->solution, value, error) ? game : NULL;
}

static gboolean prove_to_file(PursuitSolution *solution, PursuitProofFlags flags, gpointer file,
                              GError **error) {
  return pursuit_solution_prove(solution, file, flags, NULL, error);
}

static gboolean write_proofs(FILE *file, gpointer data, GError **error) {
  const PlainSearch *plain = data;
  return least_search_prove(&plain->search, plain->graph, plain->solution, prove_to_file, file,
                            error);
}

gboolean pursuit_least(PursuitRuleset *ruleset, PursuitGraph *graph, const char *const *settings,
                       const PursuitLeastGoal *goal, gint64 *least, GError **error) {
  LeastGoal parsed;
  if (!least_goal_init(&parsed, goal, "least", "the player", ruleset, error)) return FALSE;
  guint given = settings ? g_strv_length((char **)settings) : 0;
  g_autofree const char **all = g_new0(const char *, given + 2);
  for (guint i = 0; i < given; i++) all[i] = settings[i];
  PlainSearch plain = {least_search_new(&parsed, ruleset, all, all + given), graph, NULL};
  gboolean ok = least_search_run(&plain.search, try_plainly, &plain, error) &&
                (!goal->proof || whole_file_write(goal->proof, write_proofs, &plain, error));
  *least = plain.search.value;
  g_clear_pointer(&plain.solution, pursuit_solution_free);
  least_search_clear(&plain.search);
  return ok;
}
