/* Line editing on a terminal, with history and Tab completion. */
#pragma once

#include "repl/session.h"

void prompt_open(const Session *session);
/* NULL on Ctrl-D, and on a signal. */
char *prompt_read(const char *prompt);
