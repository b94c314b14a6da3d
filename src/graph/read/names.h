/* The check of vertex names. A line that is split in the wrong place, a missing value or a slip of
 * the pen would otherwise become a vertex. Nothing is checked if the user named the format. */
#pragma once

#include "graph/read/input.h"

/* As input_vertex(), where no grammar says what a name is. A name in quotes may be anything. */
VertexKey input_checked_vertex(Input *input, Text name, gboolean quoted);
/* For the built graph: fails if two names spell one number or word. */
void check_spellings(Input *input);
/* The first line of the input on which the name stands as a whole word. */
guint64 line_naming(const Input *input, const char *name);
