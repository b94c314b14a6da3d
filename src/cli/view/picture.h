/* Pictures of a position: DOT, TikZ, SVG, PNG and PDF through Graphviz, or a web page to play. */
#pragma once

#include "view/describe.h"

/* Refuses a path whose extension names no format. */
gboolean picture_check_path(const char *path, GError **error);

/* Making a page keeps within the context's memory. */
gboolean picture_save(const char *path, const View *view, PursuitSolution *solution,
                      const PursuitPosition *position, const PursuitContext *context,
                      GError **error);
