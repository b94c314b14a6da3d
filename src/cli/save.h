/* Writes a file whole or not at all. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Write errors on `file` need no report: the caller finds them. */
typedef gboolean (*SaveFunc)(FILE *file, gpointer data, GError **error);

/* After a failure or a signal, a file already at `path` is as it was. A device, a pipe or a stream
 * of the process, such as /dev/stdout, cannot be replaced, so it is written to directly. */
gboolean save_file(const char *path, SaveFunc fill, gpointer data, GError **error);
/* The same, but the path "-" means standard output. */
gboolean save_file_or_print(const char *path, SaveFunc fill, gpointer data, GError **error);

/* save_file() for a text that is at hand. */
gboolean save_text(const char *path, const char *text, GError **error);

/* Whether the path ends in the extension, such as ".svg", in either case. */
gboolean has_extension(const char *path, const char *extension);
