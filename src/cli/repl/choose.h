#pragma once

#include "view/describe.h"

/* The one move among `moves` that the words of a `move` command mean. */
const PursuitMove *choose_move(const View *view, const PursuitPosition *from, const GArray *moves,
                               char **words, GError **error);
