/* The JSON that a table's dictionaries hold; web/types.d.ts has the types. Each appends one entry.
 */
#pragma once

#include "view/evaluation.h"

/* A Value. */
void entry_value(GString *json, Evaluation value);
/* A Value in a game of chance. */
void entry_odds(GString *json, guint winner, PursuitOdds odds);

/* A Weight. */
void entry_weight(GString *json, const PursuitPosition *before, const PursuitPosition *after);

/* A list of vertices, each with its text. */
gboolean entry_marks(GString *json, const PursuitPosition *position, GError **error);
