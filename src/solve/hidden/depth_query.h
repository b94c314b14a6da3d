/* What the solver is asked, by the queries and by the verifier. */
#pragma once

#include "base/bits.h"
#include "solve/depths.h"

/* Within how many plies can the goal be forced, if within `most`? */
typedef struct {
  State state;     /* its hidden piece's slot is ignored */
  const Word *set; /* of query_words(): bit v for vertex v, and bit n for off the board */
  guint goal;
  gint64 most;
} DepthQuery;

/* Sets `depth` to the answer, or to NEVER. */
typedef gboolean (*AnswerFunc)(gpointer data, const DepthQuery *query, gint64 *depth,
                               GError **error);

static inline gsize query_words(const PursuitGame *game) {
  return words_for(game->graph->n + (gsize)1);
}

/* The state's belief as a set, for g_free(). A piece that is not yet placed may be on any vertex
 * that it can choose: since nobody sees it, when it chooses makes no difference. */
Word *query_set_new(const PursuitGame *game, const State *state);
