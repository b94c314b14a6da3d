/* Commands that write files. */
#include "console.h"
#include "proof.h"
#include "repl/commands.h"
#include "solve/listing.h"
#include "view/export_row.h"
#include "view/json.h"

typedef struct {
  const PursuitRuleset *ruleset;
  const CommandLine *options;
  PursuitSolution *solution;
  gboolean json;
  Lines *lines;
  GString *line;
  guint64 rows;
} Export;

static gboolean write_row(const ListedPosition *listed, GString *out, gpointer data,
                          GError **error) {
  const Export *export = data;
  ExportRow row = {.view = {export->ruleset, pursuit_solution_game(listed->solution), FALSE},
                   .json = export->json,
                   .position = listed->position,
                   .after = listed->after,
                   .phrases = listed->phrases};
  if (!evaluate_value(row.view.game, listed->solution, row.position, listed->value, &row.value,
                      error))
    return FALSE;
  export_row(out, &row);
  return TRUE;
}

static gboolean take_row(const char *text, gpointer data) {
  Export *export = data;
  export->rows++;
  return lines_write(export->lines, g_string_append(export->line, text));
}

static gboolean export_all(Lines *lines, gpointer data, GError **error) {
  Export *export = data;
  export->lines = lines;
  if (!export->json) {
    export_header(export->line, pursuit_solution_game(export->solution));
    lines_write(lines, export->line);
  }
  return solution_list(export->solution, (Lister){write_row, take_row, export}, error) ||
         options_suggest_reachable(export->options, error);
}

gboolean run_export(Session *session, char **words, GError **error) {
  const char *path = words[0];
  g_autoptr(GString) line = g_string_new(NULL);
  gboolean json = has_extension(path, ".jsonl") || has_extension(path, ".ndjson") ||
                  has_extension(path, ".json") || (session->json && !has_extension(path, ".csv"));
  Export export = {.ruleset = session->view.ruleset,
                   .options = session->options,
                   .solution = session->solution,
                   .json = json,
                   .line = line};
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
