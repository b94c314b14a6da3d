/* Where to draw each vertex. */
#pragma once

#include <pursuit/pursuit.h>

/* About this far lie the nearest vertices, unless the graph has coordinates. */
#define LAYOUT_SPACING 135

typedef struct {
  int x, y; /* y grows downward */
} LayoutPoint;

/* Each fills in a point for each vertex, or is FALSE if the graph cannot give them all. The first
 * gives columns and rows. The second takes the drawing in the graph's file, or its usual one. */
gboolean layout_from_coords(const PursuitGraph *graph, LayoutPoint *points);
gboolean layout_from_drawing(const PursuitGraph *graph, LayoutPoint *points);

/* Takes the graph's drawing, or else has Graphviz make one. */
gboolean layout_graph(const PursuitGame *game, LayoutPoint *points, GError **error);

/* Scales a drawing until most vertices are LAYOUT_SPACING from the nearest. Some may then be
 * nearer, which suits a caller that can push them apart. */
void layout_tighten(LayoutPoint *points, guint32 n);
