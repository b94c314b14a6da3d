/* What the code that shows a game needs of it, beyond the public API. */
#pragma once

#include <pursuit/game.h>

const PursuitContext *game_context(const PursuitGame *game);

/* Appends pursuit_position_text(). */
void position_append_text(GString *out, const PursuitPosition *position, guint field);

gboolean position_differs(const PursuitPosition *a, const PursuitPosition *b, guint field);
/* The fields that differ, as a bit for each. */
guint32 position_changes(const PursuitPosition *a, const PursuitPosition *b);

/* A number that tells the values of these fields from any others. FALSE if they do not fit. */
gboolean position_code(const PursuitPosition *position, guint32 fields, guint64 *code);

/* As pursuit_ruleset_has_board(), but not of the graph that a saved solution holds. */
gboolean ruleset_builds_board(const PursuitRuleset *ruleset);
