#include "cleanup.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "base/whole_file.h"

#define TURN_MILLISECONDS 300
#define MOST_TURNS 20

static guint turns_to_wait;
static void (*end_peers)(int status);

void cleanup_join_peers(guint self, void (*end_all)(int status)) {
  turns_to_wait = MIN(self, MOST_TURNS);
  end_peers = end_all;
}

void cleanup_wait_for_turn(void) {
  for (guint turn = 0; turn < turns_to_wait; turn++) poll(NULL, 0, TURN_MILLISECONDS);
}

void cleanup_and_exit(int status) {
  whole_file_abandon();
  if (end_peers) end_peers(status);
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
