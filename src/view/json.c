#include "view/json.h"

#include "game/outside.h"
#include "graph/graph.h"

void json_value_members(GString *out, const View *view, Evaluation value) {
  static const RecordKey keys[] = {KEY_WINNER, KEY_PLIES,    KEY_ROUNDS,
                                   KEY_CHANCE, KEY_EXPECTED, KEY_COST};
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    if (game_has_key(view->game, keys[i])) json_cell(out, value_cell(view, value, keys[i]));
}

void json_counts_member(GString *out, const View *view, const guint64 counts[3]) {
  json_open(out, "positions", '{');
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++) {
    json_key(out, counted_name(view, winner));
    g_string_append_printf(out, "%" G_GUINT64_FORMAT, counts[winner]);
  }
  g_string_append_c(out, '}');
}

void json_vertex(GString *out, const View *view, PursuitVertex vertex) {
  Label label = graph_label(pursuit_game_graph(view->game), vertex);
  if (label.name)
    json_text(out, label.name);
  else
    append_integer(out, label.number);
}

void json_members(GString *out, const View *view, const PursuitPosition *position, guint field,
                  const char *comma) {
  g_autoptr(GArray) ends = pursuit_position_members(position, field);
  gboolean are_edges = pursuit_game_field(view->game, field)->kind == PURSUIT_FIELD_EDGE_SET;
  for (guint i = 0; i < ends->len; i++) {
    if (i) g_string_append(out, comma);
    if (are_edges && i % 2 == 0) g_string_append_c(out, '[');
    json_vertex(out, view, g_array_index(ends, PursuitVertex, i));
    if (are_edges && i % 2 == 1) g_string_append_c(out, ']');
  }
}

void json_field_member(GString *out, const View *view, const PursuitPosition *position,
                       guint index) {
  const PursuitField *field = pursuit_game_field(view->game, index);
  gboolean is_list = field_is_list(field);
  json_key(out, field->name);
  if (is_list) g_string_append_c(out, '[');
  if (field_is_piece(field)) {
    guint copies;
    const PursuitVertex *vertices = pursuit_position_vertices(position, index, &copies);
    if (!copies && !is_list) json_text(out, NULL);
    for (guint i = 0; i < copies; i++) {
      if (is_list) json_next(out);
      json_vertex(out, view, vertices[i]);
    }
    if (field->hidden && pursuit_position_has_off(position, index)) {
      json_text_item(out, NULL);
    }
  } else if (field_is_set(field)) {
    json_members(out, view, position, index, ", ");
  } else {
    position_append_text(out, position, index);
  }
  if (is_list) g_string_append_c(out, ']');
}

void json_field_members(GString *out, const View *view, const PursuitPosition *position) {
  for (guint i = 0; pursuit_game_field(view->game, i); i++)
    if (pursuit_position_is_placed(position, i)) json_field_member(out, view, position, i);
}

void json_position(GString *out, const View *view, const PursuitPosition *position) {
  g_autofree char *turn = turn_text(view, position);
  g_string_append_c(out, '{');
  json_field_members(out, view, position);
  json_key(out, "turn");
  json_label(out, turn);
  g_string_append_c(out, '}');
}

gboolean json_line_members(GString *out, const View *view, GPtrArray *line, GError **error) {
  g_autofree char *ending = line_ending(line, error);
  if (!ending) return FALSE;
  json_open(out, "line", '[');
  for (guint i = line_first_placed(line); i < line->len; i++) {
    json_next(out);
    json_position(out, view, line->pdata[i]);
  }
  g_string_append_c(out, ']');
  json_text_member(out, "ending", ending);
  return TRUE;
}

gboolean json_move_members(GString *out, const View *view, PursuitSolution *solution,
                           const PursuitPosition *before, const PursuitMove *move, GError **error) {
  const PursuitPosition *after = move->position;
  Evaluation value;
  if (!evaluate_move(view->game, solution, before, move, &value, error)) return FALSE;
  g_autoptr(GString) words = g_string_new(NULL);
  describe_move(words, view, before, after);
  json_text_member(out, "move", words->str);
  if (pursuit_position_is_random(before)) {
    json_key(out, "probability");
    append_odds_number(out, pursuit_position_probability(after));
  }
  json_value_members(out, view, value);
  json_key(out, "position");
  json_position(out, view, after);
  return TRUE;
}

gboolean json_moves_member(GString *out, const View *view, PursuitSolution *solution,
                           const PursuitPosition *before, const GArray *moves, guint count,
                           GError **error) {
  json_open(out, "moves", '[');
  for (guint i = 0; i < count; i++) {
    json_open(out, NULL, '{');
    if (!json_move_members(out, view, solution, before, &g_array_index(moves, PursuitMove, i),
                           error))
      return FALSE;
    g_string_append_c(out, '}');
  }
  g_string_append_c(out, ']');
  return TRUE;
}

gboolean json_marks_member(GString *out, const View *view, const PursuitPosition *position,
                           GError **error) {
  g_autoptr(GHashTable) marks = pursuit_position_marks(position, error);
  if (!marks || !g_hash_table_size(marks)) return marks != NULL;
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  g_string_append(out, ", \"marks\": {");
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(graph); v++) {
    const char *mark = g_hash_table_lookup(marks, GUINT_TO_POINTER(v));
    if (!mark) continue;
    g_autofree char *label = pursuit_graph_label(graph, v);
    json_text_member(out, label, mark);
  }
  g_string_append_c(out, '}');
  return TRUE;
}
