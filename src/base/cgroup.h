/* The limits of Linux control groups, which containers, Slurm and systemd set. Both versions are
 * read. A limit on any ancestor of the process's group binds the process too. */
#pragma once

#include <glib.h>

/* `root` is the folder that holds proc/ and sys/: "/", except in tests. Each is 0 for no limit. */
guint64 cgroup_memory_limit(const char *root);
/* The quota of processor time, rounded up to whole processors. */
guint64 cgroup_processor_limit(const char *root);
