#include "cleanup.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static char file_path[PATH_MAX];
static atomic_bool has_file;
static _Atomic GPid watched_child;

static void clean_up(void) {
  if (has_file) unlink(file_path);
  GPid child = watched_child;
  if (child) kill(child, SIGKILL);
}

void cleanup_and_exit(int status) {
  clean_up();
  _exit(status);
}

void cleanup_and_raise(int signal_number) {
  clean_up();
  signal(signal_number, SIG_DFL);
  raise(signal_number);
}

/* A signal that is ignored, as under nohup, or that has a handler already, stays as it is. */
static void catch_fatal_signals(void) {
  static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE, SIGALRM,
                              SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, SIGABRT};
  for (guint i = 0; i < G_N_ELEMENTS(fatal); i++) {
    struct sigaction old;
    if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
      sigaction(fatal[i], &(struct sigaction){.sa_handler = cleanup_and_raise}, NULL);
  }
}

int cleanup_create_file(const char *prefix, const char **path) {
  if (g_snprintf(file_path, sizeof file_path, "%s.XXXXXX", prefix) >= (int)sizeof file_path) {
    errno = ENAMETOOLONG;
    return -1;
  }
  catch_fatal_signals();
  has_file = TRUE; /* before the file exists, so that no signal comes in between */
  int descriptor = g_mkstemp_full(file_path, O_WRONLY | O_CLOEXEC, 0666);
  has_file = descriptor >= 0;
  *path = file_path;
  return descriptor;
}

void cleanup_forget_file(void) {
  has_file = FALSE;
}

void cleanup_watch_child(GPid child) {
  catch_fatal_signals();
  watched_child = child;
}
