/* One player's strategy, on the positions that play can reach when that player follows it. */
#pragma once

#include <stdio.h>

#include "proof/subject.h"

/* Writes the strategy by which `player` gets the value of the start, a win or a draw, or better. */
gboolean strategy_write(FILE *file, const ProofSubject *subject, guint player,
                        guint64 *moves_written, GError **error);
