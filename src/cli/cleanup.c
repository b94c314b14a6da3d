#include "cleanup.h"

#include <signal.h>
#include <unistd.h>

#include "base/whole_file.h"

void cleanup_and_exit(int status) {
  whole_file_abandon();
  _exit(status);
}

void cleanup_and_raise(int signal_number) {
  whole_file_abandon();
  signal(signal_number, SIG_DFL);
  raise(signal_number);
}

/* A signal that is ignored, as under nohup, or that has a handler already, stays as it is. */
void cleanup_catch_signals(void) {
  static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE, SIGALRM,
                              SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, SIGABRT};
  for (guint i = 0; i < G_N_ELEMENTS(fatal); i++) {
    struct sigaction old;
    if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
      sigaction(fatal[i], &(struct sigaction){.sa_handler = cleanup_and_raise}, NULL);
  }
}
