/* Python's literals, as print() writes them, turned into the JSON that means the same. */
#pragma once

#include "graph/formats/json_graph.h"

/* Whether the line starts with a call such as "EdgeView([" or "array([". */
gboolean starts_python_call(Text line);
/* Whether the value at the source's position is Python and not JSON. It consumes nothing. */
gboolean is_python(Source *source);
/* Leaves the source just after the value. NULL after a failure. */
json_t *take_python(Input *input);
