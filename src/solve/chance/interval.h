/* Bounds the result from both sides wherever nobody wins for certain.
 *
 * A player's gain is their result, 1, 1/2 or 0, less what endless play would give them. A guarantee
 * is a lower bound on a player's gain at each node, so the two players' guarantees enclose the
 * value. A guarantee proves itself, by Everett's condition:
 *
 * At each node it is at most what the next nodes promise, and strictly less wherever it is above 0.
 *
 * A player who keeps to the best promise then cannot stay above 0 for ever, so endless play breaks
 * no promise. */
#pragma once

#include "solve/chance/model.h"
#include "solve/chance/wide.h"
#include "solve/value.h"

/* By player, then by node. At most one of the two forms is held, and neither if no node needs it.
 */
typedef struct {
  double *plain[2];
  Wide *wide[2];
} Guarantees;

static inline double gain_for(const Rules *rules, guint player, guint winner) {
  return result_for(player, winner) - result_for(player, rules->endless);
}

/* `guarantees` starts as zeros, and its arrays go to the model's region. */
gboolean interval_solve(Model *model, const guint8 *certainty, Guarantees *guarantees,
                        GError **error);
