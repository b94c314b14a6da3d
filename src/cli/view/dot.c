#include "view/dot.h"

#include "view/chart.h"
#include "view/graphviz.h"

#define MAX_ARROWED_PLIES 60

/* Blue and orange stay distinct for colour-blind readers. */
static const char *const fills[] = {"#cfe5f7", "#fbd9b5", "#e4e4e4"};
static const char *const inks[] = {"#1565a8", "#c25400"};

typedef struct {
  PursuitVertex from, to;
  guint player;
  guint64 plies; /* bit i is set if ply i takes this step */
} Arrow;

typedef struct {
  GString *out;
  const View *view;
  const PursuitGraph *graph;
  const PursuitPosition *position;
  const char *link; /* DOT's edge operator */
  int charted;      /* the piece whose vertex decides the colours, or -1 */
  const ChartEntry *chart;
  GArray *arrows;
  GHashTable *marks;
  GPtrArray *notes; /* rows of the legend, for what arrows cannot show */
  gboolean marks_goals;
} Drawing;

/* Labels are HTML-like, where only markup and Graphviz's backslash codes need escapes. */
static void append_text(GString *out, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(*text ? text : " ", -1);
  for (char *c = valid; *c; c++)
    if (g_ascii_iscntrl(*c)) *c = ' ';
  g_autofree char *escaped = g_markup_escape_text(valid, -1);
  for (const char *c = escaped; *c; c++) {
    if (*c == '\\') g_string_append_c(out, '\\');
    g_string_append_c(out, *c);
  }
}

/* Names the pieces on the vertex, and returns the owner of the last, or -1. */
static int append_pieces(const Drawing *drawing, PursuitVertex vertex) {
  int owner = -1;
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(drawing->view->game, i)); i++) {
    if ((int)i == view_uncertain_piece(drawing->view, drawing->position)) continue;
    guint copies;
    const PursuitVertex *vertices = pursuit_position_vertices(drawing->position, i, &copies);
    for (guint copy = 0; copy < copies; copy++) {
      if (vertices[copy] != vertex) continue;
      owner = (int)field->player;
      g_string_append_printf(drawing->out, "<br/><font point-size=\"10\" color=\"%s\"><b>",
                             inks[owner]);
      append_text(drawing->out, field->name);
      g_string_append(drawing->out, "</b></font>");
    }
  }
  return owner;
}

/* An uncertain vertex is split between the players' colours, in proportion to their chances. */
static void append_fill(GString *out, Evaluation value) {
  if (!is_uncertain(value)) {
    g_string_append_printf(out, ", fillcolor=\"%s\"", fills[value.winner]);
    return;
  }
  g_autofree char *share = odds_in_brief(value);
  g_string_append_printf(out, ", fillcolor=\"%s;0%s:%s\"", fills[0], share, fills[1]);
}

static void draw_vertex(const Drawing *drawing, PursuitVertex v) {
  GString *out = drawing->out;
  g_autofree char *label = pursuit_graph_label(drawing->graph, v);
  g_string_append_printf(out, "  v%u [label=<", v);
  append_text(out, label);
  const char *mark = g_hash_table_lookup(drawing->marks, GUINT_TO_POINTER(v));
  if (mark) {
    g_string_append(out, "<br/><font point-size=\"10\"><i>");
    append_text(out, mark);
    g_string_append(out, "</i></font>");
  }
  gboolean is_valued = drawing->chart && drawing->chart[v].kind == ENTRY_VALUED;
  g_autofree char *odds = is_valued && drawing->chart[v].value.chance >= 0
                              ? odds_in_brief(drawing->chart[v].value)
                              : NULL;
  if (odds && *odds) g_string_append_printf(out, "<br/><font point-size=\"10\">%s</font>", odds);
  int owner = append_pieces(drawing, v);
  g_string_append_c(out, '>');
  if (owner >= 0) g_string_append_printf(out, ", color=\"%s\", penwidth=2.5", inks[owner]);
  if (is_valued) append_fill(out, drawing->chart[v].value);
  int hidden = view_hidden_piece(drawing->view);
  if (hidden >= 0 && piece_is_on(drawing->position, hidden, v))
    g_string_append_printf(out, ", fillcolor=\"%s\"",
                           fills[pursuit_game_field(drawing->view->game, hidden)->player]);
  if (drawing->marks_goals && pursuit_game_is_goal(drawing->view->game, v))
    g_string_append(out, ", peripheries=2");
  int row, column;
  if (pursuit_graph_coords(drawing->graph, v, &row, &column))
    g_string_append_printf(out, ", pos=\"%d,%d!\"", column, -row);
  g_string_append(out, "];\n");
}

static Arrow *find_arrow(const Drawing *drawing, PursuitVertex from, PursuitVertex to,
                         guint player) {
  for (guint i = 0; i < drawing->arrows->len; i++) {
    Arrow *arrow = &g_array_index(drawing->arrows, Arrow, i);
    if (arrow->from == from && arrow->to == to && arrow->player == player) return arrow;
  }
  return NULL;
}

static void add_arrow(const Drawing *drawing, PursuitHop hop, guint player, guint ply) {
  Arrow arrow = {hop.from, hop.to, player, 1ULL << ply};
  Arrow *same = find_arrow(drawing, hop.from, hop.to, player);
  if (same)
    same->plies |= arrow.plies;
  else
    g_array_append_val(drawing->arrows, arrow);
}

/* An arrow for each copy that moves, and a note if a copy enters or leaves the board. */
static gboolean add_ply(const Drawing *drawing, GPtrArray *line, guint ply, GError **error) {
  const PursuitPosition *before = line->pdata[ply - 1], *after = line->pdata[ply];
  g_autoptr(GArray) hops = pursuit_position_hops(before, after, error);
  if (!hops) return FALSE;
  gboolean needs_note = FALSE;
  for (guint i = 0; i < hops->len; i++) {
    PursuitHop hop = g_array_index(hops, PursuitHop, i);
    if (hop.from == hop.to) continue;
    if (hop_enters_board(hop) || hop_leaves_board(hop))
      needs_note = TRUE;
    else
      add_arrow(drawing, hop, pursuit_position_player(before), ply);
  }
  if (!needs_note) return TRUE;
  GString *note = g_string_new(NULL);
  g_string_printf(note, "Ply %u: ", ply);
  describe_move(note, drawing->view, before, after);
  g_ptr_array_add(drawing->notes, g_string_free(note, FALSE));
  return TRUE;
}

static void note_pieces_off_board(const Drawing *drawing) {
  for (guint i = 0; i < view_piece_count(drawing->view); i++) {
    if (!has_copies_off(drawing->view, drawing->position, i)) continue;
    const PursuitField *piece = pursuit_game_field(drawing->view->game, i);
    g_ptr_array_add(drawing->notes,
                    g_strdup_printf("Off the board at first: %s%s",
                                    piece->kind == PURSUIT_FIELD_TEAM ? "copies of " : "",
                                    piece->name));
  }
}

/* An arrow along an edge stands for it; a dashed one is a jump. */
static void draw_arrow(const Drawing *drawing, const Arrow *arrow) {
  g_string_append_printf(drawing->out,
                         "  v%u %s v%u [dir=forward, penwidth=2, style=%s, color=\"%s\", "
                         "fontcolor=\"%s\", label=\"",
                         arrow->from, drawing->link, arrow->to,
                         has_edge(drawing->graph, arrow->from, arrow->to) ? "solid" : "dashed",
                         inks[arrow->player], inks[arrow->player]);
  const char *separator = " ";
  for (guint ply = 1; ply <= MAX_ARROWED_PLIES; ply++) {
    if (!(arrow->plies >> ply & 1)) continue;
    g_string_append_printf(drawing->out, "%s%u", separator, ply);
    separator = ",";
  }
  g_string_append(drawing->out, " \"];\n");
}

static gboolean is_arrowed(const Drawing *drawing, PursuitVertex from, PursuitVertex to) {
  return find_arrow(drawing, from, to, 0) || find_arrow(drawing, from, to, 1);
}

static void draw_graph(const Drawing *drawing) {
  guint32 n = pursuit_graph_vertex_count(drawing->graph);
  gboolean directed = pursuit_graph_is_directed(drawing->graph);
  for (PursuitVertex v = 0; v < n; v++) draw_vertex(drawing, v);
  for (PursuitVertex v = 0; v < n; v++) {
    guint32 count;
    const PursuitVertex *next = pursuit_graph_neighbours(drawing->graph, v, &count);
    for (guint32 i = 0; i < count; i++) {
      if (!directed && (v > next[i] || is_arrowed(drawing, next[i], v))) continue;
      if (!is_arrowed(drawing, v, next[i]))
        g_string_append_printf(drawing->out, "  v%u %s v%u;\n", v, drawing->link, next[i]);
    }
  }
  for (guint i = 0; i < drawing->arrows->len; i++)
    draw_arrow(drawing, &g_array_index(drawing->arrows, Arrow, i));
}

static void append_row(GString *out, const char *text) {
  g_string_append(out, "    <tr><td colspan=\"3\">");
  append_text(out, text);
  g_string_append(out, "</td></tr>\n");
}

static void draw_colour_key(const Drawing *drawing) {
  const View *view = drawing->view;
  g_autofree char *heading =
      g_strdup_printf("Colours: the result with %s on that vertex",
                      pursuit_game_field(view->game, drawing->charted)->name);
  append_row(drawing->out, heading);
  g_string_append(drawing->out, "    <tr>");
  gboolean has_chance = pursuit_game_has_chance(view->game);
  for (guint winner = 0; winner < (has_chance ? PURSUIT_DRAW : PURSUIT_DRAW + 1); winner++) {
    g_autoptr(GString) result = g_string_new(winner == PURSUIT_DRAW ? "draw" : NULL);
    if (winner != PURSUIT_DRAW) describe_act(result, view, winner, "win");
    g_string_append_printf(drawing->out, "<td width=\"90\" bgcolor=\"%s\">", fills[winner]);
    append_text(drawing->out, result->str);
    g_string_append(drawing->out, "</td>");
  }
  g_string_append(drawing->out, "</tr>\n");
  if (!has_chance) return;
  g_autofree char *numbers =
      g_strdup_printf("Numbers: the average %s to a certain win, or (.NN) the chance of %s",
                      pursuit_game_score(view->game) == PURSUIT_SCORE_ROUNDS ? "rounds" : "plies",
                      view_winner(view, 0));
  append_row(drawing->out, numbers);
}

static void draw_legend(const Drawing *drawing, Evaluation value, guint plies, const char *ending) {
  GString *out = drawing->out;
  g_autoptr(GString) text = g_string_new(pursuit_ruleset_title(drawing->view->ruleset));
  g_string_append(text, ": ");
  describe_value(text, drawing->view, value);
  g_string_append(out, "  label=<<table border=\"0\" cellspacing=\"3\">\n"
                       "    <tr><td colspan=\"3\"><font point-size=\"15\"><b>");
  append_text(out, text->str);
  g_string_append(out, "</b></font></td></tr>\n");
  if (drawing->chart) draw_colour_key(drawing);
  int hidden = view_hidden_piece(drawing->view);
  if (hidden >= 0) {
    g_string_printf(text, "Shaded: where %s may be at first",
                    pursuit_game_field(drawing->view->game, hidden)->name);
    append_row(out, text->str);
  }
  if (plies > MAX_ARROWED_PLIES)
    g_string_printf(text, "Arrows: the first %d plies of best play", MAX_ARROWED_PLIES);
  else
    g_string_printf(text, "Arrows: best play by ply, until %s", ending);
  append_row(out, text->str);
  if (value.chance >= 0) append_row(out, "The dice were rolled once; --seed changes the rolls");
  for (guint i = 0; i < drawing->notes->len; i++) append_row(out, drawing->notes->pdata[i]);
  if (drawing->marks_goals) append_row(out, "Double ring: a goal");
  g_string_append(out, "  </table>>;\n");
}

static void draw_header(const Drawing *drawing) {
  int row, column;
  gboolean pinned = pursuit_graph_coords(drawing->graph, 0, &row, &column);
  g_string_append_printf(
      drawing->out,
      "%s pursuit {\n"
      "  graph [layout=%s, %s, outputorder=edgesfirst, pad=0.2, fontname=Helvetica, fontsize=11];\n"
      "  node [shape=ellipse, width=0.5, height=0.5, margin=0, style=filled, fillcolor=white,\n"
      "        color=\"#666666\", fontname=Helvetica, fontsize=12];\n"
      "  edge [color=\"#aaaaaa\", len=1.3, arrowsize=0.7, fontname=Helvetica, fontsize=10];\n",
      pursuit_graph_is_directed(drawing->graph) ? "digraph" : "graph",
      pinned ? "neato" : graphviz_layout_for(pursuit_graph_vertex_count(drawing->graph)),
      pinned ? "overlap=true" : "overlap=scale");
}

/* The first piece that is no team, or else the first team of one. With a hidden piece there is
 * none, because the colours show where that may be. */
static int piece_to_chart(const View *view, const PursuitPosition *position) {
  if (view_hidden_piece(view) >= 0) return -1;
  int found = -1;
  const PursuitField *field;
  for (int i = 0; (field = pursuit_game_field(view->game, i)); i++) {
    guint copies;
    pursuit_position_vertices(position, i, &copies);
    if (copies == 1 && field->kind == PURSUIT_FIELD_PIECE) return i;
    if (copies == 1 && found < 0) found = i;
  }
  return found;
}

gboolean dot_describe(GString *out, const View *view, PursuitSolution *solution,
                      const PursuitPosition *position, GError **error) {
  Evaluation value;
  if (!evaluate(view->game, solution, position, &value, error)) return FALSE;
  g_autoptr(GPtrArray) line = pursuit_solution_line(solution, position, error);
  g_autofree char *ending = line ? line_ending(line, error) : NULL;
  if (!ending) return FALSE;
  g_ptr_array_remove_range(line, 0, line_first_placed(line));
  const PursuitPosition *placed = line->pdata[0];
  g_autoptr(GHashTable) marks = pursuit_position_marks(placed, error);
  if (!marks) return FALSE;
  g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(PursuitVertex));
  int charted = piece_to_chart(view, placed);
  g_autofree ChartEntry *chart =
      charted < 0 ? NULL : chart_piece(view, solution, placed, charted, NULL, others, error);
  if (charted >= 0 && !chart) return FALSE;

  const PursuitGraph *graph = pursuit_game_graph(view->game);
  const char *link = pursuit_graph_is_directed(graph) ? "->" : "--";
  g_autoptr(GArray) arrows = g_array_new(FALSE, FALSE, sizeof(Arrow));
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  Drawing drawing = {
      out, view, graph, placed, link, charted, chart, arrows, marks, notes, has_few_goals(view)};
  note_pieces_off_board(&drawing);
  for (guint ply = 1; ply < line->len && ply <= MAX_ARROWED_PLIES; ply++)
    if (!add_ply(&drawing, line, ply, error)) return FALSE;
  draw_header(&drawing);
  draw_legend(&drawing, value, line->len - 1, ending);
  draw_graph(&drawing);
  g_string_append(out, "}\n");
  return TRUE;
}
