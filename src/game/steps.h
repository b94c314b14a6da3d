/* Builds each piece's table of steps. */
#pragma once

#include "game/game.h"

gboolean steps_build(PursuitGame *game, guint piece, GError **error);

/* Whether any edge has the label. */
gboolean steps_can_use_label(const PursuitGraph *graph, const char *label);
