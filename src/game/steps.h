/* Builds each piece's table of steps. */
#pragma once

#include "game/game.h"

gboolean steps_build(PursuitGame *game, guint piece, GError **error);
