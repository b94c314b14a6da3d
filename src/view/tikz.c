#include "view/tikz.h"

#include <math.h>

#include "view/layout.h"

/* In centimetres. */
#define LEAST_UNIT 1.8
#define LETTER_WIDTH 0.19
#define ARROW_ROOM 1.0
#define WIDEST_PICTURE 500.0 /* TeX's lengths end at 575 */

#define WRAPPED_LETTERS 12 /* a name breaks at a space, if its line would be longer */

static const char *const result_styles[] = {"first wins", "second wins", "drawn"};
static const char *const move_styles[] = {"first moves", "second moves"};

static const char preamble[] =
    "% Compile this alone, or \\input it in a paper that loads the standalone package and these\n"
    "% libraries. Names in scripts other than Latin need LuaLaTeX or XeLaTeX, and a font for "
    "them.\n"
    "\\documentclass[tikz, border=4pt]{standalone}\n"
    "\\usetikzlibrary{arrows.meta, shapes.geometric}\n"
    "\\begin{document}\n"
    "\\begin{tikzpicture}[\n";

static const char styles[] =
    "  vertex/.style={draw, ellipse, fill=white, minimum size=7mm, inner sep=1pt, align=center,\n"
    "    font=\\small},\n"
    "  first wins/.style={},\n"
    "  second wins/.style={rectangle, inner sep=3pt, fill=black!20},\n"
    "  drawn/.style={rectangle, inner sep=3pt, rounded corners=2mm, densely dashed},\n"
    "  barred/.style={dotted},\n"
    "  may hide/.style={fill=black!20},\n"
    "  goal/.style={double, double distance=1pt},\n"
    "  occupied/.style={very thick},\n"
    "  link/.style={black!60},\n"
    "  one way/.style={link, -{Straight Barb[length=1.5mm]}},\n"
    "  note/.style={fill=white, text=black, inner sep=1pt, font=\\scriptsize},\n"
    "  move/.style={thick, bend left=22},\n"
    "  first moves/.style={move, -{Latex[length=2.5mm]}},\n"
    "  second moves/.style={move, bend left=45, -{Latex[open, fill=white, length=2.5mm]}},\n"
    "  jump/.style={dashed},\n"
    "  sample/.style={vertex, minimum size=4mm},\n"
    "  legend/.style={anchor=north, align=center, font=\\footnotesize},\n";

/* Sets take these in turn. Their names are written too. */
static const char *const vertex_set_styles[] = {"fill=black!30", "fill=black!10", "fill=black!20"};
static const char *const edge_set_styles[] = {"black, line width=2pt",
                                              "black, line width=2pt, densely dashed",
                                              "black, line width=2pt, dotted"};

/* How to set a character that TeX would read as markup, or that its default fonts lack; or NULL. */
static const char *spell(char c) {
  static const char *const spellings[128] = {['\\'] = "\\textbackslash{}",
                                             ['{'] = "\\{",
                                             ['}'] = "\\}",
                                             ['$'] = "\\$",
                                             ['&'] = "\\&",
                                             ['#'] = "\\#",
                                             ['%'] = "\\%",
                                             ['_'] = "\\_",
                                             ['^'] = "\\textasciicircum{}",
                                             ['~'] = "\\textasciitilde{}",
                                             ['<'] = "\\textless{}",
                                             ['>'] = "\\textgreater{}",
                                             ['|'] = "\\textbar{}",
                                             ['"'] = "\\texttt{\"}",
                                             ['`'] = "\\textasciigrave{}",
                                             ['['] = "{[}",
                                             ['*'] = "{*}"};
  return g_ascii_iscntrl(c)                    ? " "
         : (guchar)c < G_N_ELEMENTS(spellings) ? spellings[(guchar)c]
                                               : NULL;
}

static void append_text(GString *out, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  for (const char *c = valid; *c; c++) {
    if (spell(*c))
      g_string_append(out, spell(*c));
    else
      g_string_append_c(out, *c);
    if (strchr("-'", *c) && c[1] == *c) g_string_append(out, "{}"); /* no ligature */
  }
}

/* Adds lines to a node's text, each in the command `style` if that is not NULL. Keeps in `widest`
 * the most letters on a line. */
static void append_lines(GString *node, const char *text, const char *style, glong *widest) {
  g_auto(GStrv) words = g_strsplit(text, " ", 0);
  for (char **word = words; *word;) {
    g_autoptr(GString) line = g_string_new(*word++);
    while (*word && g_utf8_strlen(line->str, -1) + g_utf8_strlen(*word, -1) < WRAPPED_LETTERS)
      g_string_append_printf(line, " %s", *word++);
    *widest = MAX(*widest, g_utf8_strlen(line->str, -1));
    if (node->len) g_string_append(node, "\\\\");
    if (style) g_string_append_printf(node, "\\%s{", style);
    append_text(node, line->str);
    if (style) g_string_append_c(node, '}');
  }
}

/* A node is called by its vertex's label where TikZ allows, so that it is easy to find. */
static void append_node(GString *out, const PursuitGraph *graph, PursuitVertex vertex) {
  g_autofree char *label = pursuit_graph_label(graph, vertex);
  if (*label && !label[strspn(label, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS)])
    g_string_append_printf(out, "(%s)", label);
  else
    g_string_append_printf(out, "(v-%u)", vertex);
}

static void append_set_styles(GString *out, const Figure *figure) {
  for (guint i = 0; i < figure->sets->len; i++) {
    const char *style = g_array_index(figure->sets, FigureSet, i).of_edges
                            ? edge_set_styles[i % G_N_ELEMENTS(edge_set_styles)]
                        : figure_fills_sets(figure)
                            ? vertex_set_styles[i % G_N_ELEMENTS(vertex_set_styles)]
                            : "";
    g_string_append_printf(out, "  set %u/.style={%s},\n", i + 1, style);
  }
}

/* The first of its sets gives a vertex or edge its style. */
static void append_set_style(GString *out, const GPtrArray *members) {
  if (members->len)
    g_string_append_printf(out, ", set %u", ((const FigureMember *)members->pdata[0])->set + 1);
}

static void draw_vertex(GString *out, const Figure *figure, PursuitVertex v, PursuitPoint place,
                        glong *widest) {
  g_auto(FigureVertex) vertex = figure_vertex(figure, v);
  g_autoptr(GString) text = g_string_new(NULL);
  append_lines(text, vertex.label, NULL, widest);
  if (vertex.mark) append_lines(text, vertex.mark, "textit", widest);
  if (vertex.odds) append_lines(text, vertex.odds, "textsf", widest);
  for (guint i = 0; i < vertex.members->len; i++) {
    g_autofree char *words = figure_member_text(figure, vertex.members->pdata[i]);
    append_lines(text, words, "textsf", widest);
  }
  for (guint i = 0; i < vertex.pieces->len; i++)
    append_lines(text, ((const PursuitField *)vertex.pieces->pdata[i])->name, "textbf", widest);

  g_string_append(out, "  \\node[vertex");
  if (vertex.result != FIGURE_NO_RESULT)
    g_string_append_printf(out, ", %s", result_styles[vertex.result]);
  append_set_style(out, vertex.members);
  if (vertex.is_barred) g_string_append(out, ", barred");
  if (vertex.may_hide) g_string_append(out, ", may hide");
  if (vertex.is_goal) g_string_append(out, ", goal");
  if (vertex.pieces->len) g_string_append(out, ", occupied");
  append_node(g_string_append(out, "] "), figure->graph, v);
  g_string_append_printf(out, " at (%g, %g) {%s};\n", place.x, place.y, text->str);
}

/* Whether a third vertex lies on the straight way between the two, as on a torus. */
static gboolean is_blocked(const PursuitPoint *places, guint32 n, PursuitVertex from,
                           PursuitVertex to) {
  PursuitPoint a = places[from], b = places[to];
  double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
  for (PursuitVertex v = 0; v < n; v++) {
    double x = places[v].x - a.x, y = places[v].y - a.y, along = x * dx + y * dy;
    if (v != from && v != to && along > 0 && along < square &&
        fabs(x * dy - y * dx) < 0.15 * sqrt(square))
      return TRUE;
  }
  return FALSE;
}

/* Its labels, and then its sets. */
static void append_edge_note(GString *out, const Figure *figure, Edge edge,
                             const GPtrArray *members) {
  g_autoptr(GString) note = g_string_new(NULL);
  guint32 count;
  const char *const *labels = pursuit_graph_edge_labels(figure->graph, edge.from, edge.to, &count);
  for (guint32 i = 0; i < count; i++) append_text(g_string_append(note, i ? ", " : ""), labels[i]);
  for (guint i = 0; i < members->len; i++) {
    g_autofree char *words = figure_member_text(figure, members->pdata[i]);
    if (!*words) continue;
    append_text(g_string_append(note, note->len ? ", \\textsf{" : "\\textsf{"), words);
    g_string_append_c(note, '}');
  }
  if (note->len) g_string_append_printf(out, "node[note] {%s} ", note->str);
}

static void draw_edge(GString *out, const Figure *figure, const PursuitPoint *places, Edge edge) {
  const PursuitGraph *graph = figure->graph;
  PursuitVertex from = edge.from, to = edge.to;
  g_autoptr(GPtrArray) members = figure_members_on_edge(figure, edge);
  gboolean directed = pursuit_graph_is_directed(graph);
  const char *route = from == to ? "to[loop above]"
                      : is_blocked(places, pursuit_graph_vertex_count(graph), from, to)
                          ? "to[bend right=25]"
                      : directed && has_edge(graph, to, from) ? "to[bend right=10]"
                                                              : "--";
  g_string_append_printf(out, "  \\draw[%s", directed ? "one way" : "link");
  append_set_style(out, members);
  append_node(g_string_append(out, "] "), graph, from);
  g_string_append_printf(out, " %s ", route);
  append_edge_note(out, figure, edge, members);
  append_node(out, graph, to);
  g_string_append(out, ";\n");
}

static void draw_arrows(GString *out, const Figure *figure) {
  if (figure->arrows->len) g_string_append(out, "\n  % Best play\n");
  for (guint i = 0; i < figure->arrows->len; i++) {
    const FigureArrow *arrow = &g_array_index(figure->arrows, FigureArrow, i);
    g_string_append_printf(out, "  \\draw[%s%s] ", move_styles[arrow->player],
                           has_edge(figure->graph, arrow->from, arrow->to) ? "" : ", jump");
    append_node(out, figure->graph, arrow->from);
    g_string_append_printf(out, " to node[note] {%s} ", arrow->plies->str);
    append_node(out, figure->graph, arrow->to);
    g_string_append(out, ";\n");
  }
}

static void draw_results(GString *out, const Figure *figure) {
  append_text(g_string_append(out, "\\\\\n    "), figure->chart_heading);
  const char *separator = "\\\\[2pt]\n    ";
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++) {
    if (!figure->results[winner]) continue;
    g_string_append_printf(out, "%s\\tikz[baseline=-0.6ex] \\node[sample, anchor=center, %s] {};~",
                           separator, result_styles[winner]);
    append_text(out, figure->results[winner]);
    separator = " \\quad\n    ";
  }
}

static void draw_sets(GString *out, const Figure *figure) {
  for (guint i = 0; i < figure->sets->len; i++) {
    const FigureSet *set = &g_array_index(figure->sets, FigureSet, i);
    g_string_append(out, i ? " \\quad\n    " : "\\\\[2pt]\n    Sets: ");
    if (set->of_edges)
      g_string_append_printf(out, "\\tikz[baseline=-0.6ex] \\draw[set %u] (0, 0) -- (6mm, 0);~",
                             i + 1);
    else if (figure_fills_sets(figure))
      g_string_append_printf(
          out, "\\tikz[baseline=-0.6ex] \\node[sample, anchor=center, set %u] {};~", i + 1);
    append_text(out, set->name);
  }
}

static void draw_legend(GString *out, const Figure *figure) {
  g_string_append(out, "\n  % Legend\n"
                       "  \\node[legend, yshift=-3mm] at (current bounding box.south) {%\n"
                       "    \\textbf{");
  append_text(out, figure->title->str);
  g_string_append_c(out, '}');
  if (figure->chart) draw_results(out, figure);
  draw_sets(out, figure);
  for (guint i = 0; i < figure->notes->len; i++)
    append_text(g_string_append(out, "\\\\\n    "), figure->notes->pdata[i]);
  g_string_append(out, "};\n");
}

/* In units of about the distance between near vertices, from the top left, with y growing upward.
 * Stores the longer side in `extent`. NULL on failure. */
static PursuitPoint *find_places(const Figure *figure, double *extent, GError **error) {
  const PursuitGraph *graph = figure->graph;
  guint32 n = pursuit_graph_vertex_count(graph);
  g_autofree LayoutPoint *points = g_new0(LayoutPoint, n);
  gboolean has_coords = layout_from_coords(graph, points);
  if (!has_coords && !layout_graph(figure->view->game, points, error)) return NULL;
  LayoutPoint corner = points[0];
  for (PursuitVertex v = 0; v < n; v++)
    corner = (LayoutPoint){MIN(corner.x, points[v].x), MIN(corner.y, points[v].y)};
  double hundredths = has_coords ? 100 : 100.0 / LAYOUT_SPACING;
  PursuitPoint *places = g_new0(PursuitPoint, n);
  *extent = 1;
  for (PursuitVertex v = 0; v < n; v++) {
    places[v] = (PursuitPoint){round((points[v].x - corner.x) * hundredths) / 100,
                               round((corner.y - points[v].y) * hundredths) / 100};
    *extent = MAX(*extent, MAX(places[v].x, -places[v].y));
  }
  return places;
}

gboolean tikz_describe(GString *out, const Figure *figure, GError **error) {
  double extent;
  g_autofree PursuitPoint *places = find_places(figure, &extent, error);
  if (!places) return FALSE;
  g_autoptr(GString) vertices = g_string_new("  % Vertices\n");
  glong widest = 0;
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(figure->graph); v++)
    draw_vertex(vertices, figure, v, places[v], &widest);
  double unit = MAX(LEAST_UNIT, (double)widest * LETTER_WIDTH * G_SQRT2 + ARROW_ROOM);
  unit = MIN(unit, WIDEST_PICTURE / extent);

  g_string_append_printf(out, "%s  x=%.2fcm, y=%.2fcm, %% these set the size\n%s", preamble, unit,
                         unit, styles);
  append_set_styles(out, figure);
  g_string_append_printf(out, "]\n%s", vertices->str);
  g_string_append(out, "\n  % Edges\n");
  for (Edge edge = {0}; next_edge(figure->graph, &edge);) draw_edge(out, figure, places, edge);
  draw_arrows(out, figure);
  draw_legend(out, figure);
  g_string_append(out, "\\end{tikzpicture}\n\\end{document}\n");
  return TRUE;
}
