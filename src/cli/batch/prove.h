/* --proof. */
#pragma once

#include "batch/query.h"

/* Saves the proof of the query's result. With --least, the file has a proof for each value tried,
 * since together they show that no smaller value wins. */
gboolean prove_query(const Query *query, GError **error);
