#pragma once

#include "view/describe.h"

/* Appends a DOT graph with the pieces, the goals, the marks, vertices coloured by winner, the best
 * line and a legend. Pieces that are not yet placed take their best places. */
gboolean dot_describe(GString *out, const View *view, PursuitSolution *solution,
                      const PursuitPosition *position, GError **error);
