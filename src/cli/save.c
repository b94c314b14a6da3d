#include "save.h"

#include <sys/stat.h>
#include <unistd.h>

#include "console.h"
#include "view/printable.h"

typedef struct {
  Lines *lines;
  LinesFunc fill;
  gpointer data;
} LinesJob;

static gboolean fill_lines(FILE *file, gpointer data, GError **error) {
  const LinesJob *job = data;
  job->lines->file = file;
  job->lines->is_terminal = isatty(fileno(file));
  return job->fill(job->lines, job->data, error);
}

gboolean means_standard_output(const char *path) {
  return path && (g_str_equal(path, "-") || is_standard_output(path));
}

gboolean save_lines(const char *path, Lines *lines, LinesFunc fill, gpointer data, GError **error) {
  LinesJob job = {lines, fill, data};
  if (!g_str_equal(path, "-")) return whole_file_write(path, fill_lines, &job, error);
  console_end_work();
  gboolean ok = fill_lines(stdout, &job, error);
  console_flush(); /* while errno still tells why a write failed */
  return ok;
}

gboolean lines_write(Lines *lines, GString *line) {
  if (lines->opening)
    g_string_prepend(line, lines->count ? ", " : lines->opening);
  else
    g_string_append_c(line, '\n');
  if (lines->is_terminal) make_printable(line, "\n");
  gboolean is_written = fwrite(line->str, 1, line->len, lines->file) == line->len;
  g_string_truncate(line, 0);
  lines->count++;
  return is_written;
}

static gboolean is_file(const char *path, const struct stat *file) {
  struct stat named;
  return !g_str_equal(path, "-") && stat(path, &named) == 0 && is_same_file(&named, file);
}

gboolean check_is_no_input(const char *path, const PursuitRuleset *ruleset, char *const *graphs,
                           GError **error) {
  struct stat output;
  if (!path || g_str_equal(path, "-") || stat(path, &output) || !S_ISREG(output.st_mode))
    return TRUE;
  const char *name, *text, *holds = NULL;
  for (guint i = 0; (name = pursuit_ruleset_file(ruleset, i, &text)); i++)
    if (is_file(name, &output)) holds = "rules";
  for (; *graphs; graphs++)
    if (is_file(*graphs, &output)) holds = "graph";
  return !holds ||
         refuse(error, PURSUIT_ERROR_USAGE,
                "%s holds the %s, so it cannot be replaced; choose another name", path, holds);
}
