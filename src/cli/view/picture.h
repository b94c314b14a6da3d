/* Pictures of a position: DOT, TikZ, SVG, PNG and PDF through Graphviz, or a web page to play. */
#pragma once

#include "view/describe.h"

/* Refuses a path whose extension names no format. */
gboolean picture_check_path(const char *path, GError **error);

/* `memory` bounds the bytes that making a page may take. */
gboolean picture_save(const char *path, const View *view, PursuitSolution *solution,
                      const PursuitPosition *position, guint64 memory, GError **error);
