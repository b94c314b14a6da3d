/* A run without the REPL: a record for each graph. */
#pragma once

#include "options.h"

gboolean batch_run(const CommandLine *options, GError **error);
