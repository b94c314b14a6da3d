/* Answers a request for one graph after another. Each thread has its own. */
#pragma once

#include "batch/results.h"

typedef struct Query Query;

/* All three arguments must outlive it. */
Query *query_new(const Request *request, const GArray *filters, PursuitRuleset *ruleset);
void query_free(Query *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)

/* `graph` is NULL for a ruleset with a board. */
gboolean query_answer(Query *query, PursuitGraph *graph, guint64 index, Results *results,
                      GError **error);
