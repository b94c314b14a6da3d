#include "view/move.h"

#include <stdlib.h>

static int compare_vertices(const void *a, const void *b) {
  PursuitVertex u = *(const PursuitVertex *)a, v = *(const PursuitVertex *)b;
  return (u > v) - (u < v);
}

gboolean has_edge(const PursuitGraph *graph, PursuitVertex from, PursuitVertex to) {
  guint32 count;
  const PursuitVertex *next = pursuit_graph_neighbours(graph, from, &count);
  return count && bsearch(&to, next, count, sizeof to, compare_vertices);
}

/* A bipartite matching of the copies before a move to those after it. */
typedef struct {
  const PursuitGraph *graph;
  const PursuitVertex *from, *to;
  guint copies;
  int *source;     /* for each copy after: the copy before, or -1 */
  gboolean *tried; /* for each copy after, during one search */
  gboolean anyhow; /* any pair may match, as after a jump */
} Matching;

static gboolean may_step(const Matching *matching, guint copy, guint j) {
  PursuitVertex from = matching->from[copy], to = matching->to[j];
  return matching->anyhow || from == to || has_edge(matching->graph, from, to);
}

/* A free place comes first, so that no copy is said to move unless it must have. */
static gboolean augment(Matching *matching, guint copy) {
  for (guint j = 0; j < matching->copies; j++)
    if (matching->source[j] < 0 && may_step(matching, copy, j)) {
      matching->source[j] = (int)copy;
      return TRUE;
    }
  for (guint j = 0; j < matching->copies; j++) {
    if (matching->tried[j] || !may_step(matching, copy, j)) continue;
    matching->tried[j] = TRUE;
    if (augment(matching, matching->source[j])) {
      matching->source[j] = (int)copy;
      return TRUE;
    }
  }
  return FALSE;
}

GArray *move_steps(const PursuitGraph *graph, const PursuitPosition *before,
                   const PursuitPosition *after, guint field) {
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(CopyStep));
  guint copies, copies_after;
  const PursuitVertex *from = pursuit_position_vertices(before, field, &copies);
  const PursuitVertex *to = pursuit_position_vertices(after, field, &copies_after);
  if (!copies || copies != copies_after) return steps;

  g_autofree int *source = g_new(int, copies);
  g_autofree gboolean *tried = g_new(gboolean, copies);
  g_autofree gboolean *matched = g_new0(gboolean, copies);
  for (guint j = 0; j < copies; j++) { /* first suppose that whoever can stayed */
    source[j] = -1;
    for (guint i = 0; i < copies && source[j] < 0; i++)
      if (!matched[i] && from[i] == to[j]) {
        source[j] = (int)i;
        matched[i] = TRUE;
      }
  }
  Matching matching = {graph, from, to, copies, source, tried, FALSE};
  for (; matching.anyhow <= TRUE; matching.anyhow++)
    for (guint i = 0; i < copies; i++) {
      memset(tried, 0, copies * sizeof *tried);
      matched[i] = matched[i] || augment(&matching, i);
    }
  for (guint j = 0; j < copies; j++) {
    CopyStep step = {from[source[j]], to[j]};
    if (step.from != step.to) g_array_append_val(steps, step);
  }
  return steps;
}
