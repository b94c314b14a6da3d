/* Memory as the system gives it. Work that counts against the limit uses base/region.h. `what`
 * names the need in an error. */
#pragma once

#include "base/pool.h"

/* Whether this much more could be allocated now. Ask before a GLib container grows. */
gboolean memory_probe(double bytes, const char *what, GError **error);

/* After many small blocks were freed: gives their pages back, which the heap would keep. */
void memory_trim(void);

/* For memory that is about to be filled: one call costs less than a fault on each page. */
void memory_prefault(gpointer memory, gsize bytes);

/* Zeroed memory that, when it is large, is aligned for huge pages. */
gpointer table_new(gsize bytes, const char *what, GError **error);
/* What such a table takes once all its pages are in use. */
double table_footprint(double bytes);
void table_use_huge_pages(gpointer table, gsize bytes);
/* For a table that is about to be filled: gets its pages in the quickest way. `pool` may be NULL.
 */
void table_claim_pages(gpointer table, gsize bytes, Pool *pool);
void table_free(gpointer table, gsize bytes);
