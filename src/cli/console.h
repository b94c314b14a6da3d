/* Standard output, messages, progress, and the run's deadline. */
#pragma once

#include <pursuit/pursuit.h>

/* Sets an error in the library's domain, and returns FALSE. */
#define refuse(error, code, ...) (g_set_error(error, PURSUIT_ERROR, code, __VA_ARGS__), FALSE)

/* Writes the text to standard output with its control characters spelt out, and empties it. A write
 * that fails ends the process with status 1. */
void console_write(GString *text);
/* The same, but CSV has no escapes, so names stay exact unless a terminal would show them. */
void console_write_csv(GString *text);
void console_flush(void);

/* One line on standard error, after all the output so far. */
void console_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Drops the notes from now on. */
void console_mute(void);
/* The error's message, in which a timeout is told as the run's own. Free it with g_free(). */
char *console_cause(const GError *error);
/* The exit status that the error calls for. */
int console_status(const GError *error);
/* Reports the error, and returns its exit status. */
int console_fail(const GError *error);

/* With colour, console_write() lets the codes of colour_code() through, and no other escape. */
gboolean console_has_colour(void);

/* Ends the process with status 3 shortly after the deadline, should the library not stop first. */
void console_set_deadline(double seconds);
/* Names the graph in hand, or else says what has been proved of it, should the deadline end the
 * process. */
void console_set_overdue_subject(const char *graph);
void console_set_overdue_prefix(const char *prefix);
/* Sets a limit that leaves the process running, for one command. 0 for none. */
void console_restart_clock(double seconds);
/* Gives the context the limit that either of those has set. */
void console_limit_time(PursuitContext *context);
/* The same, but the context also stops `seconds` from now. Returns that time, on the monotonic
 * clock. */
gint64 console_limit_time_within(PursuitContext *context, double seconds);
/* Whether the deadline has passed. */
gboolean console_is_overdue(void);

/* From now on, flushes standard output several times a second. */
void console_keep_flushing(void);

/* Between these two, work that lasts over a second shows progress on a terminal. */
void console_begin_work(void);
void console_end_work(void);
/* Adds to that progress what the library says it is doing under this context. With a timeout, it is
 * followed even where it is not shown. */
void console_follow_progress(PursuitContext *context, gboolean has_timeout);
/* Names a task that the library does not report itself. It does nothing on a stream's threads. */
void console_begin_task(const char *task);
void console_count_graphs(guint64 graphs);

/* Flushes, stops the background thread, and lifts the deadline. */
void console_close(void);
