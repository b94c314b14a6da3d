/* What the code that shows a game needs of it, beyond the public API. */
#pragma once

#include <pursuit/game.h>

const PursuitContext *game_context(const PursuitGame *game);

/* Appends pursuit_position_text(). */
void position_append_text(GString *out, const PursuitPosition *position, guint field);

gboolean position_differs(const PursuitPosition *a, const PursuitPosition *b, guint field);

/* As pursuit_ruleset_has_board(), but not of the graph that a saved solution holds. */
gboolean ruleset_builds_board(const PursuitRuleset *ruleset);
