/* Runs Graphviz's dot program. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* The name of the layout engine that suits a graph of this many vertices. */
const char *graphviz_layout_for(guint32 vertices);

/* Writes the DOT text to `file` in the format that `renderer` selects, such as "-Tsvg". */
gboolean graphviz_render(const char *dot, const char *renderer, FILE *file, GError **error);
