/* The part of --verify that checks the group. */
#pragma once

#include "group/group.h"

/* Fails with PURSUIT_ERROR_CHECK unless every generator is a symmetry of the game. It reads the
 * rules and asks Lua afresh, and shares nothing with the search that found the generators. */
gboolean generators_check(const Generators *generators, PursuitGame *game, GError **error);
