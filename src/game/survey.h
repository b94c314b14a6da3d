/* What a game's Lua functions can ever answer. The first call asks them every question. Where there
 * are too many for that, it assumes that anything can happen. */
#pragma once

#include "game/game.h"

Survey game_survey(PursuitGame *game);
