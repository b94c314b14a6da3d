/* Finds the sets that the seeker wins, for all views at once, and one ply after another. It suits
 * games in which the seeker either sees where the piece is or learns nothing more. */
#pragma once

#include "solve/depths.h"
#include "solve/hidden/view_graph.h"

typedef struct Backward Backward;

/* Explores the views that can follow `root`. Returns NULL, and sets no error, if the game does not
 * suit the method. */
Backward *backward_new(ViewGraph *view_graph, guint32 root, GError **error);
void backward_free(Backward *backward);

gboolean backward_covers(const Backward *backward, guint32 view);

/* Whether any view that it covers has an ending with this winner. */
gboolean backward_may_end(const Backward *backward, guint winner);

/* Sets `depth` to the plies within which the seeker wins, or to NEVER if over `most`. After a
 * failure, `backward` can only be freed. */
gboolean backward_depth(Backward *backward, guint32 view, const Word *set, gint64 most,
                        gint64 *depth, GError **error);
