#include "watchdog.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "cleanup.h"

#define TICK_MICROSECONDS 50000

static gboolean is_running;

static void write_error(const char *text) {
  for (; *text; text++) {
    ssize_t ignored G_GNUC_UNUSED =
        write(STDERR_FILENO, g_ascii_iscntrl(*text) && text[1] ? "?" : text, 1);
  }
}

static void on_tick(int signal_number G_GNUC_UNUSED) {
  int saved_errno = errno;
  const char *runaway = pursuit_tick();
  errno = saved_errno;
  if (!runaway) return;
  cleanup_wait_for_turn();
  write_error("engine: ");
  write_error(runaway);
  write_error(": the rules ran for over " G_STRINGIFY(
      PURSUIT_LONGEST_CALL) " s inside Lua's library; does a pattern backtrack?\n");
  cleanup_and_exit(PURSUIT_ERROR_LIMIT);
}

/* This timer counts processor time, and its signal goes to a thread that is using some. */
void watchdog_start(void) {
  sigset_t own;
  sigemptyset(&own);
  sigaddset(&own, SIGVTALRM);
  const struct timeval tick = {0, TICK_MICROSECONDS};
  is_running =
      sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART},
                NULL) == 0 &&
      sigprocmask(SIG_UNBLOCK, &own, NULL) == 0 &&
      setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, NULL) == 0;
}

void watchdog_watch(PursuitContext *context) {
  pursuit_context_set_ticking(context, is_running);
}
