/* The expected cost where a player can force an ending. The winner minimises it among the ways that
 * do end the game, and the loser maximises it. Moves may be free, so the bounds of duration.h do
 * not serve. These two prove themselves instead:
 *
 * - The lower bound is at most what the next nodes give, so no play that ends can cost less.
 * - The upper bound is strictly more than they give. A winner who keeps to the least upper bound
 *   thus cannot go round for free for ever. */
#pragma once

#include "solve/chance/duration.h"

enum { UPPER, LOWER };

/* One player's, by bound and then by node. They are infinite where the player cannot force an
 * ending. At most one of the two forms is held, and neither if no open node needs it. */
typedef struct {
  double *plain[2];
  Wide *wide[2];
} CostBounds;

static inline Wide cost_bound(const CostBounds *bounds, guint bound, guint32 node) {
  return bounds->wide[bound] ? bounds->wide[bound][node] : wide(bounds->plain[bound][node]);
}

/* The model must have no column piece and no stages. It frees the winner's `durations`, in plies.
 * `bounds` starts as zeros, and its arrays go to the model's region. */
gboolean cost_solve(Model *model, const guint8 *certainty, guint winner, Durations *durations,
                    CostBounds *bounds, GError **error);
