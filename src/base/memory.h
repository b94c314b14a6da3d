/* Allocation that reports a failure, where GLib's would abort. `what` names the need in the error.
 */
#pragma once

#include "base/pool.h"

/* Zeroed memory, for g_free(). */
gpointer memory_new0(gsize bytes, const char *what, GError **error);

/* Whether this much more could be allocated now. Ask before a GLib container grows. */
gboolean memory_probe(double bytes, const char *what, GError **error);

/* For memory that is about to be filled: one call costs less than a fault on each page. */
void memory_prefault(gpointer memory, gsize bytes);

/* Zeroed memory that, when it is large, is aligned for huge pages. */
gpointer table_new(gsize bytes, const char *what, GError **error);
void table_use_huge_pages(gpointer table, gsize bytes);
/* For a table that is about to be filled: gets its pages in the quickest way. `pool` may be NULL.
 */
void table_claim_pages(gpointer table, gsize bytes, Pool *pool);
void table_free(gpointer table, gsize bytes);
