/* The expected plies or rounds where a player can force an ending: the winner hurries, and the
 * loser delays. The count is of the rows that score, so in rounds it leaves out a round already
 * begun.
 *
 * Every ply or round adds 1. So if no estimate differs by more than a share s of that from what the
 * next nodes give, the truth is within a share s of the estimate. */
#pragma once

#include "solve/chance/model.h"
#include "solve/chance/wide.h"
#include "solve/value.h"

/* One player's, by node. It is infinite where the player cannot force an ending. At most one of the
 * two forms is held, and neither if no open node needs it. */
typedef struct {
  double *plain;
  Wide *wide;
  double slack; /* the share s */
} Durations;

static inline Wide duration_estimate(const Durations *durations, guint32 node) {
  return durations->wide ? durations->wide[node] : wide(durations->plain[node]);
}

/* Gives a value to moves that never end the game, and is far below rounding for any that do. */
#define DURATION_DISCOUNT 1e-70

/* `durations` starts as zeros, and its arrays go to the model's region. */
gboolean duration_solve(Model *model, const guint8 *certainty, guint winner, Durations *durations,
                        GError **error);
