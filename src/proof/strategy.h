/* One player's strategy, on the positions that play can reach when that player follows it. */
#pragma once

#include "solve/solution.h"

typedef struct {
  GString *text;
  gint64 lines;
  double budget; /* how many more moves may be looked at */
} StrategyText;

/* Appends the strategy by which `player` gets the value of the start, a win or a draw, or better. A
 * hidden piece's player gets a family of sets instead. It fails with PURSUIT_ERROR_LIMIT if the
 * budget or the memory runs out. */
gboolean strategy_append(StrategyText *out, PursuitSolution *solution, guint player,
                         GError **error);
