#pragma once

#include "game/game.h"

/* How many moves a strategy may look at before a region is the better proof. It is negative if one
 * placement alone has more. */
double strategy_budget(const PursuitGame *game);
