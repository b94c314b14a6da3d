#include "save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cleanup.h"
#include "console.h"
#include "printable.h"

static gboolean cannot_write(const char *path, GError **error) {
  return refuse(error, PURSUIT_ERROR_INPUT, "cannot write %s: %s", path, g_strerror(errno));
}

static gboolean fill_and_close(FILE *file, const char *path, SaveFunc fill, gpointer data,
                               GError **error) {
  if (!file) return cannot_write(path, error);
  gboolean ok = fill(file, data, error);
  if (ok && (ferror(file) || fflush(file) != 0)) ok = cannot_write(path, error);
  if (fclose(file) != 0 && ok) ok = cannot_write(path, error);
  return ok;
}

/* A descriptor that the process was given for writing to this file, or -1. */
static int find_open_descriptor(const struct stat *file) {
  g_autoptr(GDir) descriptors = g_dir_open("/dev/fd", 0, NULL);
  for (const char *name; descriptors && (name = g_dir_read_name(descriptors));) {
    int descriptor = (int)g_ascii_strtoll(name, NULL, 10);
    struct stat open;
    if (fstat(descriptor, &open) == 0 && open.st_dev == file->st_dev &&
        open.st_ino == file->st_ino && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
      return descriptor;
  }
  return -1;
}

/* `old` is NULL if there is no file at `path` yet. */
static gboolean replace_file(const char *path, const struct stat *old, SaveFunc fill, gpointer data,
                             GError **error) {
  if (old && access(path, W_OK) != 0) return cannot_write(path, error);
  g_autofree char *target = old ? realpath(path, NULL) : g_strdup(path);
  const char *draft;
  int descriptor = target ? cleanup_create_file(target, &draft) : -1;
  if (descriptor < 0) return cannot_write(path, error);
  if (old) fchmod(descriptor, old->st_mode & 0777);
  gboolean ok = fill_and_close(fdopen(descriptor, "w"), path, fill, data, error) &&
                (rename(draft, target) == 0 || cannot_write(path, error));
  if (!ok) unlink(draft);
  cleanup_forget_file();
  return ok;
}

gboolean save_file(const char *path, SaveFunc fill, gpointer data, GError **error) {
  struct stat old;
  if (stat(path, &old) != 0) return replace_file(path, NULL, fill, data, error);
  /* A name such as /dev/stdout means that stream, even if the shell has sent it to a file. */
  int descriptor = find_open_descriptor(&old);
  if (descriptor < 0 && S_ISREG(old.st_mode)) return replace_file(path, &old, fill, data, error);
  console_flush();
  FILE *stream =
      descriptor < 0 ? fopen(path, "we") : fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "w");
  return fill_and_close(stream, path, fill, data, error);
}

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

gboolean save_lines(const char *path, Lines *lines, LinesFunc fill, gpointer data, GError **error) {
  LinesJob job = {lines, fill, data};
  if (!g_str_equal(path, "-")) return save_file(path, fill_lines, &job, error);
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
  fwrite(line->str, 1, line->len, lines->file);
  g_string_truncate(line, 0);
  lines->count++;
  return !ferror(lines->file);
}

static gboolean write_text(FILE *file, gpointer text, GError **error G_GNUC_UNUSED) {
  fputs(text, file);
  return TRUE;
}

gboolean save_text(const char *path, const char *text, GError **error) {
  return save_file(path, write_text, (gpointer)text, error);
}

gboolean has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, extension) == 0;
}
