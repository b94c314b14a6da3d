#include "view/describe.h"

#include "view/escape.h"

const char *view_winner(const View *view, guint winner) {
  return pursuit_ruleset_winner_name(view->ruleset, winner);
}

const char *view_mover(const View *view, const PursuitPosition *position) {
  return view_winner(view, pursuit_position_player(position));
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
  static const char *const colours[] = {"\033[36m", "\033[33m", "\033[2m"};
  if (view->colour) g_string_append(out, colours[winner]);
  g_string_append(out, text);
  if (view->colour) g_string_append(out, "\033[0m");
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
    g_autofree char *text = pursuit_position_text(position, i);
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
    g_autofree char *from = pursuit_position_text(before, i);
    g_autofree char *to = pursuit_position_text(after, i);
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

/* Where the plies begin. */
static guint first_placed(GPtrArray *line) {
  guint first = 0;
  while (first + 1 < line->len && pursuit_position_placing(line->pdata[first]) >= 0) first++;
  return first;
}

char *line_ending(GPtrArray *line, GError **error) {
  const PursuitPosition *last = line->pdata[line->len - 1];
  char *ending = NULL;
  if (!pursuit_position_ending(last, &ending, error)) return NULL;
  if (ending) return ending;
  guint first = first_placed(line), ply = 0;
  while (!pursuit_position_equal(line->pdata[first + ply], last)) ply++;
  return ply ? g_strdup_printf("the position after ply %u repeats", ply)
             : g_strdup("the first position repeats");
}

gboolean describe_line(GString *out, const View *view, GPtrArray *line, const char *indent,
                       GError **error) {
  g_autofree char *ending = line_ending(line, error);
  if (!ending) return FALSE;
  guint first = first_placed(line);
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

void json_value_members(GString *out, const View *view, PursuitValue value) {
  json_key(out, "winner");
  json_text(out, view_winner(view, value.winner));
  json_key(out, "plies");
  json_count(out, value.plies);
  json_key(out, "rounds");
  json_count(out, value.rounds);
}

void json_counts_member(GString *out, const View *view, const guint64 counts[3]) {
  json_key(out, "positions");
  g_string_append_c(out, '{');
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++) {
    json_key(out, view_winner(view, winner));
    g_string_append_printf(out, "%" G_GUINT64_FORMAT, counts[winner]);
  }
  g_string_append_c(out, '}');
}

void json_vertex(GString *out, const View *view, PursuitVertex vertex) {
  g_autofree char *label = pursuit_graph_label(pursuit_game_graph(view->game), vertex);
  json_label(out, label);
}

static void json_field(GString *out, const View *view, const PursuitPosition *position,
                       guint index) {
  const PursuitField *field = pursuit_game_field(view->game, index);
  gboolean is_list = field->kind == PURSUIT_FIELD_TEAM || field->kind == PURSUIT_FIELD_FLAGS;
  json_key(out, field->name);
  if (is_list) g_string_append_c(out, '[');
  if (field_is_piece(field)) {
    guint copies;
    const PursuitVertex *vertices = pursuit_position_vertices(position, index, &copies);
    for (guint i = 0; i < copies; i++) {
      if (is_list) json_next(out);
      json_vertex(out, view, vertices[i]);
    }
  } else {
    g_autofree char *numbers = pursuit_position_text(position, index);
    g_string_append(out, numbers);
  }
  if (is_list) g_string_append_c(out, ']');
}

void json_field_members(GString *out, const View *view, const PursuitPosition *position) {
  for (guint i = 0; pursuit_game_field(view->game, i); i++)
    if (!is_unplaced(view, position, i)) json_field(out, view, position, i);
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
  json_key(out, "line");
  g_string_append_c(out, '[');
  for (guint i = first_placed(line); i < line->len; i++) {
    json_next(out);
    json_position(out, view, line->pdata[i]);
  }
  g_string_append_c(out, ']');
  json_key(out, "ending");
  json_text(out, ending);
  return TRUE;
}

void json_move(GString *out, const View *view, const PursuitPosition *before,
               const PursuitMove *move) {
  g_autoptr(GString) words = g_string_new(NULL);
  describe_move(words, view, before, move->position);
  g_string_append(out, "{\"move\": ");
  json_text(out, words->str);
  json_value_members(out, view, move->value);
  json_key(out, "position");
  json_position(out, view, move->position);
  g_string_append_c(out, '}');
}
