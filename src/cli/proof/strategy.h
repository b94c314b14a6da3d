/* One player's strategy, on the positions that play can reach when that player follows it. */
#pragma once

#include "proof/proof.h"

/* Writes the strategy by which `player` gets `result`, a win or PURSUIT_DRAW, or better. */
gboolean strategy_write(FILE *file, const ProofSubject *subject, guint player, guint result,
                        guint64 *moves_written, GError **error);
