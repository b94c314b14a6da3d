#include "base/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

/* The file that will replace `target`. */
typedef struct {
  char *target;
  char *name; /* NULL while it has none */
  int descriptor;
} Draft;

static const char *_Atomic latest_draft;

void whole_file_abandon(void) {
  const char *name = latest_draft;
  if (name) unlink(name);
}

static void forget_name(Draft *draft) {
  atomic_compare_exchange_strong(&latest_draft, &(const char *){draft->name}, NULL);
  g_clear_pointer(&draft->name, g_free);
}

static void draft_clear(Draft *draft) {
  if (draft->name) unlink(draft->name);
  if (draft->descriptor >= 0) close(draft->descriptor);
  forget_name(draft);
  g_free(draft->target);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

static const char *choose_name(Draft *draft) {
  latest_draft = draft->name = g_strdup_printf("%s.%08x", draft->target, g_random_int());
  return draft->name;
}

/* A file without a name leaves nothing behind, even if the process is killed. */
static int open_nameless(const char *target G_GNUC_UNUSED) {
#ifdef O_TMPFILE
  g_autofree char *folder = g_path_get_dirname(target);
  if (access("/proc/self/fd", X_OK) == 0)
    return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
  return -1;
}

/* These two set errno if they fail. `old` is NULL if there is no file at `path` yet. */
static gboolean draft_open(Draft *draft, const char *path, const struct stat *old) {
  if (old && access(path, W_OK) != 0) return FALSE;
  if (!(draft->target = old ? realpath(path, NULL) : g_strdup(path))) return FALSE;
  if ((draft->descriptor = open_nameless(draft->target)) < 0)
    draft->descriptor = open(choose_name(draft), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  if (draft->descriptor < 0) forget_name(draft);
  if (draft->descriptor >= 0 && old) fchmod(draft->descriptor, old->st_mode & 0777);
  return draft->descriptor >= 0;
}

static gboolean draft_commit(Draft *draft) {
  g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", draft->descriptor);
  gboolean has_name =
      draft->name || linkat(AT_FDCWD, link, AT_FDCWD, choose_name(draft), AT_SYMLINK_FOLLOW) == 0;
  if (has_name && rename(draft->name, draft->target) != 0) return FALSE;
  forget_name(draft);
  return has_name;
}

static gboolean cannot_write(const char *path, GError **error) {
  return fail_with(error, PURSUIT_ERROR_INPUT, "cannot write %s: %s", path, g_strerror(errno));
}

static FILE *open_copy(int descriptor) {
  return fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "w");
}

static gboolean fill_and_close(FILE *file, const char *path, FillFunc fill, gpointer data,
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
    if (fstat(descriptor, &open) == 0 && is_same_file(&open, file) &&
        (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY &&
        !(fcntl(descriptor, F_GETFD) & FD_CLOEXEC))
      return descriptor;
  }
  return -1;
}

gboolean whole_file_write(const char *path, FillFunc fill, gpointer data, GError **error) {
  struct stat old;
  gboolean exists = stat(path, &old) == 0;
  /* A name such as /dev/stdout means that stream, even if the shell has sent it to a file. */
  int descriptor = exists ? find_open_descriptor(&old) : -1;
  if (descriptor >= 0) fflush(stdout);
  if (descriptor >= 0 || (exists && !S_ISREG(old.st_mode)))
    return fill_and_close(descriptor < 0 ? fopen(path, "we") : open_copy(descriptor), path, fill,
                          data, error);
  g_auto(Draft) draft = {.descriptor = -1};
  if (!draft_open(&draft, path, exists ? &old : NULL)) return cannot_write(path, error);
  return fill_and_close(open_copy(draft.descriptor), path, fill, data, error) &&
         (draft_commit(&draft) || cannot_write(path, error));
}

typedef struct {
  gconstpointer start;
  gsize size;
} Contents;

static gboolean write_bytes(FILE *file, gpointer data, GError **error G_GNUC_UNUSED) {
  const Contents *bytes = data;
  fwrite(bytes->start, 1, bytes->size, file);
  return TRUE;
}

gboolean whole_file_write_bytes(const char *path, gconstpointer bytes, gsize size, GError **error) {
  return whole_file_write(path, write_bytes, &(Contents){bytes, size}, error);
}

gboolean whole_file_check(const char *path, GError **error) {
  struct stat old;
  gboolean exists = stat(path, &old) == 0;
  if (exists && S_ISDIR(old.st_mode)) return errno = EISDIR, cannot_write(path, error);
  if (exists && (!S_ISREG(old.st_mode) || find_open_descriptor(&old) >= 0)) return TRUE;
  g_auto(Draft) draft = {.descriptor = -1};
  return draft_open(&draft, path, exists ? &old : NULL) || cannot_write(path, error);
}

gboolean is_standard_output(const char *path) {
  struct stat named, output;
  return stat(path, &named) == 0 && !S_ISCHR(named.st_mode) && fstat(STDOUT_FILENO, &output) == 0 &&
         is_same_file(&named, &output);
}

gboolean has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, extension) == 0;
}
