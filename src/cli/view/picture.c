#include "view/picture.h"

#include "console.h"
#include "page/page.h"
#include "save.h"
#include "view/dot.h"
#include "view/graphviz.h"

#define MAX_RENDERED_ITEMS 20000 /* vertices and edges; Graphviz needs minutes beyond this */

typedef struct {
  const GString *dot;
  const char *renderer; /* the option that selects it; NULL for DOT itself */
} Picture;

static const char *renderer_for(const char *path) {
  return has_extension(path, ".svg") ? "-Tsvg" : has_extension(path, ".png") ? "-Tpng" : NULL;
}

static gboolean is_page(const char *path) {
  return has_extension(path, ".html") || has_extension(path, ".htm");
}

gboolean picture_check_path(const char *path, GError **error) {
  return renderer_for(path) || is_page(path) || has_extension(path, ".dot") ||
         has_extension(path, ".gv") ||
         refuse(error, PURSUIT_ERROR_USAGE,
                "%s: a picture's name ends in .dot, .svg or .png, and a page's in .html", path);
}

static gboolean write_picture(FILE *file, gpointer data, GError **error) {
  const Picture *picture = data;
  if (picture->renderer) return graphviz_render(picture->dot->str, picture->renderer, file, error);
  fputs(picture->dot->str, file);
  return TRUE;
}

gboolean picture_save(const char *path, const View *view, PursuitSolution *solution,
                      const PursuitPosition *position, guint64 memory, GError **error) {
  if (!picture_check_path(path, error)) return FALSE;
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  g_autoptr(GString) dot = g_string_new(NULL);
  Picture picture = {dot, renderer_for(path)};
  if ((picture.renderer || is_page(path)) &&
      pursuit_graph_vertex_count(graph) + pursuit_graph_edge_count(graph) > MAX_RENDERED_ITEMS)
    return refuse(error, PURSUIT_ERROR_LIMIT,
                  "SVG, PNG and HTML hold at most %d vertices and edges; draw to a .dot file",
                  MAX_RENDERED_ITEMS);
  View plain = {view->ruleset, view->game, FALSE};
  if (is_page(path)) return page_save(path, &plain, solution, position, memory, error);
  return dot_describe(dot, &plain, solution, position, error) &&
         save_file(path, write_picture, &picture, error);
}
