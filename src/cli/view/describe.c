#include "view/describe.h"

#include "console.h"
#include "printable.h"
#include "view/escape.h"

const char *view_winner(const View *view, guint winner) {
  return pursuit_ruleset_winner_name(view->ruleset, winner);
}

const char *view_mover(const View *view, const PursuitPosition *position) {
  return view_winner(view, pursuit_position_player(position));
}

char *view_label(const View *view, PursuitVertex vertex) {
  g_autofree char *label = pursuit_graph_label(pursuit_game_graph(view->game), vertex);
  return printable_name(label);
}

static char *field_text(const PursuitPosition *position, guint field) {
  g_autofree char *text = pursuit_position_text(position, field);
  return printable_name(text);
}

gboolean field_is_piece(const PursuitField *field) {
  return field->kind == PURSUIT_FIELD_PIECE || field->kind == PURSUIT_FIELD_TEAM;
}

gboolean is_unplaced(const View *view, const PursuitPosition *position, guint field) {
  guint copies;
  pursuit_position_vertices(position, field, &copies);
  return copies == 0 && field_is_piece(pursuit_game_field(view->game, field));
}

gboolean has_few_goals(const View *view) {
  guint32 n = pursuit_graph_vertex_count(pursuit_game_graph(view->game)), goals = 0;
  for (PursuitVertex v = 0; v < n; v++) goals += pursuit_game_is_goal(view->game, v);
  return goals > 0 && goals <= (n + 1) / 2;
}

void append_coloured(GString *out, const View *view, guint winner, const char *text) {
  static const Colour colours[] = {COLOUR_CYAN, COLOUR_YELLOW, COLOUR_FAINT};
  if (view->colour) g_string_append(out, console_colour_code(colours[winner]));
  g_string_append(out, text);
  if (view->colour) g_string_append(out, console_colour_code(COLOUR_PLAIN));
}

void append_quantity(GString *out, guint64 count, const char *one, const char *many) {
  append_integer(out, (gint64)count);
  g_string_append_c(out, ' ');
  g_string_append(out, count == 1 ? one : many);
}

void describe_act(GString *out, const View *view, guint player, const char *verb) {
  const char *name = view_winner(view, player);
  gsize length = strlen(name);
  gboolean plural = length > 2 && name[length - 1] == 's' && !strchr("aisu", name[length - 2]);
  append_coloured(out, view, player, name);
  g_string_append_c(out, ' ');
  g_string_append(out, verb);
  if (!plural) g_string_append_c(out, 's');
}

void describe_value(GString *out, const View *view, PursuitValue value) {
  if (value.winner == PURSUIT_DRAW) {
    append_coloured(out, view, PURSUIT_DRAW, "draw");
    return;
  }
  describe_act(out, view, value.winner, "win");
  g_string_append(out, value.plies < 0 ? " by endless play" : " in ");
  if (value.plies >= 0) append_quantity(out, value.plies, "ply", "plies");
}

void describe_size(GString *out, const PursuitGraph *graph) {
  gboolean directed = pursuit_graph_is_directed(graph);
  append_quantity(out, pursuit_graph_vertex_count(graph), "vertex", "vertices");
  g_string_append(out, " and ");
  append_quantity(out, pursuit_graph_edge_count(graph), directed ? "directed edge" : "edge",
                  directed ? "directed edges" : "edges");
}

void describe_counts(GString *out, const View *view, const guint64 counts[3]) {
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++)
    g_string_append_printf(out, "%s %s %" G_GUINT64_FORMAT,
                           winner ? "," : "positions:", view_winner(view, winner), counts[winner]);
}

char *turn_text(const View *view, const PursuitPosition *position) {
  const char *player = view_mover(view, position);
  guint turn = pursuit_position_turn(position);
  if (turn == 0 || pursuit_position_placing(position) >= 0) return g_strdup(player);
  g_autofree char *setting = g_strconcat("turn=", player, NULL);
  g_autoptr(PursuitPosition) named =
      pursuit_position_with(position, (const char *[]){setting, NULL}, NULL);
  if (named && pursuit_position_turn(named) == turn) return g_strdup(player);
  return g_strdup_printf("%u", turn + 1);
}

void describe_fields(GString *out, const View *view, const PursuitPosition *position) {
  gsize start = out->len;
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(view->game, i)); i++) {
    if (is_unplaced(view, position, i)) continue;
    g_autofree char *text = field_text(position, i);
    g_string_append_printf(out, "%s%s=%s", out->len > start ? " " : "", field->name, text);
  }
}

void describe_position(GString *out, const View *view, const PursuitPosition *position) {
  gsize start = out->len;
  describe_fields(out, view, position);
  g_autofree char *turn = turn_text(view, position);
  g_string_append_printf(out, "%sturn=%s", out->len > start ? " " : "", turn);
}

void describe_move(GString *out, const View *view, const PursuitPosition *before,
                   const PursuitPosition *after) {
  gsize start = out->len;
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(view->game, i)); i++) {
    g_autofree char *from = field_text(before, i);
    g_autofree char *to = field_text(after, i);
    if (is_unplaced(view, after, i)) continue;
    if (!is_unplaced(view, before, i) && g_str_equal(from, to)) continue;
    if (out->len > start) g_string_append(out, ", ");
    if (is_unplaced(view, before, i))
      g_string_append_printf(out, "%s starts on %s", field->name, to);
    else
      g_string_append_printf(out, "%s %s -> %s", field->name, *from ? from : "none",
                             *to ? to : "none");
  }
  View plain = {view->ruleset, view->game, FALSE};
  if (out->len == start) describe_act(out, &plain, pursuit_position_player(before), "stay");
}

guint line_first_placed(GPtrArray *line) {
  guint first = 0;
  while (first + 1 < line->len && pursuit_position_placing(line->pdata[first]) >= 0) first++;
  return first;
}

char *line_ending(GPtrArray *line, GError **error) {
  const PursuitPosition *last = line->pdata[line->len - 1];
  char *ending = NULL;
  if (!pursuit_position_ending(last, &ending, error)) return NULL;
  if (ending) return ending;
  guint first = line_first_placed(line), ply = 0;
  while (!pursuit_position_equal(line->pdata[first + ply], last)) ply++;
  return ply ? g_strdup_printf("the position after ply %u repeats", ply)
             : g_strdup("the first position repeats");
}

gboolean describe_line(GString *out, const View *view, GPtrArray *line, const char *indent,
                       GError **error) {
  g_autofree char *ending = line_ending(line, error);
  if (!ending) return FALSE;
  guint first = line_first_placed(line);
  for (guint i = 0; i < line->len; i++) {
    if (i > 0) {
      g_string_append(out, indent);
      if (i > first) g_string_append_printf(out, "%u. ", i - first);
      describe_move(out, view, line->pdata[i - 1], line->pdata[i]);
      g_string_append_c(out, '\n');
    }
    if (i != first) continue;
    g_string_append_printf(out, "%sfrom ", indent);
    describe_position(out, view, line->pdata[i]);
    g_string_append_c(out, '\n');
  }
  g_string_append_printf(out, "%s%s\n", indent, ending);
  return TRUE;
}
