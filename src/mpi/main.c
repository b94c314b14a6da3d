/* engine-mpi. Every rank runs the same batch, and the tile solver shares out the work. Only rank 0
 * prints, and writes the file. */
#include <fcntl.h>
#include <poll.h>
#include <pursuit/saved.h>
#include <signal.h>
#include <unistd.h>

#include "base/machine.h"
#include "cleanup.h"
#include "console.h"
#include "program.h"
#include "world.h"

#define FORWARDING_MILLISECONDS 50 /* for the launcher to pass on the last message */
#define ABORT_SECONDS 5

/* An option that needs the whole solution in one process, or NULL. */
static const char *find_query(const CommandLine *options) {
  if (options->interactive) return "--interactive";
  if (options->commands[0]) return "--execute";
  if (options->verify) return "--verify";
  if (options->proof) return "--proof";
  if (options->picture) return "--draw";
  return options->reachable ? "--reachable" : NULL;
}

static gboolean check_options(const CommandLine *options, GError **error) {
  if (find_query(options))
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "engine-mpi has no %s; use --save FILE, and then engine FILE",
                  find_query(options));
  const char *other = options->solver > PURSUIT_SOLVER_TILE      ? "that --solver"
                      : options->symmetry == PURSUIT_SYMMETRY_ON ? "--symmetry on"
                      : options->timeout_each > 0                ? "--timeout-each"
                                                                 : NULL;
  if (other)
    return refuse(error, PURSUIT_ERROR_USAGE, "engine-mpi cannot run %s; use engine", other);
  return !options->ruleset || !pursuit_file_is_saved(options->ruleset) ||
         refuse(error, PURSUIT_ERROR_USAGE, "%s is solved already; use engine to open it",
                options->ruleset);
}

static void redirect_to_nowhere(int descriptor) {
  int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
  dup2(nowhere, descriptor);
  close(nowhere);
}

/* A rank that merely exited would be reported as a crash, with the status of those killed for it.
 * MPI promises nothing in a signal handler, so an alarm ends this rank if it should hang. */
static void end_every_rank(int status) {
  sigset_t only_alarm;
  sigemptyset(&only_alarm);
  sigaddset(&only_alarm, SIGALRM);
  signal(SIGALRM, SIG_DFL);
  alarm(ABORT_SECONDS);
  pthread_sigmask(SIG_UNBLOCK, &only_alarm, NULL);
  poll(NULL, 0, FORWARDING_MILLISECONDS);
  redirect_to_nowhere(STDERR_FILENO); /* where MPI would add a message of its own */
  world_abort(status);
}

static void take_part(CommandLine *options, World *world) {
  cleanup_join_peers(world->peers.deal.self, end_every_rank);
  options->peers = &world->peers;
  /* A launcher may already have given each rank its own processors. */
  guint fair_share = MAX(sysconf(_SC_NPROCESSORS_ONLN) / world->neighbours, 1);
  if (!options->threads) options->threads = MIN(machine_processors(), fair_share);
  if (!options->memory) options->memory = machine_memory_limit().bytes / world->neighbours;
  if (world->peers.deal.self == 0) return;
  redirect_to_nowhere(STDOUT_FILENO);
  console_mute();
  if (!options->save) return;
  g_free(options->save);
  options->save = g_strdup("/dev/null");
}

int main(int argc, char **argv) {
  World world;
  world_join(&world, &argc, &argv);
  program_start();
  redirect_to_nowhere(STDIN_FILENO);
  g_auto(CommandLine) options = {0};
  g_autoptr(GError) error = NULL;
  gboolean is_valid = options_parse(&options, argv, &error) && check_options(&options, &error);
  take_part(&options, &world);
  if (is_valid) program_run(&options, &error);
  int status = 0;
  if (!peers_meet(&world.peers, MEET_AT_END, NULL, 0, &error)) {
    console_fail(error);
    status = console_status(world.peers.failure);
  }
  console_close();
  world_leave(&world);
  return status;
}
