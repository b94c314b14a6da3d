#include "view/picture.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "console.h"
#include "save.h"
#include "view/dot.h"

#define MAX_RENDERED_ITEMS 20000 /* vertices and edges; Graphviz needs minutes beyond this */

typedef struct {
  const GString *dot;
  const char *renderer; /* the option that selects it; NULL for DOT itself */
} Picture;

static const char *renderer_for(const char *path) {
  return has_extension(path, ".svg") ? "-Tsvg" : has_extension(path, ".png") ? "-Tpng" : NULL;
}

gboolean picture_check_path(const char *path, GError **error) {
  return renderer_for(path) || has_extension(path, ".dot") || has_extension(path, ".gv") ||
         refuse(error, PURSUIT_ERROR_USAGE, "%s: a picture's name ends in .dot, .svg or .png",
                path);
}

static gboolean run_graphviz(const char *renderer, FILE *source, FILE *file, GError **error) {
  const char *argv[] = {"dot", "-q", renderer, NULL};
  GPid child;
  int output, status = 0;
  g_autoptr(GError) cause = NULL;
  if (!g_spawn_async_with_pipes_and_fds(
          NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
          fileno(source), -1, -1, NULL, NULL, 0, &child, NULL, &output, NULL, &cause))
    return refuse(error, PURSUIT_ERROR_INPUT,
                  "SVG and PNG need Graphviz's dot program: install the package graphviz, or draw "
                  "to a .dot file (%s)",
                  cause->message);
  /* The bytes pass through us because Graphviz does not report every failed write. */
  char bytes[BUFSIZ];
  ssize_t length;
  while ((length = read(output, bytes, sizeof bytes)) > 0) fwrite(bytes, 1, length, file);
  close(output);
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (!g_spawn_check_wait_status(status, &cause))
    return refuse(error, PURSUIT_ERROR_INPUT, "Graphviz failed: %s", cause->message);
  return length == 0 || refuse(error, PURSUIT_ERROR_CANCELLED, "interrupted");
}

static gboolean write_picture(FILE *file, gpointer data, GError **error) {
  const Picture *picture = data;
  if (!picture->renderer) {
    fputs(picture->dot->str, file);
    return TRUE;
  }
  FILE *source = tmpfile();
  gboolean ok = source && fputs(picture->dot->str, source) >= 0 && fflush(source) == 0 &&
                lseek(fileno(source), 0, SEEK_SET) == 0;
  ok = ok ? run_graphviz(picture->renderer, source, file, error)
          : refuse(error, PURSUIT_ERROR_INPUT, "cannot write a temporary file: %s",
                   g_strerror(errno));
  if (source) fclose(source);
  return ok;
}

gboolean picture_save(const char *path, const View *view, PursuitSolution *solution,
                      const PursuitPosition *position, GError **error) {
  if (!picture_check_path(path, error)) return FALSE;
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  g_autoptr(GString) dot = g_string_new(NULL);
  Picture picture = {dot, renderer_for(path)};
  if (picture.renderer &&
      pursuit_graph_vertex_count(graph) + pursuit_graph_edge_count(graph) > MAX_RENDERED_ITEMS)
    return refuse(error, PURSUIT_ERROR_LIMIT,
                  "SVG and PNG hold at most %d vertices and edges; draw to a .dot file",
                  MAX_RENDERED_ITEMS);
  View plain = {view->ruleset, view->game, FALSE};
  return dot_describe(dot, &plain, solution, position, error) &&
         save_file(path, write_picture, &picture, error);
}
