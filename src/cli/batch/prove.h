/* --proof. */
#pragma once

#include "batch/query.h"

/* Saves the proof of the query's result. With --least, the file has a proof for each value tried,
 * since together they show that no smaller value wins. */
gboolean prove_query(const Query *query, GError **error);

/* Where --save keeps finished slices until it has written its file, or NULL. For g_free(). */
char *checkpoint_path(const CommandLine *options);
/* Writes the file of --save. */
gboolean save_query(const Query *query, GError **error);
