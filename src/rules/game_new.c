/* Makes games. A stream of graphs mostly gives the same Rules again and again, and calling rules()
 * costs far more than solving a small graph, so those that owe nothing to their graph are kept. */
#include "game/lifetime.h"
#include "game/steps.h"
#include "rules/callbacks.h"
#include "rules/compiled.h"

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

static gboolean fits(const Compiled *compiled, const PursuitGraph *graph,
                     const char *const *settings) {
  if (compiled->scripted && compiled->references > 1) return FALSE;
  if (compiled->directed != graph->directed || (!compiled->any_size && compiled->size != graph->n))
    return FALSE;
  if (!g_strv_equal((const char *const *)compiled->settings, settings)) return FALSE;
  for (guint i = 0; i < compiled->mention_count; i++)
    if (graph_find(graph, compiled->mentions[i].label) != compiled->mentions[i].vertex)
      return FALSE;
  return compiled_is_fresh(compiled);
}

static Compiled *reuse(Compiled *compiled, PursuitGraph *graph) {
  if (compiled->scripted) graph_object_open(compiled->graph, graph);
  for (guint i = 0; i < compiled->rules.function_count; i++)
    compiled->callees[i].is_current = FALSE; /* this graph may have other labels */
  compiled->references++;
  return compiled;
}

/* What their functions remember is of no more use, and may be large. */
static void forget_stale(GPtrArray *cache) {
  for (guint i = cache->len; i-- > 0;)
    if (!compiled_is_fresh(cache->pdata[i])) g_ptr_array_remove_index(cache, i);
}

static void remember(GPtrArray *cache, Compiled *compiled) {
  gboolean small = !compiled->scripted && compiled->mention_count <= FEW_MENTIONS;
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
  for (guint i = 0; shareable && i < cache->len; i++)
    if (fits(cache->pdata[i], graph, settings)) return reuse(cache->pdata[i], graph);
  forget_stale(cache);
  Compiled *compiled = compiled_new(ruleset, graph, settings, error);
  if (compiled && shareable && compiled->portable) remember(cache, compiled);
  return compiled;
}

static void release(gpointer data) {
  Compiled *compiled = data;
  PursuitRuleset *ruleset = compiled->ruleset;
  graph_object_close(compiled->graph); /* only a sole game's functions can need it */
  compiled_unref(compiled);
  pursuit_ruleset_unref(ruleset);
}

static Distances *share_distances(gpointer data) {
  const Compiled *compiled = data;
  if (!compiled->scripted) return NULL;
  return distances_ref(graph_object_distances(compiled->graph, compiled->ruleset->vm.context));
}

/* A ruleset does the same on every run, so its functions get the same numbers in the copy. */
static gpointer clone_compiled(gpointer data, const PursuitGame *game, GError **error) {
  const Compiled *original = data;
  PursuitRuleset *ruleset = ruleset_clone(original->ruleset, error);
  if (!ruleset) return NULL;
  Compiled *compiled = compiled_new(ruleset, original->own_board ? NULL : game->graph,
                                    (const char *const *)original->settings, error);
  if (!compiled) pursuit_ruleset_unref(ruleset);
  return compiled;
}

/* It may be a misspelling, but a graph may also rightly have no ferry. */
static void warn_of_unused_labels(Vm *vm, const Rules *rules, const PursuitGraph *graph) {
  for (const Field *piece = rules->fields; piece < rules->fields + rules->piece_count; piece++)
    for (guint i = 0; i < piece->label_count; i++)
      if (!steps_can_use_label(graph, piece->labels[i]))
        vm_warn(vm, WARNING_UNUSED_LABEL,
                "%s: warning: %s moves along '%s', but no edge has that label", piece->where,
                piece->about.name, piece->labels[i]);
}

static void warn_of_avoided_victims(Vm *vm, const Rules *rules) {
  for (const Field *piece = rules->fields; piece < rules->fields + rules->piece_count; piece++) {
    FieldSet both = piece->takes & piece->avoid;
    if (both)
      vm_warn(vm, WARNING_AVOIDED_VICTIM,
              "%s: warning: %s takes %s, but also avoids it, and so never moves onto it",
              piece->where, piece->about.name, rules->fields[__builtin_ctz(both)].about.name);
  }
}

PursuitGame *pursuit_game_new(PursuitRuleset *ruleset, PursuitGraph *graph,
                              const char *const *settings, GError **error) {
  static const Script script = {.moves = callback_moves,
                                .changes = callback_changes,
                                .test = callback_test,
                                .signal = callback_signal,
                                .marks = callback_marks,
                                .distances = share_distances,
                                .clone = clone_compiled,
                                .release = release};
  static const char *const no_settings[] = {NULL};
  Compiled *compiled = find_or_compile(ruleset, graph, settings ? settings : no_settings, error);
  if (!compiled) return NULL;
  ruleset->references++;
  if (!graph) graph = compiled->graph->graph;
  warn_of_unused_labels(&ruleset->vm, &compiled->rules, graph);
  warn_of_avoided_victims(&ruleset->vm, &compiled->rules);
  return game_new(ruleset->vm.context, graph, &compiled->rules, &script, compiled, error);
}

const char *pursuit_game_param(const PursuitGame *game, guint index) {
  const Compiled *compiled = game->script_data;
  return index < compiled->param_count ? compiled->params[index] : NULL;
}
