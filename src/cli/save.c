#include "save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "console.h"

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

gboolean save_file(const char *path, SaveFunc fill, gpointer data, GError **error) {
  struct stat old;
  gboolean exists = stat(path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) /* a device or a pipe cannot be replaced */
    return fill_and_close(fopen(path, "we"), path, fill, data, error);
  if (exists && access(path, W_OK) != 0) return cannot_write(path, error);

  g_autofree char *target = exists ? realpath(path, NULL) : g_strdup(path);
  if (!target) return cannot_write(path, error);
  g_autofree char *draft = g_strconcat(target, ".XXXXXX", NULL);
  int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) return cannot_write(path, error);
  if (exists) fchmod(descriptor, old.st_mode & 0777);
  gboolean ok = fill_and_close(fdopen(descriptor, "w"), path, fill, data, error) &&
                (rename(draft, target) == 0 || cannot_write(path, error));
  if (!ok) unlink(draft);
  return ok;
}

gboolean has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, extension) == 0;
}
