#include "command.h"

#include <stdlib.h>
#include <sys/wait.h>

static char *scratch;

static void remove_scratch(void) {
  const char *argv[] = {"rm", "-rf", scratch, NULL};
  g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
}

static const char *scratch_folder(void) {
  if (!scratch) {
    scratch = g_dir_make_tmp("pursuit-test-XXXXXX", NULL);
    assert_non_null(scratch);
    g_setenv("SCRATCH", scratch, TRUE);
    atexit(remove_scratch);
  }
  return scratch;
}

const char *scratch_file(const char *name, const char *contents) {
  g_autofree char *path = g_build_filename(scratch_folder(), name, NULL);
  assert_true(g_file_set_contents(path, contents, -1, NULL));
  return g_intern_string(path);
}

Outcome *run_command(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *command = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  scratch_folder();
  const char *argv[] = {"bash", "-c", command, NULL};
  Outcome *outcome = g_new0(Outcome, 1);
  g_autoptr(GError) error = NULL;
  int status = 0;
  g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &outcome->out,
               &outcome->err, &status, &error);
  assert_no_error(error);
  outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return outcome;
}

void outcome_free(Outcome *outcome) {
  g_free(outcome->out);
  g_free(outcome->err);
  g_free(outcome);
}
