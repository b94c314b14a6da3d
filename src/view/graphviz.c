#include "view/graphviz.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/context.h"
#include "base/error.h"
#include "game/outside.h"

#define MAX_FOR_NEATO 300 /* vertices; sfdp lays out larger graphs much faster */
#define POLL_MILLISECONDS 50

const char *graphviz_layout_for(guint32 vertices) {
  return vertices <= MAX_FOR_NEATO ? "neato" : "sfdp";
}

static void end_with_parent(gpointer unused G_GNUC_UNUSED) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

static gboolean read_output(GString *out, int output, const PursuitContext *context,
                            GError **error) {
  char bytes[BUFSIZ];
  while (context_check(context, error)) {
    if (poll(&(struct pollfd){output, POLLIN, 0}, 1, POLL_MILLISECONDS) < 1) continue;
    ssize_t length = read(output, bytes, sizeof bytes);
    if (length <= 0) return context_check(context, error);
    g_string_append_len(out, bytes, length);
  }
  return FALSE;
}

static gboolean run_graphviz(GString *out, FILE *source, const char *format,
                             const PursuitContext *context, GError **error) {
  g_autofree char *renderer = g_strconcat("-T", format, NULL);
  const char *argv[] = {"dot", "-q", renderer, NULL};
  GPid child;
  int output, status = 0;
  g_autoptr(GError) cause = NULL;
  if (!g_spawn_async_with_pipes_and_fds(
          NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent, NULL,
          fileno(source), -1, -1, NULL, NULL, 0, &child, NULL, &output, NULL, &cause))
    return fail_with(
        error, PURSUIT_ERROR_INPUT,
        "this picture needs Graphviz's dot program: install the package graphviz, or draw "
        "to a .dot file (%s)",
        cause->message);
  gboolean ok = read_output(out, output, context, error);
  if (!ok) kill(child, SIGKILL);
  close(output);
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return ok && (g_spawn_check_wait_status(status, &cause) ||
                fail_with(error, PURSUIT_ERROR_INPUT, "Graphviz failed: %s", cause->message));
}

gboolean graphviz_render(GString *out, const char *dot, const char *format, const PursuitGame *game,
                         GError **error) {
  FILE *source = tmpfile();
  gboolean ok = source && fputs(dot, source) >= 0 && fflush(source) == 0 &&
                lseek(fileno(source), 0, SEEK_SET) == 0;
  ok = ok ? run_graphviz(out, source, format, game_context(game), error)
          : fail_with(error, PURSUIT_ERROR_INPUT, "cannot write a temporary file: %s",
                      g_strerror(errno));
  if (source) fclose(source);
  return ok;
}
