/* Makes games. A stream of graphs mostly gives the same Rules again and again, and calling rules()
 * costs far more than solving a small graph, so those that owe nothing to their graph are kept. */
#include "game/game.h"
#include "rules/callbacks.h"
#include "rules/compiled.h"

#include <string.h>

static gboolean brings_values(const PursuitRuleset *ruleset, const PursuitGraph *graph) {
  guint32 count = 0;
  graph_params(graph, &count);
  for (const char *mark = ruleset->marks->str; *mark && !count; mark++)
    graph_marked(graph, *mark, &count);
  return count > 0;
}

static gboolean fits(const Compiled *compiled, const PursuitGraph *graph,
                     const char *const *settings) {
  if (!compiled->portable || (compiled->scripted && compiled->references > 1)) return FALSE;
  if (compiled->directed != graph->directed || (!compiled->any_size && compiled->size != graph->n))
    return FALSE;
  if (!g_strv_equal((const char *const *)compiled->settings, settings)) return FALSE;
  for (guint i = 0; i < compiled->mention_count; i++)
    if (graph_find(graph, compiled->mentions[i].label) != compiled->mentions[i].vertex)
      return FALSE;
  return TRUE;
}

static void remember(PursuitRuleset *ruleset, Compiled *compiled) {
  Compiled **entry = &ruleset->cache[ruleset->cached++ % CACHED_RULES];
  compiled_unref(*entry);
  *entry = compiled;
  compiled->references++;
}

/* Points any functions at the new graph, unless they have kept something of the last one. */
static gboolean adopt(Compiled *compiled, PursuitGraph *graph) {
  if (compiled->scripted) {
    compiled->portable = compiled_is_fresh(compiled);
    if (!compiled->portable) return FALSE;
    graph_object_open(compiled->graph, graph);
  }
  compiled->references++;
  return TRUE;
}

static Compiled *find_or_compile(PursuitRuleset *ruleset, PursuitGraph *graph,
                                 const char *const *settings, GError **error) {
  gboolean shareable = graph && !brings_values(ruleset, graph);
  for (guint i = 0; shareable && i < CACHED_RULES && ruleset->cache[i]; i++)
    if (fits(ruleset->cache[i], graph, settings) && adopt(ruleset->cache[i], graph))
      return ruleset->cache[i];
  Compiled *compiled = compiled_new(ruleset, graph, settings, error);
  if (compiled && shareable && compiled->portable) remember(ruleset, compiled);
  return compiled;
}

static void release(gpointer data) {
  Compiled *compiled = data;
  PursuitRuleset *ruleset = compiled->ruleset;
  graph_object_close(compiled->graph); /* only a sole game's functions can need it */
  compiled_unref(compiled);
  pursuit_ruleset_unref(ruleset);
}

PursuitGame *pursuit_game_new(PursuitRuleset *ruleset, PursuitGraph *graph,
                              const char *const *settings, GError **error) {
  static const Script script = {callback_moves, callback_test, release};
  static const char *const no_settings[] = {NULL};
  Compiled *compiled = find_or_compile(ruleset, graph, settings ? settings : no_settings, error);
  if (!compiled) return NULL;
  ruleset->references++;
  return game_new(ruleset->vm.context, graph ? graph : compiled->graph->graph, &compiled->rules,
                  &script, compiled, error);
}
