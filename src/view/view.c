#include "view/view.h"

#include <stdlib.h>

#include "game/outside.h"
#include "view/escape.h"
#include "view/printable.h"

const char *view_title(const View *view) {
  const char *title = pursuit_graph_title(pursuit_game_graph(view->game));
  return title ? title : pursuit_ruleset_title(view->ruleset);
}

const char *view_winner(const View *view, guint winner) {
  return pursuit_ruleset_winner_name(view->ruleset, winner);
}

guint winner_named(const PursuitRuleset *ruleset, const char *name) {
  guint winner = 0;
  while (winner <= PURSUIT_DRAW && !g_str_equal(name, pursuit_ruleset_winner_name(ruleset, winner)))
    winner++;
  return winner;
}

const char *view_mover(const View *view, const PursuitPosition *position) {
  return view_winner(view, pursuit_position_player(position));
}

char *view_label(const View *view, PursuitVertex vertex) {
  g_autofree char *label = pursuit_graph_label(pursuit_game_graph(view->game), vertex);
  return printable_name(label);
}

void append_quoted_label(GString *setting, const View *view, PursuitVertex vertex) {
  g_autofree char *label = pursuit_graph_label(pursuit_game_graph(view->game), vertex);
  g_autoptr(GString) doubled = g_string_new(label);
  g_string_replace(doubled, "\"", "\"\"", 0);
  g_string_append_printf(setting, "\"%s\"", doubled->str);
}

char *field_text(const PursuitPosition *position, guint field) {
  GString *text = g_string_new(NULL);
  append_field(text, position, field);
  return g_string_free(text, FALSE);
}

void append_field(GString *out, const PursuitPosition *position, guint field) {
  gsize start = out->len;
  position_append_text(out, position, field);
  make_printable_from(out, start, "");
}

gboolean field_is_set(const PursuitField *field) {
  return field->kind == PURSUIT_FIELD_VERTEX_SET || field->kind == PURSUIT_FIELD_EDGE_SET;
}

gboolean field_is_list(const PursuitField *field) {
  return (field->kind != PURSUIT_FIELD_PIECE && field->kind != PURSUIT_FIELD_VARIABLE) ||
         field->hidden;
}

gboolean field_is_piece(const PursuitField *field) {
  return field->kind == PURSUIT_FIELD_PIECE || field->kind == PURSUIT_FIELD_TEAM;
}

guint view_piece_count(const View *view) {
  guint count = 0;
  const PursuitField *field;
  while ((field = pursuit_game_field(view->game, count)) && field_is_piece(field)) count++;
  return count;
}

guint view_turn_count(const View *view) {
  for (guint count = 0;; count++) {
    g_autofree char *name = pursuit_game_turn_name(view->game, count);
    if (!name) return count;
  }
}

int view_first_field_of(const View *view, PursuitFieldKind kind) {
  const PursuitField *field;
  for (int i = 0; (field = pursuit_game_field(view->game, i)); i++)
    if (field->kind == kind) return i;
  return -1;
}

int view_hidden_piece(const View *view) {
  const PursuitField *field;
  for (int i = 0; (field = pursuit_game_field(view->game, i)); i++)
    if (field->hidden) return i;
  return -1;
}

int view_uncertain_piece(const View *view, const PursuitPosition *position) {
  int hidden = view_hidden_piece(view);
  guint count = 0;
  if (hidden >= 0) pursuit_position_vertices(position, hidden, &count);
  return count > 1 ? hidden : -1;
}

gboolean piece_has_moved(const View *view, const PursuitPosition *before,
                         const PursuitPosition *after, guint field) {
  return position_differs(before, after, field) && !pursuit_game_field(view->game, field)->hidden;
}

static int compare_vertices(const void *a, const void *b) {
  PursuitVertex u = *(const PursuitVertex *)a, v = *(const PursuitVertex *)b;
  return (u > v) - (u < v);
}

gboolean piece_is_on(const PursuitPosition *position, guint field, PursuitVertex vertex) {
  guint count;
  const PursuitVertex *vertices = pursuit_position_vertices(position, field, &count);
  return count && bsearch(&vertex, vertices, count, sizeof vertex, compare_vertices);
}

gboolean has_edge(const PursuitGraph *graph, PursuitVertex from, PursuitVertex to) {
  guint32 count;
  const PursuitVertex *next = pursuit_graph_neighbours(graph, from, &count);
  return count && bsearch(&to, next, count, sizeof to, compare_vertices);
}

gboolean next_edge(const PursuitGraph *graph, Edge *edge) {
  for (; edge->from < pursuit_graph_vertex_count(graph); edge->from++, edge->passed = 0) {
    guint32 count;
    const PursuitVertex *next = pursuit_graph_neighbours(graph, edge->from, &count);
    while (edge->passed < count) {
      edge->to = next[edge->passed++];
      if (edge->from <= edge->to || pursuit_graph_is_directed(graph)) return TRUE;
    }
  }
  return FALSE;
}

PursuitPosition *position_with_turn(const View *view, const PursuitPosition *position,
                                    guint player) {
  g_autofree char *setting = g_strconcat("turn=", view_winner(view, player), NULL);
  return pursuit_position_with(position, (const char *[]){setting, NULL}, NULL);
}

gboolean has_few_goals(const View *view) {
  guint32 n = pursuit_graph_vertex_count(pursuit_game_graph(view->game)), goals = 0;
  for (PursuitVertex v = 0; v < n; v++) goals += pursuit_game_is_goal(view->game, v);
  return goals > 0 && goals <= (n + 1) / 2;
}

void append_coloured(GString *out, const View *view, guint winner, const char *text) {
  static const Colour colours[] = {COLOUR_CYAN, COLOUR_YELLOW, COLOUR_FAINT};
  if (view->colour) g_string_append(out, colour_code(colours[winner]));
  g_string_append(out, text);
  if (view->colour) g_string_append(out, colour_code(COLOUR_PLAIN));
}

void append_quantity(GString *out, guint64 count, const char *one, const char *many) {
  append_integer(out, (gint64)count);
  g_string_append_c(out, ' ');
  g_string_append(out, count == 1 ? one : many);
}

gboolean is_plural(const char *name) {
  gsize length = strlen(name);
  return length > 2 && name[length - 1] == 's' && !strchr("aisu", name[length - 2]);
}

void describe_act(GString *out, const View *view, guint player, const char *verb) {
  const char *name = view_winner(view, player);
  append_coloured(out, view, player, name);
  g_string_append_c(out, ' ');
  g_string_append(out, verb);
  if (!is_plural(name)) g_string_append_c(out, 's');
}
