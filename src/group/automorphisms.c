#include "group/automorphisms.h"

#include <math.h>
#include <setjmp.h>
#ifdef NAUTY_HEADERS_IN_FOLDER
#include <nauty/nausparse.h>
#else
#include <nausparse.h>
#endif

#include "base/error.h"
#include "base/memory.h"

G_STATIC_ASSERT(HAVE_TLS); /* several threads may be in nauty at once */

#define DEEPEST_SEARCH 1000 /* nauty recurses */
/* nauty ends the process when malloc() fails, so this much a node is tried for first. Most of it is
 * a set of nodes at each level of the search. */
#define NAUTY_BYTES_A_NODE (128 + DEEPEST_SEARCH / 8.0)
#define WORTH_PROBING 4096 /* nodes */

gboolean budget_spend(SearchBudget *budget, double amount, const PursuitContext *context,
                      GError **error) {
  if (amount >= *budget)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "the symmetries take too long to find");
  *budget -= amount;
  return context_check(context, error);
}

gboolean coloured_graph_index(ColouredGraph *coloured, Region *memory, GError **error) {
  gsize nodes = coloured->colours.count;
  const Edge *edges = coloured->edges.items;
  region_release(memory, g_steal_pointer(&coloured->first));
  region_release(memory, g_steal_pointer(&coloured->degrees));
  region_release(memory, g_steal_pointer(&coloured->next));
  if (!(coloured->first = region_new(memory, size_t, nodes + 1, error)) ||
      !(coloured->degrees = region_new(memory, int, nodes, error)) ||
      !(coloured->next = region_new(memory, int, 2 * coloured->edges.count + 1, error)))
    return FALSE;
  size_t *first = coloured->first;
  for (gsize e = 0; e < coloured->edges.count; e++)
    first[edges[e].from + 1]++, first[edges[e].to + 1]++;
  for (gsize node = 0; node < nodes; node++) first[node + 1] += first[node];
  for (gsize e = 0; e < coloured->edges.count; e++) {
    coloured->next[first[edges[e].from] + coloured->degrees[edges[e].from]++] = (int)edges[e].to;
    coloured->next[first[edges[e].to] + coloured->degrees[edges[e].to]++] = (int)edges[e].from;
  }
  return TRUE;
}

typedef struct {
  const ColouredGraph *coloured;
  const guint32 *cells;
  SearchBudget *budget;
  Region *memory;
  Generators *found;
  GError **error;
  jmp_buf stop; /* nauty's own way to stop a search would stop every thread's */
} NautyCall;

static _Thread_local NautyCall *current; /* nauty's callbacks take no data */

/* NOLINTBEGIN(readability-non-const-parameter): nauty sets these signatures. */
static void keep_generator(G_GNUC_UNUSED int count, int *images, G_GNUC_UNUSED int *orbits,
                           G_GNUC_UNUSED int orbit_count, G_GNUC_UNUSED int fixed,
                           G_GNUC_UNUSED int nodes) {
  Generators *found = current->found;
  guint32 points = current->coloured->points;
  if (!list_reserve(&found->images, points, current->memory, current->error))
    longjmp(current->stop, 1);
  for (guint32 v = 0; v < points; v++) list_push(&found->images, (Point)images[v]);
  found->count++;
}

static void visit_node(G_GNUC_UNUSED graph *searched, G_GNUC_UNUSED int *labels,
                       G_GNUC_UNUSED int *partition, int level, G_GNUC_UNUSED int cells,
                       G_GNUC_UNUSED int target, G_GNUC_UNUSED int code, G_GNUC_UNUSED int words,
                       int nodes) {
  double amount =
      level > DEEPEST_SEARCH ? INFINITY : nodes + (double)current->coloured->edges.count;
  if (!budget_spend(current->budget, amount, current->memory->context, current->error))
    longjmp(current->stop, 1);
}
/* NOLINTEND(readability-non-const-parameter) */

static int compare_nodes(gconstpointer left, gconstpointer right, gpointer data) {
  const NautyCall *call = data;
  guint32 a = *(const int *)left, b = *(const int *)right, points = call->coloured->points;
  if ((a < points) != (b < points)) return a < points ? -1 : 1;
  if (call->cells && a < points && call->cells[a] != call->cells[b])
    return call->cells[a] < call->cells[b] ? -1 : 1;
  const guint64 *colours = call->coloured->colours.items;
  return (colours[a] > colours[b]) - (colours[a] < colours[b]);
}

/* `work` has three ints a node. */
static gboolean call_nauty(NautyCall *call, int *work) {
  const ColouredGraph *coloured = call->coloured;
  int nodes = (int)coloured->colours.count;
  int *labels = work, *cell_goes_on = labels + nodes, *orbits = cell_goes_on + nodes;
  for (int node = 0; node < nodes; node++) labels[node] = node;
  g_qsort_with_data(labels, nodes, sizeof *labels, compare_nodes, call);
  for (int i = 0; i + 1 < nodes; i++)
    cell_goes_on[i] = compare_nodes(&labels[i], &labels[i + 1], call) == 0;

  sparsegraph lists = {.nv = nodes,
                       .nde = 2 * coloured->edges.count,
                       .v = coloured->first,
                       .d = coloured->degrees,
                       .e = coloured->next};
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.defaultptn = FALSE;
  options.userautomproc = keep_generator;
  options.usernodeproc = visit_node;
  statsblk statistics;
  if (setjmp(call->stop)) return FALSE;
  sparsenauty(&lists, labels, cell_goes_on, orbits, &options, &statistics, NULL);
  call->found->order = statistics.grpsize1;
  for (int digit = 0; digit < statistics.grpsize2; digit++) call->found->order *= 10;
  return TRUE;
}

gboolean automorphisms_find(const ColouredGraph *coloured, const guint32 *cells,
                            SearchBudget *budget, Region *memory, Generators *found,
                            GError **error) {
  gsize nodes = coloured->colours.count;
  found->count = found->images.count = 0;
  g_auto(Region) scratch = region_like(memory);
  int *work = region_new(&scratch, int, 3 * nodes, error);
  if (!work || (nodes >= WORTH_PROBING &&
                !memory_probe((double)nodes * NAUTY_BYTES_A_NODE, memory->what, error)))
    return FALSE;
  NautyCall call = {
      .coloured = coloured, .cells = cells, .memory = memory, .found = found, .error = error};
  call.budget = budget;
  current = &call;
  gboolean finished = call_nauty(&call, work);
  current = NULL;
  nauty_freedyn();
  nautil_freedyn();
  nausparse_freedyn();
  return finished;
}
