/* Makes games. A stream of graphs mostly gives the same Rules again and again, and calling rules()
 * costs far more than solving a small graph, so those that owe nothing to their graph are kept. */
#include "base/error.h"
#include "game/lifetime.h"
#include "rules/callbacks.h"
#include "rules/compiled.h"
#include "rules/labels.h"
#include "saved/file.h"

#define CACHED_RULES 16
/* --each goes through the same many settings on every graph. Rules without functions or long lists
 * of vertices are small enough to keep them all. */
#define CACHED_SMALL_RULES 1024
#define FEW_MENTIONS 64

static gboolean brings_values(const PursuitRuleset *ruleset, const PursuitGraph *graph) {
  guint32 count = 0;
  graph_params(graph, &count);
  for (const char *mark = ruleset->marks->str; *mark && !count; mark++)
    graph_marked(graph, *mark, &count);
  return count > 0;
}

static gboolean fits(Compiled *compiled, const PursuitGraph *graph, const char *const *settings) {
  if (compiled->instance && compiled->references > 1) return FALSE;
  if (compiled->directed != graph->directed || (!compiled->any_size && compiled->size != graph->n))
    return FALSE;
  if (!g_strv_equal((const char *const *)compiled->settings, settings)) return FALSE;
  for (guint i = 0; i < compiled->mention_count; i++)
    if (graph_find(graph, compiled->mentions[i].label) != compiled->mentions[i].vertex)
      return FALSE;
  return compiled_is_unchanged(compiled);
}

static Compiled *reuse(Compiled *compiled, PursuitGraph *graph) {
  if (compiled->instance) graph_object_open(compiled->graph, graph);
  for (guint i = 0; i < compiled->rules.function_count; i++)
    compiled->callees[i].is_current = FALSE; /* this graph may have other labels */
  answer_log_empty(&compiled->log);
  compiled->references++;
  return compiled;
}

/* What their functions remember is of no more use, and may be large. */
static void forget_stale(GPtrArray *cache) {
  for (guint i = cache->len; i-- > 0;)
    if (((Compiled *)cache->pdata[i])->references == 1 && !compiled_is_unchanged(cache->pdata[i]))
      g_ptr_array_remove_index(cache, i);
}

static void remember(GPtrArray *cache, Compiled *compiled) {
  gboolean small = !compiled->instance && compiled->mention_count <= FEW_MENTIONS;
  while (cache->len >= (small ? CACHED_SMALL_RULES : CACHED_RULES))
    g_ptr_array_remove_index(cache, 0);
  g_ptr_array_add(cache, compiled);
  compiled->references++;
}

static Compiled *find_or_compile(PursuitRuleset *ruleset, PursuitGraph *graph,
                                 const char *const *settings, GError **error) {
  if (!ruleset->cache)
    ruleset->cache = g_ptr_array_new_with_free_func((GDestroyNotify)compiled_unref);
  GPtrArray *cache = ruleset->cache;
  gboolean shareable = graph && !brings_values(ruleset, graph);
  for (guint i = 0; shareable && i < cache->len; i++) {
    Compiled *known = cache->pdata[i];
    if (!fits(known, graph, settings)) continue;
    known->keeps_solver = i < CACHED_RULES; /* what a solver keeps is not small */
    return reuse(known, graph);
  }
  forget_stale(cache);
  Compiled *compiled = compiled_new(ruleset, graph, settings, error);
  if (compiled && shareable && compiled->portable) remember(cache, compiled);
  return compiled;
}

static void release(gpointer data) {
  Compiled *compiled = data;
  PursuitRuleset *ruleset = compiled->ruleset;
  Compiled *original = compiled->original;
  if (original) {
    answer_log_merge(&original->log, &original->rules, &compiled->log);
    original->doubts_log |= !compiled_is_unchanged(compiled);
  }
  if (compiled->graph) graph_object_close(compiled->graph);
  if (compiled->instance) compiled_forget_guards(compiled);
  compiled_unref(compiled);
  if (!original) pursuit_ruleset_unref(ruleset);
}

static Distances *share_distances(gpointer data) {
  const Compiled *compiled = data;
  if (!compiled->instance) return NULL;
  return distances_ref(graph_object_distances(compiled->graph, compiled->ruleset->context));
}

static const Condition *find_guard(gpointer data, guint32 number) {
  return &((const Compiled *)data)->guards.items[number]->condition;
}

static Findings *share_findings(gpointer data) {
  return compiled_findings(data);
}

static gpointer copy(gpointer original, GError **error) {
  return compiled_copy(original, error);
}

enum { WARNING_UNUSED_LABEL = 1 << 0, WARNING_AVOIDED_VICTIM = 1 << 1 };

G_GNUC_PRINTF(3, 4)
static void warn_once(PursuitRuleset *ruleset, guint kind, const char *format, ...) {
  if (ruleset->warnings & kind || !ruleset->context->print) return;
  ruleset->warnings |= kind;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  ruleset->context->print(message, ruleset->context->print_data);
}

/* A graph may rightly have no ferry. But if it has labels that nothing follows, one of those was
 * probably meant. */
static gboolean check_labels(PursuitRuleset *ruleset, const Rules *rules, const PursuitGraph *graph,
                             GError **error) {
  const Field *piece;
  const char *missing = labels_find_missing(rules, graph, &piece);
  if (!missing) return TRUE;
  g_autofree char *unused = labels_list_unused(rules, graph);
  if (unused)
    return fail_with(error, PURSUIT_ERROR_INPUT,
                     "%s: %s moves along '%s', but no edge has that label, and nothing moves along "
                     "%s; write the label as the graph has it, or leave it out",
                     piece->where, piece->about.name, missing, unused);
  warn_once(ruleset, WARNING_UNUSED_LABEL,
            "%s: warning: %s moves along '%s', but no edge has that label", piece->where,
            piece->about.name, missing);
  return TRUE;
}

static void warn_of_avoided_victims(PursuitRuleset *ruleset, const Rules *rules) {
  for (const Field *piece = rules->fields; piece < rules->fields + rules->piece_count; piece++) {
    FieldSet both = piece->takes & piece->avoid;
    if (both)
      warn_once(ruleset, WARNING_AVOIDED_VICTIM,
                "%s: warning: %s takes %s, but also avoids it, and so never moves onto it",
                piece->where, piece->about.name, rules->fields[__builtin_ctz(both)].about.name);
  }
}

static PursuitGame *make_game(PursuitRuleset *ruleset, PursuitGraph *graph,
                              const char *const *settings, GError **error) {
  static const Script script = {.steps = callback_steps,
                                .guard = find_guard,
                                .findings = share_findings,
                                .test = callback_test,
                                .signal = callback_signal,
                                .marks = callback_marks,
                                .distances = share_distances,
                                .check_answers = callback_check_answers,
                                .clone = copy,
                                .release = release};
  static const char *const no_settings[] = {NULL};
  ruleset->start_was_barred = FALSE;
  Compiled *compiled = find_or_compile(ruleset, graph, settings ? settings : no_settings, error);
  if (!compiled) return NULL;
  ruleset->references++;
  gboolean has_own_board = !graph;
  if (!graph) graph = compiled->board;
  if (!check_labels(ruleset, &compiled->rules, graph, error)) {
    release(compiled);
    return NULL;
  }
  warn_of_avoided_victims(ruleset, &compiled->rules);
  PursuitGame *game = game_new(ruleset->context, graph, &compiled->rules, &script, compiled,
                               &ruleset->start_was_barred, error);
  if (game && compiled->keeps_solver) game->cache = &compiled->solver;
  if (game) game->has_own_board = has_own_board;
  return game;
}

static gboolean have_same_params(const PursuitGame *a, const PursuitGame *b) {
  for (guint i = 0; pursuit_game_param(a, i); i++)
    if (!g_str_equal(pursuit_game_param(a, i), pursuit_game_param(b, i))) return FALSE;
  return TRUE;
}

static PursuitGame *make_saved_game(PursuitRuleset *ruleset, PursuitGraph *graph,
                                    const char *const *settings, GError **error) {
  const SavedFile *saved = ruleset->saved;
  const char *const *saved_settings = (const char *const *)saved->settings;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)saved_settings);
  if (settings) g_strv_builder_addv(builder, (const char **)settings);
  g_auto(GStrv) all = g_strv_builder_end(builder);
  if (!graph) graph = saved->graph;
  g_autoptr(PursuitGame) game = make_game(ruleset, graph, (const char *const *)all, error);
  if (!game) return NULL;
  g_autoptr(PursuitGame) original = graph == saved->graph && (!settings || !*settings)
                                        ? game_ref(game)
                                        : make_game(ruleset, saved->graph, saved_settings, error);
  if (!original) return NULL;
  game->has_saved_start = graph == saved->graph && have_same_params(game, original);
  if (game->has_saved_start || game_plays_like(original, game)) game->saved = saved;
  return g_steal_pointer(&game);
}

PursuitGame *pursuit_game_new(PursuitRuleset *ruleset, PursuitGraph *graph,
                              const char *const *settings, GError **error) {
  return (ruleset->saved ? make_saved_game : make_game)(ruleset, graph, settings, error);
}

PursuitRuleset *pursuit_game_ruleset(const PursuitGame *game) {
  return ((const Compiled *)game->script_data)->ruleset;
}

gboolean pursuit_ruleset_start_was_barred(const PursuitRuleset *ruleset) {
  return ruleset->start_was_barred;
}

const char *pursuit_game_param(const PursuitGame *game, guint index) {
  const Compiled *compiled = game->script_data;
  return index < compiled->param_count ? compiled->params[index] : NULL;
}
