/* What must not outlive the process if a signal or the deadline ends it: a half-written file, and a
 * child process. There is at most one of each at a time. */
#pragma once

#include <glib.h>

/* Creates a file as g_mkstemp() does, with its name in `*path`, which is borrowed. Until
 * cleanup_forget_file(), an abrupt end removes the file. Returns a descriptor, or -1 with errno. */
int cleanup_create_file(const char *prefix, const char **path);
void cleanup_forget_file(void);

/* An abrupt end kills this child; 0 once it has been reaped. */
void cleanup_watch_child(GPid child);

/* Both are safe in a signal handler. They clean up, then end the process. */
void cleanup_and_exit(int status) G_GNUC_NORETURN;
void cleanup_and_raise(int signal_number);
