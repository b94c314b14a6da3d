/* Solves any hidden game, for any goal, by searching from the position in question. */
#pragma once

#include "solve/depths.h"
#include "solve/hidden/view_graph.h"

/* What the searches for one goal have proved, which later ones reuse. */
typedef struct Forward Forward;

Forward *forward_new(ViewGraph *view_graph, guint goal);
void forward_free(Forward *forward);

/* Sets `depth` to the plies within which the goal can be forced, or to NEVER if over `most`. */
gboolean forward_depth(Forward *forward, guint32 view, const Word *set, gint64 most, gint64 *depth,
                       GError **error);
