#include "repl/direction.h"

#include <stdlib.h>

#include "view/view.h"

const char *const direction_names[] = {"left", "right", "up", "down", NULL};

static const struct { int down, right; } unit_steps[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};

/* On a torus, the edge from one end of a row or column to the other is a single step the other way.
 * A vertex with over four neighbours, as on a rook's graph, is not on a torus. */
static int unwrap(const PursuitGraph *graph, PursuitVertex from, PursuitVertex to, int offset,
                  int size) {
  guint32 degree;
  pursuit_graph_neighbours(graph, from, &degree);
  gboolean wraps = size > 2 && abs(offset) == size - 1 && degree <= 4 && has_edge(graph, from, to);
  return wraps ? -offset / abs(offset) : offset;
}

guint direction_distance(const PursuitGraph *graph, const char *word, PursuitVertex from,
                         PursuitVertex to) {
  int rows, columns, from_row, from_column, to_row, to_column;
  if (!pursuit_graph_extent(graph, &rows, &columns) ||
      !pursuit_graph_coords(graph, from, &from_row, &from_column) ||
      !pursuit_graph_coords(graph, to, &to_row, &to_column))
    return 0;
  int down = unwrap(graph, from, to, to_row - from_row, rows);
  int right = unwrap(graph, from, to, to_column - from_column, columns);
  int distance = MAX(abs(down), abs(right));
  for (guint i = 0; direction_names[i]; i++)
    if (g_ascii_strcasecmp(word, direction_names[i]) == 0 &&
        down == distance * unit_steps[i].down && right == distance * unit_steps[i].right)
      return distance;
  return 0;
}
