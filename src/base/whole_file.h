/* Writes a file whole or not at all. */
#pragma once

#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>

/* Write errors on `file` need no report: the caller finds them. */
typedef gboolean (*FillFunc)(FILE *file, gpointer data, GError **error);

/* After a failure or a signal, a file already at `path` is as it was. A device, a pipe or a stream
 * of the process, such as /dev/stdout, cannot be replaced, so it is written to directly. */
gboolean whole_file_write(const char *path, FillFunc fill, gpointer data, GError **error);
gboolean whole_file_write_bytes(const char *path, gconstpointer bytes, gsize size, GError **error);

/* Fails as writing would, so that long work need not be done first. It changes no file. */
gboolean whole_file_check(const char *path, GError **error);

static inline gboolean is_same_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Whether the path names the file or the pipe that standard output goes to. */
gboolean is_standard_output(const char *path);

/* A draft has no name where the file system allows that. Elsewhere, a program that writes one file
 * at a time can remove the draft by this as it ends. It is safe in a signal handler. */
void whole_file_abandon(void);

/* Whether the path ends in the extension, such as ".svg", in either case. */
gboolean has_extension(const char *path, const char *extension);
