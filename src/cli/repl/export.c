/* Commands that write files. */
#include "console.h"
#include "game/outside.h"
#include "proof.h"
#include "repl/commands.h"
#include "view/json.h"

typedef struct {
  View view;
  const CommandLine *options;
  PursuitSolution *solution;
  gboolean json;
  Lines *lines;
  GString *row, *best;
  char **turns; /* their texts, as they are met */
  guint64 rows;
  GError **error;
} Export;

static const RecordKey csv_keys[] = {KEY_WINNER, KEY_PLIES, KEY_COST, KEY_CHANCE, KEY_EXPECTED};

static void csv_header(const Export *export) {
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(export->view.game, i)); i++) {
    csv_text(export->row, field->name);
    g_string_append_c(export->row, ',');
  }
  g_string_append(export->row, "turn");
  for (guint i = 0; i < G_N_ELEMENTS(csv_keys); i++)
    if (game_has_key(export->view.game, csv_keys[i]))
      csv_next_text(export->row, key_names[csv_keys[i]]);
  csv_next_text(export->row, "best");
  lines_write(export->lines, export->row);
}

static const char *turn_of(const Export *export, const PursuitPosition *position) {
  char **turn = &export->turns[pursuit_position_turn(position)];
  return *turn ? *turn : (*turn = turn_text(&export->view, position));
}

static void csv_row(const Export *export, const PursuitPosition *position, Evaluation value) {
  GString *row = export->row;
  for (guint i = 0; pursuit_game_field(export->view.game, i); i++) {
    gsize start = row->len;
    position_append_text(row, position, i);
    csv_quote_from(row, start);
    g_string_append_c(row, ',');
  }
  csv_text(row, turn_of(export, position));
  for (guint i = 0; i < G_N_ELEMENTS(csv_keys); i++)
    if (game_has_key(export->view.game, csv_keys[i]))
      csv_next_cell(row, value_cell(&export->view, value, csv_keys[i]));
  csv_next_text(row, export->best->str);
}

static void json_row(const Export *export, const PursuitPosition *position, Evaluation value) {
  GString *row = export->row;
  append_text(row, "{\"position\": {");
  json_field_members(row, &export->view, position);
  json_key(row, "turn");
  json_label(row, turn_of(export, position));
  g_string_append_c(row, '}');
  json_value_members(row, &export->view, value);
  json_text_member(row, "best", export->best->len ? export->best->str : NULL);
  g_string_append_c(row, '}');
}

static gboolean export_position(const PursuitPosition *position, PursuitValue value,
                                gpointer data) {
  Export *export = data;
  g_autoptr(PursuitPosition) after = NULL;
  Evaluation evaluation;
  if ((!pursuit_position_is_random(position) &&
       !pursuit_solution_best_move(export->solution, position, &after, export->error)) ||
      !evaluate_value(export->view.game, export->solution, position, value, &evaluation,
                      export->error))
    return FALSE;
  g_string_truncate(export->best, 0);
  if (after) describe_move(export->best, &export->view, position, after);
  (export->json ? json_row : csv_row)(export, position, evaluation);
  export->rows++;
  return lines_write(export->lines, export->row);
}

static gboolean export_all(Lines *lines, gpointer data, GError **error) {
  Export *export = data;
  export->lines = lines;
  export->error = error;
  if (!export->json) csv_header(export);
  if (!pursuit_solution_foreach(export->solution, export_position, export, error))
    return options_suggest_reachable(export->options, error);
  return !*error;
}

gboolean run_export(Session *session, char **words, GError **error) {
  const char *path = words[0];
  g_autoptr(GString) row = g_string_new(NULL);
  g_autoptr(GString) best = g_string_new(NULL);
  gboolean json = has_extension(path, ".jsonl") || has_extension(path, ".ndjson") ||
                  has_extension(path, ".json") || (session->json && !has_extension(path, ".csv"));
  g_autoptr(GPtrArray) turns = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_set_size(turns, (gint)view_turn_count(&session->view));
  Export export = {.view = {session->view.ruleset, session->view.game, FALSE},
                   .options = session->options,
                   .solution = session->solution,
                   .json = json,
                   .row = row,
                   .best = best,
                   .turns = (char **)turns->pdata};
  if (!session_save_lines(session, path, "export", export_all, &export, error)) return FALSE;
  if (session->json) {
    session_open_json_for_file(session, path);
    json_count_member(session->out, "rows", (gint64) export.rows);
    session_close_json(session);
  } else if (!g_str_equal(path, "-")) {
    g_string_append_printf(session->out, "wrote %" G_GUINT64_FORMAT " positions to %s\n",
                           export.rows, path);
  }
  return TRUE;
}

static void report_file(Session *session, const char *path) {
  if (session->json) {
    session_open_json_for_file(session, path);
    session_close_json(session);
  } else {
    g_string_append_printf(session->out, "wrote %s\n", path);
  }
}

gboolean run_draw(Session *session, char **words, GError **error) {
  if (!session_check_output(session, words[0], error) ||
      !pursuit_solution_draw(session->solution, session_position(session), words[0], error))
    return FALSE;
  report_file(session, words[0]);
  return TRUE;
}

gboolean run_save(Session *session, char **words, GError **error) {
  if (!session_check_output(session, words[0], error) ||
      !solution_save(words[0], session->solution, error))
    return FALSE;
  report_file(session, words[0]);
  return TRUE;
}

/* Other programs would take a file with one of these names for that format. */
static gboolean check_graph_path(const char *path, GError **error) {
  static const char *const others[] = {".adjlist", ".col", ".csv", ".d6",  ".dot", ".g6", ".gml",
                                       ".graphml", ".gv",  ".lay", ".mtx", ".net", ".s6", ".tsv"};
  for (guint i = 0; i < G_N_ELEMENTS(others); i++)
    if (has_extension(path, others[i]))
      return refuse(error, PURSUIT_ERROR_USAGE,
                    "write saves a maze or JSON, and not %s; end the name in .txt or .json",
                    others[i]);
  return TRUE;
}

gboolean run_write(Session *session, char **words, GError **error) {
  const char *path = words[0];
  if (!check_graph_path(path, error)) return FALSE;
  gboolean wants_json = has_extension(path, ".json") || has_extension(path, ".jsonl");
  g_autofree char *text =
      pursuit_graph_to_text(pursuit_game_graph(session->view.game), !wants_json);
  if (!g_str_equal(path, "-")) {
    if (!whole_file_write_bytes(path, text, strlen(text), error)) return FALSE;
    report_file(session, path);
  } else if (session->json) {
    g_string_append(session->out, "{\"text\": ");
    json_text(session->out, text);
    session_close_json(session);
  } else {
    g_string_append(session->out, text);
  }
  return TRUE;
}
