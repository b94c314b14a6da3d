/* What a run is doing, and what it has spent its time on. It is for the line of progress and for
 * the message of a timeout. Any thread may use it. */
#pragma once

#include <glib.h>

/* Forgets the time spent so far. */
void timeline_restart(void);

/* A task begins or goes on. It has finished `done` of `total` units; `total` is 0 if it is unknown,
 * and `done` is negative if nothing is counted. The time until the next note is the task's. */
void timeline_note(const char *task, double done, double total);

/* Appends the latest task, as in "asking game.lua:12: 43%", if it was noted after `since` on the
 * monotonic clock. Returns whether it was. */
gboolean timeline_append_latest(GString *out, const char *before, gint64 since);

/* Appends how far the work got, and the tasks that took longest. */
void timeline_append_account(GString *out);
