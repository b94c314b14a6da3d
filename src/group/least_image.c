/* Goes down the tree of stabilisers, and at each step takes a copy to the least vertex that any
 * copy of its team can reach (Linton, "Finding the smallest image of a set", 2004). */
#include "group/least_image.h"

typedef struct {
  SymmetryGroup *group;
  guint count,
      slots[MAX_SLOTS + 1];  /* those of the copies on the board, and then the carried one */
  guint team_end[MAX_SLOTS]; /* by copy */
  guint mapped;              /* the copies and the carried vertex */
  Vertex best[MAX_SLOTS + 1];
  GError **error;
} ImageSearch;

/* The first `fixed` copies have their places. Sets `first` to the first leaf. */
static gboolean descend(ImageSearch *search, const Subgroup *subgroup, Vertex *copies, guint fixed,
                        gboolean only_first, Vertex *first) {
  if (fixed == search->count || subgroup == search->group->trivial) {
    for (guint i = fixed; i < search->count; i = search->team_end[i])
      sort_copies(copies + i, search->team_end[i] - i);
    if (numbers_compare(copies, search->best, search->count) < 0)
      memcpy(search->best, copies, search->mapped * sizeof *copies);
    memcpy(first, copies, search->count * sizeof *copies);
    return TRUE;
  }
  Point least = MAX_POINTS;
  for (guint i = fixed; i < search->team_end[fixed]; i++)
    least = MIN(least, subgroup->orbits[copies[i]].least);
  const Subgroup *stabiliser = group_stabiliser(search->group, subgroup, least, search->error);
  for (guint i = fixed, tried = 0; stabiliser && i < search->team_end[fixed]; i++) {
    if (subgroup->orbits[copies[i]].least != least) continue;
    const Point *images = subgroup_element(subgroup, search->group->n, copies[i]);
    Vertex moved[MAX_SLOTS + 1] = {0}, leaf[MAX_SLOTS] = {0};
    for (guint j = 0; j < search->mapped; j++) moved[j] = images[copies[j]];
    moved[i] = moved[fixed];
    moved[fixed] = least;
    /* Two branches that share a leaf share them all. */
    if (tried++ && !descend(search, stabiliser, moved, fixed + 1, TRUE, leaf)) return FALSE;
    if (tried > 1 && numbers_compare(leaf, first, search->count) == 0) continue;
    if (!descend(search, stabiliser, moved, fixed + 1, only_first, tried > 1 ? leaf : first))
      return FALSE;
    if (only_first) break;
  }
  return stabiliser != NULL;
}

gboolean least_image(SymmetryGroup *group, const Teams *teams, guint carried, State *state,
                     GError **error) {
  ImageSearch search = {group, .best = {VERTEX_OFF}, .error = error};
  for (guint run = 0; run < teams->count; run++) {
    guint begin = search.count, slot = teams->runs[run].slot;
    for (guint end = slot + teams->runs[run].width; slot < end && state->slots[slot] < VERTEX_OFF;)
      search.slots[search.count++] = slot++;
    while (begin < search.count) search.team_end[begin++] = search.count;
  }
  if (!search.count) return TRUE;
  search.slots[search.count] = carried;
  search.mapped = search.count + (carried < MAX_SLOTS && state->slots[carried] < VERTEX_OFF);
  Vertex copies[MAX_SLOTS + 1] = {0}, first[MAX_SLOTS] = {0};
  for (guint i = 0; i < search.mapped; i++) copies[i] = state->slots[search.slots[i]];
  if (!descend(&search, group->root, copies, 0, FALSE, first)) return FALSE;
  for (guint i = 0; i < search.mapped; i++) state->slots[search.slots[i]] = search.best[i];
  return TRUE;
}
