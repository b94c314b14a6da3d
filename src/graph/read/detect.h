/* Tells a format from the content, and from the file's extension where that cannot tell. */
#pragma once

#include "graph/formats/formats.h"

/* Leaves out the ``` lines round text that was copied from Markdown. */
void skip_code_fence(Input *input);

/* NULL if the input is empty; it may also fail. It waits for no more than the first line of a
 * format that streams. */
ReadFunction *detect_format(Input *input, Text extension);

/* Chooses among the formats that are rows of cells: matrices, the judge format and edge lists.
 * It may skip a title, or fail. */
ReadFunction *detect_rows(Input *input);

/* Whether a title or a comment at the top says so, as in SNAP's "# Directed graph ..." and KONECT's
 * "% asym ...". */
gboolean declares_directed(Lines lines);
