#include "view/layout.h"

#include <math.h>
#include <stdlib.h>

#include "view/graphviz.h"
#include "view/view.h"

#define UNITS_PER_INCH 100
#define NODE_RADIUS 36 /* as in page/web/layout.js */
#define WIDEST_DRAWING 1e8
#define MOST_COMPARED 1000 /* points on each side, in the search for the nearest */

/* Graphviz often leaves a small graph tangled, so it starts afresh several times. */
#define SMALL_GRAPH_ITEMS 200 /* vertices and edges */
#define SMALL_GRAPH_TRIES 16
#define MAX_ON_A_CIRCLE 16 /* vertices; for a dense graph, a circle may be the tidiest */

/* Without loops, and with one of each pair of opposite edges. */
static GArray *list_edges(const PursuitGraph *graph) {
  GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
  for (Edge edge = {0}; next_edge(graph, &edge);)
    if (edge.from < edge.to || !has_edge(graph, edge.to, edge.from))
      g_array_append_val(edges, edge);
  return edges;
}

/* Nodes are larger than the page's, to leave room for their rings and labels. */
static void write_dot(GString *dot, guint32 n, const GArray *edges, const char *layout,
                      guint seed) {
  g_string_append_printf(dot,
                         "graph {\n"
                         "  graph [layout=%s, start=%u, overlap=scale, sep=\"+0\", pack=20];\n"
                         "  node [shape=circle, fixedsize=true, width=0.9, label=\"\"];\n"
                         "  edge [len=1.7];\n",
                         layout, seed);
  for (PursuitVertex v = 0; v < n; v++) g_string_append_printf(dot, "  %u;\n", v);
  for (guint i = 0; i < edges->len; i++) {
    Edge edge = g_array_index(edges, Edge, i);
    g_string_append_printf(dot, "  %u -- %u;\n", edge.from, edge.to);
  }
  g_string_append(dot, "}\n");
}

/* Reads lines such as "node 7 1.25 3.5 ...", in inches. */
static void read_plain(const char *plain, LayoutPoint *points, guint32 n) {
  for (const char *line = plain; (line = strstr(line, "\nnode "));) {
    char *rest;
    guint64 v = g_ascii_strtoull(line + strlen("\nnode "), &rest, 10);
    int x = (int)(g_ascii_strtod(rest, &rest) * UNITS_PER_INCH);
    int y = (int)(g_ascii_strtod(rest, &rest) * UNITS_PER_INCH);
    if (v < n) points[v] = (LayoutPoint){x, y};
    line = rest;
  }
}

/* A screen is wider than it is high, so this turns the points until their principal axis is level.
 */
static void level(LayoutPoint *points, guint32 n) {
  double mean_x = 0, mean_y = 0, excess = 0, covariance = 0;
  for (guint32 v = 0; v < n; v++) {
    mean_x += (double)points[v].x / n;
    mean_y += (double)points[v].y / n;
  }
  for (guint32 v = 0; v < n; v++) {
    double x = points[v].x - mean_x, y = points[v].y - mean_y;
    excess += x * x - y * y;
    covariance += x * y;
  }
  double angle = atan2(2 * covariance, excess) / 2, c = cos(angle), s = sin(angle);
  for (guint32 v = 0; v < n; v++) {
    LayoutPoint p = points[v];
    points[v] = (LayoutPoint){(int)lround(p.x * c + p.y * s), (int)lround(p.y * c - p.x * s)};
  }
}

/* Twice the signed area of the triangle: its sign tells on which side of a-b the point c lies. */
static double side_of(LayoutPoint a, LayoutPoint b, LayoutPoint c) {
  return (double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x);
}

static double distance(LayoutPoint a, LayoutPoint b) {
  return hypot(b.x - a.x, b.y - a.y);
}

/* Scales the points until the nearest two are LAYOUT_SPACING apart. */
static void space_out(LayoutPoint *points, guint32 n) {
  double nearest = INFINITY;
  for (guint32 v = 0; v < n; v++)
    for (guint32 w = 0; w < v; w++) nearest = MIN(nearest, distance(points[v], points[w]));
  double scale = n > 1 && nearest > 0 ? LAYOUT_SPACING / nearest : 1;
  for (guint32 v = 0; v < n; v++)
    points[v] = (LayoutPoint){(int)(points[v].x * scale), (int)(points[v].y * scale)};
}

/* Counts crossings, and more heavily edges that brush a vertex, and long edges, which shrink the
 * vertices on the screen. */
static double clutter(const LayoutPoint *points, guint32 n, const GArray *edges) {
  double total = 0;
  for (guint i = 0; i < edges->len; i++) {
    Edge edge = g_array_index(edges, Edge, i);
    LayoutPoint a = points[edge.from], b = points[edge.to];
    double length = distance(a, b);
    total += length / (2 * UNITS_PER_INCH);
    for (guint j = 0; j < i; j++) {
      Edge other = g_array_index(edges, Edge, j);
      LayoutPoint c = points[other.from], d = points[other.to];
      total += side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0;
    }
    for (guint32 v = 0; v < n; v++)
      if (MAX(distance(a, points[v]), distance(b, points[v])) < length &&
          fabs(side_of(a, b, points[v])) < 1.2 * NODE_RADIUS * length)
        total += 12;
  }
  return total;
}

static void keep_tidiest(const char *plain, const GArray *edges, LayoutPoint *points, guint32 n) {
  g_auto(GStrv) layouts = g_strsplit(plain, "\nstop\n", 0);
  g_autofree LayoutPoint *tried = g_new0(LayoutPoint, n);
  gboolean several = g_strv_length(layouts) > 2;
  double least = INFINITY;
  for (char **layout = layouts; *layout && **layout; layout++) {
    read_plain(*layout, tried, n);
    if (several) space_out(tried, n);
    double own = several ? clutter(tried, n, edges) : 0;
    if (own < least) memcpy(points, tried, n * sizeof *points);
    least = MIN(least, own);
  }
}

static gboolean lay_out_by_graphviz(const PursuitGame *game, LayoutPoint *points, GError **error) {
  const PursuitGraph *graph = pursuit_game_graph(game);
  guint32 n = pursuit_graph_vertex_count(graph);
  g_autoptr(GArray) edges = list_edges(graph);
  g_autoptr(GString) dot = g_string_new(NULL);
  guint tries = n + edges->len <= SMALL_GRAPH_ITEMS ? SMALL_GRAPH_TRIES : 1;
  for (guint seed = 1; seed <= tries; seed++)
    write_dot(dot, n, edges, graphviz_layout_for(n), seed);
  if (n <= MAX_ON_A_CIRCLE) write_dot(dot, n, edges, "circo", 1);

  g_autoptr(GString) plain = g_string_new(NULL);
  gboolean ok = graphviz_render(plain, dot->str, "plain", game, error);
  if (ok) keep_tidiest(plain->str, edges, points, n);
  level(points, n);
  return ok;
}

gboolean layout_from_coords(const PursuitGraph *graph, LayoutPoint *points) {
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(graph); v++)
    if (!pursuit_graph_coords(graph, v, &points[v].y, &points[v].x)) return FALSE;
  return TRUE;
}

static int compare_points(const void *left, const void *right) {
  const PursuitPoint *a = left, *b = right;
  return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static int compare_lengths(const void *left, const void *right) {
  double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

/* The median distance from a point to the one nearest it. Two vertices that lie very near each
 * other must not decide the scale of the whole. */
static double usual_spacing(const PursuitPoint *drawing, guint32 n) {
  g_autofree PursuitPoint *sorted = g_memdup2(drawing, n * sizeof *drawing);
  g_autofree double *nearest = g_new(double, n);
  qsort(sorted, n, sizeof *sorted, compare_points);
  for (gint64 v = 0; v < n; v++) {
    nearest[v] = INFINITY;
    for (int step = -1; step <= 1; step += 2)
      for (gint64 w = v + step; w >= 0 && w < n && ABS(w - v) <= MOST_COMPARED &&
                                fabs(sorted[w].x - sorted[v].x) < nearest[v];
           w += step)
        nearest[v] = MIN(nearest[v], hypot(sorted[w].x - sorted[v].x, sorted[w].y - sorted[v].y));
  }
  qsort(nearest, n, sizeof *nearest, compare_lengths);
  return nearest[(n - 1) / 2];
}

/* FALSE if the drawing has no scale, as when a program has put every vertex at the origin. */
static gboolean take_drawing(const PursuitPoint *drawing, LayoutPoint *points, guint32 n) {
  double spacing = usual_spacing(drawing, n);
  for (PursuitVertex v = 0; spacing > 0 && v < n; v++) {
    double x = (drawing[v].x - drawing[0].x) / spacing * LAYOUT_SPACING;
    double y = (drawing[v].y - drawing[0].y) / spacing * LAYOUT_SPACING;
    if (!(hypot(x, y) < WIDEST_DRAWING)) return FALSE;
    points[v] = (LayoutPoint){(int)lround(x), (int)lround(y)};
  }
  return spacing > 0;
}

gboolean layout_from_drawing(const PursuitGraph *graph, LayoutPoint *points) {
  g_autofree PursuitPoint *drawing = pursuit_graph_drawing(graph);
  return drawing && take_drawing(drawing, points, pursuit_graph_vertex_count(graph));
}

void layout_tighten(LayoutPoint *points, guint32 n) {
  g_autofree PursuitPoint *drawing = g_new0(PursuitPoint, n);
  for (PursuitVertex v = 0; v < n; v++) drawing[v] = (PursuitPoint){points[v].x, points[v].y};
  take_drawing(drawing, points, n);
}

gboolean layout_graph(const PursuitGame *game, LayoutPoint *points, GError **error) {
  return layout_from_drawing(pursuit_game_graph(game), points) ||
         lay_out_by_graphviz(game, points, error);
}
