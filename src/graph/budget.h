/* The limits on a graph that is being read or built. */
#pragma once

#include "graph/graph.h"

/* A graph of less than this is within the noise of the process itself, and is not counted. */
#define NEGLIGIBLE_BYTES (1 << 20)

/* Each fails with PURSUIT_ERROR_LIMIT. */
gboolean graph_check_size(guint64 vertices, guint64 edges, GError **error);
gboolean fail_out_of_memory(GError **error);

/* Fails if the context is cancelled or out of time, or if `bytes` in all are over its memory.
 * Without a context, there is no limit. */
gboolean graph_check_context(const PursuitContext *context, double bytes, GError **error);
