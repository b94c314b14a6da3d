/* Runs commands as a user types them. The engine under test is on PATH, the working folder is the
 * project's root, and $SCRATCH names a folder that is removed when the test program ends. */
#pragma once

#include "testing.h"

typedef struct {
  int status; /* 128 + the signal, if one ended the command */
  char *out;
  char *err;
} Outcome;

Outcome *run_command(const char *format, ...) G_GNUC_PRINTF(1, 2);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* Writes $SCRATCH/name, and returns its path, which lives as long as the program. */
const char *scratch_file(const char *name, const char *contents);
