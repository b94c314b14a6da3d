#include "repl/session.h"

#include "console.h"
#include "view/json.h"

gboolean session_init(Session *session, const CommandLine *options, GError **error) {
  *session = (Session){
      .options = options,
      .context = options_new_context(options),
      .setup = setup_new(),
      .history = g_ptr_array_new_with_free_func((GDestroyNotify)pursuit_position_free),
      .human = NOBODY,
      .dice = g_rand_new_with_seed(options->seed),
      .out = g_string_new(NULL),
      .json = options->format == FORMAT_JSON,
  };
  const char *name = options->ruleset ? options->ruleset : DEFAULT_RULESET;
  if (!setup_load_ruleset(session->setup, session->context, name, error)) return FALSE;
  for (char **setting = options->settings; *setting; setting++)
    g_ptr_array_add(session->setup->settings, g_strdup(*setting));
  session->view = (View){*session->setup->ruleset, NULL, !session->json && console_has_colour()};
  return TRUE;
}

void session_clear(Session *session) {
  g_ptr_array_unref(session->history);
  setup_free(session->setup);
  pursuit_context_unref(session->context);
  g_rand_free(session->dice);
  g_string_free(session->out, TRUE);
}

void session_switch(Session *session, Setup *setup) {
  setup_free(session->setup);
  session->setup = setup;
  session->solution = setup->solution;
  session->view.ruleset = *setup->ruleset;
  session->view.game = setup->game;
  session_restart(session);
}

gboolean session_adopt(Session *session, Setup **setup, GError **error) {
  if (!setup_solve(*setup, PURSUIT_SOLVE_DISTANCES | options_scope(session->options), error))
    return FALSE;
  session_switch(session, g_steal_pointer(setup));
  return TRUE;
}

gboolean session_load(Session *session, const char *source, GError **error) {
  g_autoptr(Setup) setup = setup_copy(session->setup);
  return (!source ||
          setup_load_graph(setup, &session->options->input, session->context, source, error)) &&
         session_adopt(session, &setup, error);
}

PursuitPosition *session_position(const Session *session) {
  return session->history->pdata[session->history->len - 1];
}

gboolean session_evaluate(const Session *session, const PursuitPosition *position,
                          Evaluation *value, GError **error) {
  return evaluate(session->view.game, session->solution, position, value, error);
}

void session_advance(Session *session, PursuitPosition *position) {
  g_ptr_array_add(session->history, position);
}

void session_restart(Session *session) {
  session->human = NOBODY;
  g_ptr_array_set_size(session->history, 0);
  if (session->solution) session_advance(session, pursuit_position_new(session->view.game));
}

gboolean session_status(Session *session, GError **error) {
  const PursuitPosition *position = session_position(session);
  Evaluation value;
  g_autofree char *ending = NULL;
  if (!session_evaluate(session, position, &value, error) ||
      !pursuit_position_ending(position, &ending, error))
    return FALSE;
  GString *out = session->out;
  if (session->json) {
    session_open_json(session);
    session_json_position(session, position, value);
    session_close_json(session);
    return TRUE;
  }
  describe_position(out, &session->view, position);
  int placing = pursuit_position_placing(position);
  if (placing >= 0)
    g_string_append_printf(out, ", to place %s",
                           pursuit_game_field(session->view.game, placing)->name);
  if (pursuit_position_is_pending(position))
    g_string_append_printf(out, ", for %s to pick what is seen",
                           view_mover(&session->view, position));
  g_string_append(out, ": ");
  if (ending) g_string_append_printf(out, "%s, so ", ending);
  if (ending && value.winner != PURSUIT_DRAW)
    describe_act(out, &session->view, value.winner, "win");
  else if (ending)
    append_coloured(out, &session->view, PURSUIT_DRAW, "draw");
  else
    describe_value(out, &session->view, value);
  g_string_append_c(out, '\n');
  return TRUE;
}

gboolean session_introduce(Session *session, GError **error) {
  GString *out = session->out;
  if (session->json && session->solution) return session_status(session, error);
  if (session->json) {
    g_string_append(out, "{\"position\": null}\n");
    return TRUE;
  }
  g_string_append(out, pursuit_ruleset_title(session->view.ruleset));
  if (!session->solution) {
    g_string_append(out, ", with no graph yet: try load petersen, or load FILE\n");
    return TRUE;
  }
  const PursuitGraph *graph = pursuit_game_graph(session->view.game);
  g_string_append(out, " on ");
  describe_size(out, graph);
  if (pursuit_graph_reading(graph))
    g_string_append_printf(out, ", read as %s", pursuit_graph_reading(graph));
  g_string_append_c(out, '\n');
  return session_status(session, error);
}

void session_open_json(Session *session) {
  g_string_append_c(session->out, session->list_is_open ? ']' : '{');
  session->list_is_open = FALSE;
}

void session_close_json(Session *session) {
  g_string_append(session->out, "}\n");
}

void session_json_position(Session *session, const PursuitPosition *position, Evaluation value) {
  json_value_members(session->out, &session->view, value);
  json_key(session->out, "position");
  json_position(session->out, &session->view, position);
}

gboolean session_check_output(const Session *session, const char *path, GError **error) {
  const Setup *setup = session->setup;
  return check_is_no_input(path, *setup->ruleset, (char *[]){setup->source, NULL}, error);
}

gboolean session_save_lines(Session *session, const char *path, const char *key, LinesFunc fill,
                            gpointer data, GError **error) {
  if (!session_check_output(session, path, error)) return FALSE;
  g_autofree char *opening =
      session->json && g_str_equal(path, "-") ? g_strdup_printf("{\"%s\": [", key) : NULL;
  Lines lines = {.opening = opening};
  gboolean ok = save_lines(path, &lines, fill, data, error);
  if (opening && ok && !lines.count) g_string_append(session->out, opening);
  session->list_is_open = opening && (ok || lines.count);
  return ok;
}

void session_open_json_for_file(Session *session, const char *path) {
  session_open_json(session);
  if (g_str_equal(path, "-")) return;
  json_text_member(session->out, "wrote", path);
}
