#pragma once

#include <pursuit/pursuit.h>

#include "save.h"

/* pursuit_solution_prove(). A terminal or a JSON list gets text, however long. */
gboolean proof_write(Lines *lines, PursuitSolution *solution, PursuitProofFlags flags,
                     gint64 *count, GError **error);

#define NOT_TO_STANDARD_OUTPUT "a saved solution is no text, so it needs a file of its own"

/* Writes a saved solution, as whole_file_write() does. */
gboolean solution_save(const char *path, PursuitSolution *solution, GError **error);
