#include "graph/drawings.h"

#include <math.h>

#include "graph/details.h"
#include "graph/named.h"

/* Clockwise from the top. */
static PursuitPoint on_circle(double radius, double turns) {
  return (PursuitPoint){radius * sin(2 * G_PI * turns), -radius * cos(2 * G_PI * turns)};
}

static void draw_ring(PursuitPoint *points, guint32 count, double radius) {
  for (guint32 i = 0; i < count; i++) points[i] = on_circle(radius, (double)i / count);
}

gboolean draw_line(PursuitPoint *points, guint32 n) {
  for (Vertex v = 0; v < n; v++) points[v] = (PursuitPoint){v, 0};
  return TRUE;
}

gboolean draw_circle(PursuitPoint *points, guint32 n) {
  draw_ring(points, n, 1);
  return TRUE;
}

gboolean draw_star(PursuitPoint *points, guint32 n) {
  points[0] = (PursuitPoint){0, 0};
  return draw_circle(points + 1, n - 1);
}

/* The plane's points above, and its lines below. */
gboolean draw_plane(PursuitPoint *points, guint32 n) {
  guint32 half = n / 2;
  for (Vertex v = 0; v < n; v++) points[v] = (PursuitPoint){v % half, v < half ? 0 : half / 2.0};
  return TRUE;
}

/* A square, a cube seen at a slant, and the tesseract in an octagon. Each bit is a direction. */
gboolean draw_hypercube(PursuitPoint *points, guint32 n) {
  static const PursuitPoint cube[] = {{1, 0}, {0, 1}, {0.5, -0.4}};
  if (n > 16) return FALSE;
  for (Vertex v = 0; v < n; v++) {
    points[v] = (PursuitPoint){0, 0};
    for (guint bit = 0; bit < 4; bit++) {
      if (!(v >> bit & 1)) continue;
      PursuitPoint step = n == 16 || bit == 3 ? on_circle(1, bit / 8.0) : cube[bit];
      points[v] = (PursuitPoint){points[v].x + step.x, points[v].y + step.y};
    }
  }
  return TRUE;
}

/* The more vertices there are, the nearer the inner ring can be to the outer one. */
gboolean draw_two_rings(PursuitPoint *points, guint32 n) {
  draw_ring(points, n / 2, 1);
  draw_ring(points + n / 2, n / 2, MAX(0.5, 1 - 10.0 / n));
  return TRUE;
}

/* Without crossings: one pentagon lies outside the cycle of ten, and the other inside. */
gboolean draw_dodecahedron(PursuitPoint *points, guint32 n) {
  for (Vertex v = 0; v < n / 2; v++) {
    points[v] = on_circle(v % 2 ? 0.58 : 0.7, v / 10.0);
    points[n / 2 + v] = on_circle(v % 2 ? 0.3 : 1.05, v / 10.0);
  }
  return TRUE;
}

/* Five pentagons in a row, above five pentagrams. */
gboolean draw_hoffman_singleton(PursuitPoint *points, guint32 n) {
  for (Vertex v = 0; v < n; v++) {
    guint32 column = v / 5 % 5, row = v / 25;
    PursuitPoint corner = on_circle(1, v % 5 / 5.0);
    points[v] = (PursuitPoint){3.0 * column + corner.x, 6.0 * row + corner.y};
  }
  return TRUE;
}

PursuitPoint *pursuit_graph_drawing(const PursuitGraph *graph) {
  const PursuitPoint *given = graph->details ? graph->details->points : NULL;
  DrawFunction *draw = graph->source && !graph->reading ? named_graph_drawing(graph->source) : NULL;
  g_autofree PursuitPoint *points = given || draw ? g_try_new(PursuitPoint, graph->n) : NULL;
  if (!points) return NULL;
  if (given) memcpy(points, given, graph->n * sizeof *points);
  return given || draw(points, graph->n) ? g_steal_pointer(&points) : NULL;
}
