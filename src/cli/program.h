/* What engine and engine-mpi both do. */
#pragma once

#include "options.h"

/* Sets up the process. */
void program_start(void);
/* Returns the exit status, unless it sets the error. */
int program_run(const CommandLine *options, GError **error);
