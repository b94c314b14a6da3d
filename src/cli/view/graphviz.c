#include "view/graphviz.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cleanup.h"
#include "console.h"

#define MAX_FOR_NEATO 300 /* vertices; sfdp lays out larger graphs much faster */

const char *graphviz_layout_for(guint32 vertices) {
  return vertices <= MAX_FOR_NEATO ? "neato" : "sfdp";
}

static gboolean run_graphviz(const char *renderer, FILE *source, FILE *file, GError **error) {
  const char *argv[] = {"dot", "-q", renderer, NULL};
  GPid child;
  int output, status = 0;
  g_autoptr(GError) cause = NULL;
  if (!g_spawn_async_with_pipes_and_fds(
          NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
          fileno(source), -1, -1, NULL, NULL, 0, &child, NULL, &output, NULL, &cause))
    return refuse(
        error, PURSUIT_ERROR_INPUT,
        "this picture needs Graphviz's dot program: install the package graphviz, or draw "
        "to a .dot file (%s)",
        cause->message);
  cleanup_watch_child(child);
  /* The output is copied from a pipe, because Graphviz does not report every failed write. */
  char bytes[BUFSIZ];
  ssize_t length;
  while ((length = read(output, bytes, sizeof bytes)) > 0) fwrite(bytes, 1, length, file);
  close(output);
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  cleanup_watch_child(0);
  if (!g_spawn_check_wait_status(status, &cause))
    return refuse(error, PURSUIT_ERROR_INPUT, "Graphviz failed: %s", cause->message);
  return length == 0 || refuse(error, PURSUIT_ERROR_CANCELLED, "interrupted");
}

gboolean graphviz_render(const char *dot, const char *renderer, FILE *file, GError **error) {
  FILE *source = tmpfile();
  gboolean ok = source && fputs(dot, source) >= 0 && fflush(source) == 0 &&
                lseek(fileno(source), 0, SEEK_SET) == 0;
  ok = ok ? run_graphviz(renderer, source, file, error)
          : refuse(error, PURSUIT_ERROR_INPUT, "cannot write a temporary file: %s",
                   g_strerror(errno));
  if (source) fclose(source);
  return ok;
}
