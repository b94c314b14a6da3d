/* The cheapest wins within a limit, on an arena of single positions without stages. With more plies
 * left, a cheaper win may come within reach, so each position has a list of values. */
#pragma once

#include "arena/arena.h"
#include "solve/depths.h"

typedef struct {
  gint64 cost;
  guint32 plies;
  guint32 left;  /* the fewest plies left with which it is the best */
  guint32 older; /* the best with fewer, or 0 */
} LimitedWin;

typedef struct {
  guint32 *latest[GOAL_COUNT]; /* by row: the best with all plies left, or 0; NULL for no goal */
  LIST(LimitedWin) wins;       /* the first is unused */
  guint32 horizon;             /* more plies than this change nothing */
} LimitedWins;

/* `found` starts as zeros, and its arrays go to `kept`. */
gboolean limited_wins_find(LimitedWins *found, const Arena *arena, Region *kept, GError **error);

Depths limited_wins_depths(const LimitedWins *found, guint32 row, gint64 left);
