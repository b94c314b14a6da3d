/* Places the vertices of a graph that has no geometry of its own, by Graphviz. */
#pragma once

#include <pursuit/pursuit.h>

typedef struct {
  int x, y;
} LayoutPoint;

/* Fills in a point for each vertex, in hundredths of an inch. */
gboolean page_lay_out(const PursuitGraph *graph, LayoutPoint *points, GError **error);
