/* Commands that write files. */
#include "console.h"
#include "game/outside.h"
#include "proof.h"
#include "repl/commands.h"
#include "solve/listing.h"
#include "view/json.h"

typedef struct {
  const PursuitRuleset *ruleset;
  const CommandLine *options;
  PursuitSolution *solution;
  gboolean json;
  Lines *lines;
  GString *line;
  char **turns; /* their texts, as they are met */
  guint64 rows;
} Export;

typedef struct {
  const Export *export;
  View view;                               /* of the game that this thread has */
  const PursuitPosition *position, *after; /* the second follows the best move, or is NULL */
  Evaluation value;
} Row;

static const RecordKey csv_keys[] = {KEY_WINNER, KEY_PLIES, KEY_COST, KEY_CHANCE, KEY_EXPECTED};

static void csv_header(const Export *export) {
  const PursuitGame *game = pursuit_solution_game(export->solution);
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(game, i)); i++) {
    csv_text(export->line, field->name);
    g_string_append_c(export->line, ',');
  }
  g_string_append(export->line, "turn");
  for (guint i = 0; i < G_N_ELEMENTS(csv_keys); i++)
    if (game_has_key(game, csv_keys[i])) csv_next_text(export->line, key_names[csv_keys[i]]);
  csv_next_text(export->line, "best");
  lines_write(export->lines, export->line);
}

/* Threads may meet a turn at once. */
static const char *turn_of(const Row *row) {
  char **turn = &row->export->turns[pursuit_position_turn(row->position)];
  if (!g_atomic_pointer_get(turn)) {
    char *text = turn_text(&row->view, row->position);
    if (!g_atomic_pointer_compare_and_exchange(turn, NULL, text)) g_free(text);
  }
  return g_atomic_pointer_get(turn);
}

static void csv_row(GString *out, const Row *row) {
  for (guint i = 0; pursuit_game_field(row->view.game, i); i++) {
    gsize start = out->len;
    position_append_text(out, row->position, i);
    csv_quote_from(out, start);
    g_string_append_c(out, ',');
  }
  csv_text(out, turn_of(row));
  for (guint i = 0; i < G_N_ELEMENTS(csv_keys); i++)
    if (game_has_key(row->view.game, csv_keys[i]))
      csv_next_cell(out, value_cell(&row->view, row->value, csv_keys[i]));
  gsize start = g_string_append_c(out, ',')->len;
  if (row->after) describe_move(out, &row->view, row->position, row->after);
  csv_quote_from(out, start);
}

static void json_row(GString *out, const Row *row) {
  append_text(out, "{\"position\": {");
  json_field_members(out, &row->view, row->position);
  json_key(out, "turn");
  json_label(out, turn_of(row));
  g_string_append_c(out, '}');
  json_value_members(out, &row->view, row->value);
  g_autoptr(GString) best = row->after ? g_string_new(NULL) : NULL;
  if (best) describe_move(best, &row->view, row->position, row->after);
  json_text_member(out, "best", best ? best->str : NULL);
  g_string_append_c(out, '}');
}

static gboolean write_row(PursuitSolution *solution, const PursuitPosition *position,
                          PursuitValue value, GString *out, gpointer data, GError **error) {
  const Export *export = data;
  Row row = {
      export, {export->ruleset, pursuit_solution_game(solution), FALSE}, .position = position};
  g_autoptr(PursuitPosition) after = NULL;
  if ((!pursuit_position_is_random(position) &&
       !pursuit_solution_best_move(solution, position, &after, error)) ||
      !evaluate_value(row.view.game, solution, position, value, &row.value, error))
    return FALSE;
  row.after = after;
  (export->json ? json_row : csv_row)(out, &row);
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
  if (!export->json) csv_header(export);
  return solution_list(export->solution, (Lister){write_row, take_row, export}, error) ||
         options_suggest_reachable(export->options, error);
}

gboolean run_export(Session *session, char **words, GError **error) {
  const char *path = words[0];
  g_autoptr(GString) line = g_string_new(NULL);
  gboolean json = has_extension(path, ".jsonl") || has_extension(path, ".ndjson") ||
                  has_extension(path, ".json") || (session->json && !has_extension(path, ".csv"));
  g_autoptr(GPtrArray) turns = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_set_size(turns, (gint)view_turn_count(&session->view));
  Export export = {.ruleset = session->view.ruleset,
                   .options = session->options,
                   .solution = session->solution,
                   .json = json,
                   .line = line,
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
