/* Ways to end the process that leave no half-written file. */
#pragma once

#include <glib.h>

/* Makes the signals that end the process do so by cleanup_and_raise(). */
void cleanup_catch_signals(void);

/* For one of several processes, which are numbered from 0. `end_all` must be safe in a signal
 * handler. */
void cleanup_join_peers(guint self, void (*end_all)(int status));

/* The rest are safe in a signal handler. */

/* Call it before giving the reason for cleanup_and_exit(). An earlier peer with a reason of its own
 * ends this process meanwhile, so that only one is given. */
void cleanup_wait_for_turn(void);
void cleanup_and_exit(int status) G_GNUC_NORETURN;
void cleanup_and_raise(int signal_number);
