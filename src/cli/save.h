/* Files of lines. */
#pragma once

#include <pursuit/pursuit.h>

#include "base/whole_file.h"

/* A file of CSV or JSON that is written a line at a time, so that it need not fit in memory. */
typedef struct {
  const char *opening; /* if set, it precedes the lines, which become items of a list on one line */
  FILE *file;
  gboolean is_terminal;
  guint64 count;
} Lines;
typedef gboolean (*LinesFunc)(Lines *lines, gpointer data, GError **error);

/* whole_file_write() for lines, of which the caller sets only `opening`. "-" is standard output. */
gboolean save_lines(const char *path, Lines *lines, LinesFunc fill, gpointer data, GError **error);
/* `line` has no newline, and is left empty. FALSE once a write has failed. */
gboolean lines_write(Lines *lines, GString *line);

/* Whether the path, which may be NULL, is - or another name of standard output. */
gboolean means_standard_output(const char *path);

/* Fails if writing to the path, which may be NULL, would replace a file of the rules or of one of
 * the graphs. That list ends with NULL. */
gboolean check_is_no_input(const char *path, const PursuitRuleset *ruleset, char *const *graphs,
                           GError **error);
