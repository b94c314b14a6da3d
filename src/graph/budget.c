#include "graph/budget.h"

#include "base/context.h"
#include "base/error.h"

gboolean graph_check_size(guint64 vertices, guint64 edges, GError **error) {
  if (vertices > GRAPH_MAX_VERTICES)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "the graph is over the limit of %d vertices",
                     GRAPH_MAX_VERTICES);
  if (edges > GRAPH_MAX_EDGES)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "the graph is over the limit of %d edges",
                     GRAPH_MAX_EDGES);
  return TRUE;
}

gboolean fail_out_of_memory(GError **error) {
  return fail_with(error, PURSUIT_ERROR_LIMIT, "there is not enough memory to hold the graph");
}

gboolean graph_check_context(const PursuitContext *context, double bytes, GError **error) {
  return !context ||
         (context_check(context, error) &&
          (bytes < NEGLIGIBLE_BYTES || context_afford(context, bytes, "the graph", error)));
}
