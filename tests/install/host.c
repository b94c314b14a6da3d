/* host LIBRARY RULESET GRAPH SECONDS loads the library as a plug-in, prints the winner or the
 * error, unloads it, and says what it left behind. It adopts the user's locale, as most programs
 * do. */
#include <dirent.h>
#include <dlfcn.h>
#include <locale.h>
#include <pursuit/pursuit.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define CALL(name) ((__typeof__(pursuit_##name) *)dlsym(library, "pursuit_" #name))

#ifdef HAS_OWN_LUA
void lua_newstate(void);
void lua_newstate(void) {
  abort();
}
#endif

static void ignore(G_GNUC_UNUSED int signal_number) {}

static int count_handlers(void) {
  int count = 0;
  struct sigaction action;
  for (int number = 1; number < 32; number++)
    count += sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL;
  return count;
}

/* 0 where the system does not list them. */
static int count_threads(void) {
  int count = 0;
  DIR *tasks = opendir("/proc/self/task");
  while (tasks && readdir(tasks)) count++;
  if (tasks) closedir(tasks);
  return count;
}

static void solve(void *library, char **arguments) {
  g_autoptr(GError) error = NULL;
  PursuitContext *context = CALL(context_new)();
  CALL(context_set_timeout)(context, g_ascii_strtod(arguments[4], NULL));
  PursuitRuleset *ruleset = CALL(ruleset_load)(context, arguments[2], NULL);
  PursuitReader *reader = CALL(reader_open)(arguments[3], NULL, 0, NULL);
  PursuitGraph *graph = CALL(reader_next)(reader, NULL);
  PursuitGame *game = CALL(game_new)(ruleset, graph, NULL, &error);
  PursuitSolution *solution = game ? CALL(solve)(game, PURSUIT_SOLVE_COUNTS, &error) : NULL;
  puts(solution ? CALL(ruleset_winner_name)(ruleset, CALL(solution_value)(solution).winner)
                : error->message);
  if (solution) CALL(solution_free)(solution);
  if (game) CALL(game_unref)(game);
  CALL(graph_unref)(graph);
  CALL(reader_free)(reader);
  CALL(ruleset_unref)(ruleset);
  CALL(context_unref)(context);
}

int main(int count, char **arguments) {
  void *library = count == 5 && setlocale(LC_ALL, "") ? dlopen(arguments[1], RTLD_NOW) : NULL;
  if (!library) return EXIT_FAILURE;
  signal(SIGURG, ignore);
  int handlers = count_handlers(), threads = count_threads();
  solve(library, arguments);
  dlclose(library);
  /* A joined thread is listed until the system has finished with it. */
  for (int wait = 0; wait < 100 && count_threads() > threads; wait++) g_usleep(10000);
  printf("%d handlers, %d threads, %s\n", count_handlers() - handlers, count_threads() - threads,
         g_quark_to_string(g_quark_from_string("pursuit-error")));
  return EXIT_SUCCESS;
}
