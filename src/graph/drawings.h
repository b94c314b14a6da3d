/* The usual drawings of the named graphs, for vertices numbered as families.c does. */
#pragma once

#include <pursuit/graph.h>

/* Fills in the points of a family's graph on `n` vertices. FALSE if that one has no usual drawing.
 */
typedef gboolean DrawFunction(PursuitPoint *points, guint32 n);

DrawFunction draw_line, draw_circle, draw_star, draw_plane, draw_hypercube, draw_two_rings,
    draw_dodecahedron, draw_hoffman_singleton;
