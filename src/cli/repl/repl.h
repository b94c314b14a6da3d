#pragma once

#include "options.h"

/* Runs the commands of -e, then those of a terminal or pipe unless -e stood alone. Returns the exit
 * status, unless it cannot start and sets the error. */
int repl_run(const CommandLine *options, GError **error);
