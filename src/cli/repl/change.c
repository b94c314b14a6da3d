/* Commands that change the ruleset, the graph or the parameters, or say what that would take. */
#include "console.h"
#include "game/outside.h"
#include "help.h"
#include "repl/commands.h"
#include "view/escape.h"
#include "view/estimate.h"

static gboolean apply_settings(Setup *setup, char **settings, GError **error) {
  for (; *settings; settings++) {
    if (!strchr(*settings, '='))
      return refuse(error, PURSUIT_ERROR_USAGE, "'%s' is not NAME=VALUE", *settings);
    setup_set(setup, *settings);
  }
  return TRUE;
}

static gboolean adopt_with(Session *session, Setup **setup, char **settings, GError **error) {
  return apply_settings(*setup, settings, error) && session_adopt(session, setup, error) &&
         session_introduce(session, error);
}

static void list_settings(Session *session) {
  const GPtrArray *settings = session->setup->settings;
  GString *out = session->out;
  if (session->json)
    g_string_append(out, "{\"settings\": [");
  else
    help_parameters(out, session->view.ruleset, "");
  for (guint i = 0; i < settings->len; i++) {
    if (session->json) {
      json_text_item(out, settings->pdata[i]);
    } else {
      g_string_append_printf(out, "now %s\n", (const char *)settings->pdata[i]);
    }
  }
  if (session->json) g_string_append(out, "]}\n");
}

gboolean run_set(Session *session, char **words, GError **error) {
  if (!words[0]) {
    list_settings(session);
    return TRUE;
  }
  g_autoptr(Setup) setup = setup_copy(session->setup);
  return adopt_with(session, &setup, words, error);
}

gboolean run_estimate(Session *session, char **words, GError **error) {
  g_autoptr(Setup) setup = setup_copy(session->setup);
  if (!apply_settings(setup, words, error) || !setup_make_game(setup, error)) return FALSE;
  console_begin_task("estimating");
  PursuitEstimate estimate;
  PursuitSolveFlags flags = PURSUIT_SOLVE_DISTANCES | options_scope(session->options);
  if (!pursuit_estimate(setup->game, flags, &estimate, error)) return FALSE;
  GString *out = session->out;
  if (session->json) {
    session_open_json(session);
    json_estimate_member(out, &estimate);
    session_close_json(session);
    return TRUE;
  }
  describe_estimated_positions(out, &estimate);
  g_string_append(out, "; ");
  describe_estimated_need(out, &estimate, session->context, flags);
  g_string_append_c(out, '\n');
  return TRUE;
}

/* The words are a graph, and then settings and the options for reading it. */
static gboolean load_graph(Session *session, Setup **setup, char **words, GError **error) {
  g_auto(InputOptions) input = input_options_copy(&session->options->input);
  g_auto(GStrv) settings = input_options_parse(&input, words + 1, error);
  if (!settings) return FALSE;
  if (g_str_equal(words[0], "-")) {
    if (!session->may_read_stdin)
      return refuse(error, PURSUIT_ERROR_USAGE, "standard input has no graph to give; name a file");
    session->may_read_stdin = FALSE;
  }
  return setup_load_graph(*setup, &input, session->context, words[0], error) &&
         adopt_with(session, setup, settings, error);
}

gboolean run_load(Session *session, char **words, GError **error) {
  g_autoptr(Setup) setup = setup_copy(session->setup);
  return load_graph(session, &setup, words, error);
}

static gboolean is_setting(const char *word) {
  const char *end = word;
  while (g_ascii_isalnum(*end) || *end == '_') end++;
  return *end == '=' && end[1] != '[';
}

gboolean run_rules(Session *session, char **words, GError **error) {
  const Setup *old = session->setup;
  g_autoptr(Setup) setup = setup_copy(old);
  if (pursuit_file_is_saved(*words)) {
    g_ptr_array_set_size(setup->settings, 0);
    g_clear_pointer(&setup->graph, pursuit_graph_unref);
    g_clear_pointer(&setup->source, g_free);
  } else if (!old->graph && old->game && !ruleset_builds_board(*old->ruleset)) {
    setup->graph = pursuit_graph_ref(pursuit_game_graph(old->game));
  }
  if (!setup_load_ruleset(setup, session->context, *words++, error)) return FALSE;
  if (*words && !is_setting(*words)) return load_graph(session, &setup, words, error);
  return adopt_with(session, &setup, words, error);
}

gboolean run_reload(Session *session, char **words, GError **error) {
  const Setup *old = session->setup;
  g_autoptr(Setup) setup = setup_copy(old);
  if (!setup_load_ruleset(setup, session->context, old->ruleset_name, error)) return FALSE;
  gboolean from_file = old->source && !ruleset_builds_board(*setup->ruleset) &&
                       !g_str_equal(old->source, "-") &&
                       g_file_test(old->source, G_FILE_TEST_IS_REGULAR);
  if (from_file && !setup_load_graph(setup, &old->input, session->context, old->source, error))
    return FALSE;
  return adopt_with(session, &setup, words, error);
}
