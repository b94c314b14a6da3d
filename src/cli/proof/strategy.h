/* One player's strategy, on the positions that play can reach when that player follows it. */
#pragma once

#include "proof/subject.h"
#include "save.h"

/* Writes the strategy by which `player` gets the value of the start, a win or a draw, or better. */
gboolean strategy_write(Lines *lines, const ProofSubject *subject, guint player,
                        guint64 *moves_written, GError **error);
