/* Writes a saved solution, in the format of docs/saving.md. */
#pragma once

#include <stdio.h>

#include "solve/solution.h"

typedef struct {
  gboolean has_distances; /* without them, the file only proves who wins */
  gboolean has_more;      /* another proof of the same run follows */
} SaveOptions;

/* It first solves again if the solution's store cannot be saved. */
gboolean saved_write(PursuitSolution *solution, SaveOptions options, FILE *file, GError **error);
