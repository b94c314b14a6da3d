/* Writes a file whole or not at all. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Write errors on `file` need no report: the caller finds them. */
typedef gboolean (*SaveFunc)(FILE *file, gpointer data, GError **error);

/* After a failure or a signal, a file already at `path` is as it was. A device, a pipe or a stream
 * of the process, such as /dev/stdout, cannot be replaced, so it is written to directly. */
gboolean save_file(const char *path, SaveFunc fill, gpointer data, GError **error);

/* A file of CSV or JSON that is written a line at a time, so that it need not fit in memory. */
typedef struct {
  const char *opening; /* if set, it precedes the lines, which become items of a list on one line */
  FILE *file;
  gboolean is_terminal;
  guint64 count;
} Lines;
typedef gboolean (*LinesFunc)(Lines *lines, gpointer data, GError **error);

/* save_file() for lines, of which the caller sets only `opening`. "-" is standard output. */
gboolean save_lines(const char *path, Lines *lines, LinesFunc fill, gpointer data, GError **error);
/* `line` has no newline, and is left empty. FALSE once a write has failed. */
gboolean lines_write(Lines *lines, GString *line);

/* save_file() for a text that is at hand. */
gboolean save_text(const char *path, const char *text, GError **error);

/* Whether the path ends in the extension, such as ".svg", in either case. */
gboolean has_extension(const char *path, const char *extension);
