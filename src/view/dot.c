#include "view/dot.h"

#include "view/graphviz.h"
#include "view/layout.h"

/* By winner. Blue and orange stay distinct for colour-blind readers, and the shapes and arrowheads
 * tell the same in black and white. */
static const char *const fills[] = {"#cfe5f7", "#fbd9b5", "#e4e4e4"};
static const char *const shapes[] = {"ellipse", "box", "hexagon"};
static const char *const shape_names[] = {"round", "square", "six-sided"};
static const char *const inks[] = {"#1565a8", "#c25400"};
static const char *const arrowheads[] = {"normal", "onormal"};
#define UNITS_PER_INCH 100.0
#define HIDING_FILL "#c8c8c8"
#define EDGE_OPACITY "50" /* of a set's edge, so that its label can be read on it */
#define SET_SPACING 1.5   /* stretches a drawing, to make room for the names of sets */

/* Sets take these in turn. Their names are written too, so no colour is needed. */
static const char *const set_inks[] = {"#b0173f", "#00705f", "#6f3bb0", "#6e6400"};
static const char *const set_fills[] = {"#f8cdd6", "#c4ebe2", "#e2d4f6", "#eee9b4"};
#define SET_INK(set) (set_inks[(set) % G_N_ELEMENTS(set_inks)])
#define SET_FILL(set) (set_fills[(set) % G_N_ELEMENTS(set_fills)])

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

/* A line for each member. `joint` goes before the first. */
static void append_members(GString *out, const Figure *figure, const GPtrArray *members,
                           const char *joint) {
  for (guint i = 0; i < members->len; i++) {
    const FigureMember *member = members->pdata[i];
    g_autofree char *text = figure_member_text(figure, member);
    g_string_append_printf(out, "%s<font point-size=\"10\" color=\"%s\">", i ? "<br/>" : joint,
                           SET_INK(member->set));
    append_text(out, text);
    g_string_append(out, "</font>");
  }
}

static void append_label(GString *out, const Figure *figure, const FigureVertex *vertex) {
  append_text(out, vertex->label);
  if (vertex->mark) {
    g_string_append(out, "<br/><font point-size=\"10\"><i>");
    append_text(out, vertex->mark);
    g_string_append(out, "</i></font>");
  }
  if (vertex->odds)
    g_string_append_printf(out, "<br/><font point-size=\"10\">%s</font>", vertex->odds);
  append_members(out, figure, vertex->members, "<br/>");
  for (guint i = 0; i < vertex->pieces->len; i++) {
    const PursuitField *piece = vertex->pieces->pdata[i];
    g_string_append_printf(out, "<br/><font point-size=\"10\" color=\"%s\"><b>",
                           inks[piece->player]);
    append_text(out, piece->name);
    g_string_append(out, "</b></font>");
  }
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

/* It leaves the list of attributes open. */
static void draw_vertex(GString *out, const Figure *figure, PursuitVertex v) {
  g_auto(FigureVertex) vertex = figure_vertex(figure, v);
  g_string_append_printf(out, "  v%u [label=<", v);
  append_label(out, figure, &vertex);
  g_string_append_c(out, '>');
  if (vertex.pieces->len) {
    const PursuitField *last = vertex.pieces->pdata[vertex.pieces->len - 1];
    g_string_append_printf(out, ", color=\"%s\", penwidth=2.5", inks[last->player]);
  }
  if (vertex.result != FIGURE_NO_RESULT) {
    g_string_append_printf(out, ", shape=%s", shapes[vertex.result]);
    append_fill(out, figure->chart[v].value);
  }
  if (vertex.members->len && figure_fills_sets(figure))
    g_string_append_printf(out, ", fillcolor=\"%s\"",
                           SET_FILL(((const FigureMember *)vertex.members->pdata[0])->set));
  if (vertex.is_barred) g_string_append(out, ", style=\"filled,dotted\"");
  if (vertex.may_hide) g_string_append(out, ", fillcolor=\"" HIDING_FILL "\"");
  if (vertex.is_goal) g_string_append(out, ", peripheries=2");
}

/* In inches. `drawing` may be NULL. */
static void append_place(GString *out, const Figure *figure, const LayoutPoint *drawing,
                         PursuitVertex v) {
  int row, column;
  double scale = figure->sets->len ? SET_SPACING : 1;
  if (pursuit_graph_coords(figure->graph, v, &row, &column)) {
    g_string_append_printf(out, ", pos=\"%.11g,%.11g!\"", scale * column, scale * -row);
  } else if (drawing) {
    g_string_append_printf(out, ", pos=\"%.2f,%.2f!\"", scale * drawing[v].x / UNITS_PER_INCH,
                           scale * -drawing[v].y / UNITS_PER_INCH);
  }
}

static const char *edge_operator(const Figure *figure) {
  return pursuit_graph_is_directed(figure->graph) ? "->" : "--";
}

/* An arrow along an edge stands for it; a dashed one is a jump. */
static void draw_arrow(GString *out, const Figure *figure, const FigureArrow *arrow) {
  g_string_append_printf(out,
                         "  v%u %s v%u [dir=forward, arrowhead=%s, arrowsize=1, penwidth=2, "
                         "style=%s, color=\"%s\", fontcolor=\"%s\", label=\" %s \"];\n",
                         arrow->from, edge_operator(figure), arrow->to, arrowheads[arrow->player],
                         has_edge(figure->graph, arrow->from, arrow->to) ? "solid" : "dashed",
                         inks[arrow->player], inks[arrow->player], arrow->plies->str);
}

/* An edge of a set is drawn even where an arrow follows it, with a stripe for each set. */
static void draw_edge(GString *out, const Figure *figure, Edge edge) {
  g_autoptr(GPtrArray) members = figure_members_on_edge(figure, edge);
  gboolean has_arrow =
      figure_has_arrow(figure, edge.from, edge.to) ||
      (!pursuit_graph_is_directed(figure->graph) && figure_has_arrow(figure, edge.to, edge.from));
  if (has_arrow && !members->len) return;
  g_string_append_printf(out, "  v%u %s v%u", edge.from, edge_operator(figure), edge.to);
  for (guint i = 0; i < members->len; i++)
    g_string_append_printf(out, "%s%s" EDGE_OPACITY, i ? ":" : " [penwidth=4, color=\"",
                           SET_INK(((const FigureMember *)members->pdata[i])->set));
  append_members(out, figure, members, "\", label=<");
  g_string_append(out, members->len ? ">];\n" : ";\n");
}

static void draw_graph(GString *out, const Figure *figure, const LayoutPoint *drawing) {
  guint32 n = pursuit_graph_vertex_count(figure->graph);
  for (PursuitVertex v = 0; v < n; v++) {
    draw_vertex(out, figure, v);
    append_place(out, figure, drawing, v);
    g_string_append(out, "];\n");
  }
  for (Edge edge = {0}; next_edge(figure->graph, &edge);) draw_edge(out, figure, edge);
  for (guint i = 0; i < figure->arrows->len; i++)
    draw_arrow(out, figure, &g_array_index(figure->arrows, FigureArrow, i));
}

static void append_row(GString *out, const char *text) {
  g_string_append(out, "    <tr><td>");
  append_text(out, text);
  g_string_append(out, "</td></tr>\n");
}

static void draw_results(GString *out, const Figure *figure) {
  g_autoptr(GString) cells = g_string_new(NULL);
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++) {
    if (!figure->results[winner]) continue;
    g_string_append_printf(cells, "<td bgcolor=\"%s\">%s: ", fills[winner], shape_names[winner]);
    append_text(cells, figure->results[winner]);
    g_string_append(cells, "</td>");
  }
  if (!cells->len) return;
  append_row(out, figure->chart_heading);
  g_string_append_printf(out, "    <tr><td><table border=\"0\"><tr>%s</tr></table></td></tr>\n",
                         cells->str);
}

static void draw_sets(GString *out, const Figure *figure) {
  if (!figure->sets->len) return;
  g_string_append(out, "    <tr><td><table border=\"0\"><tr><td>Sets:</td>");
  for (guint i = 0; i < figure->sets->len; i++) {
    const FigureSet *set = &g_array_index(figure->sets, FigureSet, i);
    g_string_append_printf(out, "<td bgcolor=\"%s\"><font color=\"%s\">", SET_FILL(i), SET_INK(i));
    append_text(out, set->name);
    g_string_append_printf(out, "%s</font></td>", set->of_edges ? " (thick edges)" : "");
  }
  g_string_append(out, "</tr></table></td></tr>\n");
}

static void draw_legend(GString *out, const Figure *figure) {
  g_string_append(out, "  label=<<table border=\"0\" cellspacing=\"3\">\n"
                       "    <tr><td><font point-size=\"15\"><b>");
  append_text(out, figure->title->str);
  g_string_append(out, "</b></font></td></tr>\n");
  draw_results(out, figure);
  draw_sets(out, figure);
  for (guint i = 0; i < figure->notes->len; i++) append_row(out, figure->notes->pdata[i]);
  g_string_append(out, "  </table>>;\n");
}

static void draw_header(GString *out, const PursuitGraph *graph, gboolean has_drawing) {
  int row, column;
  gboolean has_coords = pursuit_graph_coords(graph, 0, &row, &column);
  g_string_append_printf(
      out,
      "%s pursuit {\n"
      "  graph [layout=%s, %s, outputorder=edgesfirst, pad=0.2, margin=0,\n"
      "         fontname=Helvetica, fontsize=11];\n"
      "  node [shape=ellipse, width=0.5, height=0.5, margin=0.03, style=filled, fillcolor=white,\n"
      "        color=\"#444444\", fontname=Helvetica, fontsize=12];\n"
      "  edge [color=\"#888888\", len=1.3, arrowsize=0.7, fontname=Helvetica, fontsize=10];\n",
      pursuit_graph_is_directed(graph) ? "digraph" : "graph",
      has_coords || has_drawing ? "neato" : graphviz_layout_for(pursuit_graph_vertex_count(graph)),
      has_coords ? "overlap=true" : "overlap=scale");
}

void dot_describe(GString *out, const Figure *figure) {
  g_autofree LayoutPoint *drawing = g_new(LayoutPoint, pursuit_graph_vertex_count(figure->graph));
  gboolean has_drawing = layout_from_drawing(figure->graph, drawing);
  draw_header(out, figure->graph, has_drawing);
  draw_legend(out, figure);
  draw_graph(out, figure, has_drawing ? drawing : NULL);
  g_string_append(out, "}\n");
}
