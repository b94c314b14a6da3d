/* Fills a step's entries as solvers ask for them. */
#pragma once

#include "tables/step.h"

/* Lists the entry for step_fill(), if it is new. Returns its number, or NO_NUMBER on failure. */
guint32 step_request(Step *step, Workers *workers, const State *state, Vertex from, GError **error);

/* The same without the number, which is faster: the cache misses of many entries then overlap. */
gboolean step_expect(Step *step, Workers *workers, const State *state, Vertex from, GError **error);

/* Fills the entries that were requested, on all threads if they are many. */
gboolean step_fill(Step *step, Workers *workers, GError **error);

/* The entry's number, or NO_NUMBER on failure. It is filled if it is new. Its arcs are
 * arcs[first[entry]] .. arcs[first[entry + 1] - 1]. */
guint32 step_entry(Step *step, Workers *workers, const State *state, Vertex from, GError **error);
