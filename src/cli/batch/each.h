/* --each: a record for every combination of its parameters' values. */
#pragma once

#include "batch/query.h"
#include "batch/results.h"

/* Answers the request for one graph, which is NULL for a ruleset with a board. `index` counts
 * graphs from 1. Without --each that is one record. */
gboolean answer_graph(Query *query, PursuitGraph *graph, guint64 index, Results *results,
                      GError **error);
