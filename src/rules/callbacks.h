/* The Script of game/rules.h: calls a ruleset's functions. `data` is the game's Compiled. */
#pragma once

#include "game/rules.h"

gboolean callback_steps(gpointer data, Question question, GArray *out, GError **error);
gboolean callback_test(gpointer data, const PursuitGame *game, const Condition *test,
                       const State *state, gboolean *holds, GError **error);
gboolean callback_signal(gpointer data, const PursuitGame *game, const State *state, GString *value,
                         GError **error);
gboolean callback_check_answers(gpointer data, GError **error);
gboolean callback_marks(gpointer data, const PursuitGame *game, const State *state,
                        GHashTable *marks, GError **error);
