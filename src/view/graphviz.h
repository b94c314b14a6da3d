/* Runs Graphviz's dot program. */
#pragma once

#include <pursuit/game.h>

/* The name of the layout engine that suits a graph of this many vertices. */
const char *graphviz_layout_for(guint32 vertices);

/* Appends the DOT text as rendered in a format such as "svg". It stops when the game's context says
 * so. */
gboolean graphviz_render(GString *out, const char *dot, const char *format, const PursuitGame *game,
                         GError **error);
