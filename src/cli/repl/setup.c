#include "repl/setup.h"

#include "console.h"
#include "game/outside.h"

Setup *setup_new(void) {
  Setup *setup = g_new0(Setup, 1);
  setup->settings = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  return setup;
}

Setup *setup_copy(const Setup *setup) {
  Setup *copy = setup_new();
  copy->ruleset_name = g_strdup(setup->ruleset_name);
  copy->ruleset = g_rc_box_acquire(setup->ruleset);
  copy->source = g_strdup(setup->source);
  copy->input = input_options_copy(&setup->input);
  copy->graph = setup->graph ? pursuit_graph_ref(setup->graph) : NULL;
  copy->board = setup->board ? pursuit_graph_ref(setup->board) : NULL;
  for (guint i = 0; i < setup->settings->len; i++)
    g_ptr_array_add(copy->settings, g_strdup(setup->settings->pdata[i]));
  return copy;
}

static void unref_boxed_ruleset(gpointer box) {
  pursuit_ruleset_unref(*(PursuitRuleset **)box);
}

static void drop_ruleset(Setup *setup) {
  if (setup->ruleset) g_rc_box_release_full(setup->ruleset, unref_boxed_ruleset);
  g_free(setup->ruleset_name);
  g_clear_pointer(&setup->board, pursuit_graph_unref);
}

void setup_free(Setup *setup) {
  g_clear_pointer(&setup->solution, pursuit_solution_free);
  g_clear_pointer(&setup->game, pursuit_game_unref);
  g_clear_pointer(&setup->graph, pursuit_graph_unref);
  drop_ruleset(setup);
  g_ptr_array_unref(setup->settings);
  g_free(setup->source);
  input_options_release(&setup->input);
  g_free(setup);
}

static gboolean sets(const char *setting, const char *name, gsize length) {
  return strncmp(setting, name, length) == 0 && setting[length] == '=';
}

static gboolean has_param_for(const PursuitRuleset *ruleset, const char *setting) {
  const PursuitParam *param;
  for (guint i = 0; (param = pursuit_ruleset_param(ruleset, i)); i++)
    if (sets(setting, param->name, strlen(param->name))) return TRUE;
  return FALSE;
}

gboolean setup_load_ruleset(Setup *setup, PursuitContext *context, const char *name,
                            GError **error) {
  PursuitRuleset *ruleset = pursuit_ruleset_load(context, name, error);
  if (!ruleset) return FALSE;
  char *kept_name = g_strdup(name);
  drop_ruleset(setup);
  setup->ruleset_name = kept_name;
  setup->ruleset = g_rc_box_dup(sizeof ruleset, &ruleset);
  for (guint i = setup->settings->len; i-- > 0;)
    if (!has_param_for(ruleset, setup->settings->pdata[i]))
      g_ptr_array_remove_index(setup->settings, i);
  return TRUE;
}

gboolean setup_load_graph(Setup *setup, const InputOptions *input, PursuitContext *context,
                          const char *source, GError **error) {
  if (ruleset_builds_board(*setup->ruleset))
    return refuse(error, PURSUIT_ERROR_USAGE, "%s has its own board, and takes no graph",
                  pursuit_ruleset_title(*setup->ruleset));
  g_autoptr(PursuitReader) reader = options_open_graph(input, context, source, error);
  g_autoptr(PursuitGraph) graph = reader ? pursuit_reader_next(reader, error) : NULL;
  if (!graph) return FALSE;
  g_autoptr(PursuitGraph) second = pursuit_reader_next(reader, error);
  if (*error) return FALSE;
  if (second) console_note("engine: the input holds several graphs; this is the first");
  char *kept_source = g_strdup(source);
  setup_replace_graph(setup, g_steal_pointer(&graph));
  setup->source = kept_source;
  input_options_release(&setup->input);
  setup->input = input_options_copy(input);
  return TRUE;
}

void setup_replace_graph(Setup *setup, PursuitGraph *graph) {
  gboolean on_board = ruleset_builds_board(*setup->ruleset);
  PursuitGraph **slot = on_board ? &setup->board : &setup->graph;
  if (*slot) pursuit_graph_unref(*slot);
  *slot = graph;
  if (!on_board) g_clear_pointer(&setup->source, g_free);
}

void setup_set(Setup *setup, const char *setting) {
  gsize length = strcspn(setting, "=");
  for (guint i = setup->settings->len; i-- > 0;)
    if (sets(setup->settings->pdata[i], setting, length))
      g_ptr_array_remove_index(setup->settings, i);
  if (!g_str_equal(setting + length, "=") || !has_param_for(*setup->ruleset, setting))
    g_ptr_array_add(setup->settings, g_strdup(setting));
  if (ruleset_builds_board(*setup->ruleset)) /* the parameter may reshape it */
    g_clear_pointer(&setup->board, pursuit_graph_unref);
}

gboolean setup_make_game(Setup *setup, GError **error) {
  gboolean on_board = ruleset_builds_board(*setup->ruleset);
  if (!setup->graph && !pursuit_ruleset_has_board(*setup->ruleset)) return TRUE;
  g_autofree char *source = on_board || !setup->graph
                                ? g_strdup(pursuit_ruleset_title(*setup->ruleset))
                                : pursuit_graph_source(setup->graph);
  console_set_overdue_subject(source);
  console_begin_task("running the rules");
  setup->game = pursuit_game_new(*setup->ruleset, on_board ? setup->board : setup->graph,
                                 (const char *const *)setup->settings->pdata, error);
  return setup->game != NULL;
}

gboolean setup_solve(Setup *setup, PursuitSolveFlags flags, GError **error) {
  if (!setup_make_game(setup, error)) return FALSE;
  if (!setup->game) return TRUE;
  console_begin_task("solving");
  setup->solution = pursuit_solve(setup->game, flags, error);
  return setup->solution != NULL;
}
