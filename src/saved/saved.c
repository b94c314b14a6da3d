/* The public functions that save and open solutions. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <pursuit/saved.h>
#include <unistd.h>

#include "base/error.h"
#include "saved/writer.h"

gboolean pursuit_solution_write(PursuitSolution *solution, FILE *file, GError **error) {
  return saved_write(solution, (SaveOptions){.has_distances = TRUE}, file, error);
}

static gboolean cannot_write(const char *path, GError **error) {
  return fail_with(error, PURSUIT_ERROR_INPUT, "cannot write %s: %s", path, g_strerror(errno));
}

gboolean pursuit_solution_save(PursuitSolution *solution, const char *path, GError **error) {
  if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return fail_with(error, PURSUIT_ERROR_INPUT, "cannot replace %s: it is no regular file", path);
  g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
  int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) return cannot_write(path, error);
  FILE *file = fdopen(descriptor, "w");
  gboolean ok = file ? pursuit_solution_write(solution, file, error) : cannot_write(path, error);
  if ((file ? fclose(file) : close(descriptor)) != 0 && ok) ok = cannot_write(path, error);
  if (ok && rename(draft, path) != 0) ok = cannot_write(path, error);
  if (!ok) unlink(draft);
  return ok;
}

PursuitSolution *pursuit_solution_open(PursuitContext *context, const char *path,
                                       PursuitSolveFlags flags, GError **error) {
  if (!pursuit_file_is_saved(path)) {
    fail_with(error, PURSUIT_ERROR_INPUT, "%s: %s", path,
              access(path, R_OK) ? g_strerror(errno) : "this is no saved solution");
    return NULL;
  }
  /* A bare name might be that of a bundled ruleset. */
  g_autofree char *name = g_strconcat(strchr(path, '/') ? "" : "./", path, NULL);
  g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, name, error);
  g_autoptr(PursuitGame) game = ruleset ? pursuit_game_new(ruleset, NULL, NULL, error) : NULL;
  return game ? pursuit_solve(game, flags, error) : NULL;
}
