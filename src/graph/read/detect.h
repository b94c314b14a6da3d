/* Tells a format from the content, and from the file's extension where that cannot tell. */
#pragma once

#include "graph/formats/formats.h"

/* Whether the input's name ends in the extension, before any ".gz". */
gboolean input_has_extension(const Input *input, const char *extension);
/* Leaves out the ``` lines round text that was copied from Markdown. */
void skip_code_fence(Input *input);
/* Whether a title or a comment at the top says so, as in SNAP's "# Directed graph ..." and KONECT's
 * "% asym ...". */
gboolean declares_directed(Lines lines);

/* The format's name, or NULL if the input is empty; it may also fail. It waits for no more than
 * the first line of a format that streams. */
const char *detect_format(Input *input);
/* The same among the formats that are rows of cells. It may skip a title. */
const char *detect_rows(Input *input);
