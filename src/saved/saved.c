/* The public functions that save and open solutions. */
#include <errno.h>
#include <pursuit/saved.h>
#include <unistd.h>

#include "base/error.h"
#include "base/whole_file.h"
#include "saved/writer.h"

gboolean pursuit_solution_write(PursuitSolution *solution, FILE *file, GError **error) {
  return saved_write(solution, (SaveOptions){.has_distances = TRUE}, file, error);
}

static gboolean write_solution(FILE *file, gpointer solution, GError **error) {
  return pursuit_solution_write(solution, file, error);
}

gboolean pursuit_solution_save(PursuitSolution *solution, const char *path, GError **error) {
  return whole_file_write(path, write_solution, solution, error);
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
