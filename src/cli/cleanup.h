/* Ways to end the process that leave no half-written file. */
#pragma once

#include <glib.h>

/* Makes the signals that end the process do so by cleanup_and_raise(). */
void cleanup_catch_signals(void);

/* Both are safe in a signal handler. */
void cleanup_and_exit(int status) G_GNUC_NORETURN;
void cleanup_and_raise(int signal_number);
