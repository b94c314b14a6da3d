#include "view/picture.h"

#include "console.h"
#include "page/page.h"
#include "save.h"
#include "view/dot.h"
#include "view/graphviz.h"
#include "view/tikz.h"

#define MAX_RENDERED_ITEMS 20000 /* vertices and edges; Graphviz needs minutes beyond this */

typedef struct {
  const char *dot;
  const char *renderer; /* the option that selects it */
} Picture;

static const char *renderer_for(const char *path) {
  return has_extension(path, ".svg")   ? "-Tsvg"
         : has_extension(path, ".png") ? "-Tpng"
         : has_extension(path, ".pdf") ? "-Tpdf"
                                       : NULL;
}

static gboolean is_dot(const char *path) {
  return has_extension(path, ".dot") || has_extension(path, ".gv");
}

static gboolean is_page(const char *path) {
  return has_extension(path, ".html") || has_extension(path, ".htm");
}

gboolean picture_check_path(const char *path, GError **error) {
  return renderer_for(path) || is_page(path) || is_dot(path) || has_extension(path, ".tex") ||
         refuse(
             error, PURSUIT_ERROR_USAGE,
             "%s: a picture's name ends in .dot, .svg, .png, .pdf or .tex, and a page's in .html",
             path);
}

static gboolean render_picture(FILE *file, gpointer data, GError **error) {
  const Picture *picture = data;
  return graphviz_render(picture->dot, picture->renderer, file, error);
}

gboolean picture_save(const char *path, const View *view, PursuitSolution *solution,
                      const PursuitPosition *position, const PursuitContext *context,
                      GError **error) {
  if (!picture_check_path(path, error)) return FALSE;
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  if (!is_dot(path) &&
      pursuit_graph_vertex_count(graph) + pursuit_graph_edge_count(graph) > MAX_RENDERED_ITEMS)
    return refuse(error, PURSUIT_ERROR_LIMIT,
                  "SVG, PNG, PDF, TeX and HTML hold at most %d vertices and edges; draw to a .dot "
                  "file",
                  MAX_RENDERED_ITEMS);
  View plain = {view->ruleset, view->game, FALSE};
  if (is_page(path)) return page_save(path, &plain, solution, position, context, error);
  g_autoptr(Figure) figure = figure_new(&plain, solution, position, error);
  if (!figure) return FALSE;
  g_autoptr(GString) text = g_string_new(NULL);
  if (has_extension(path, ".tex"))
    return tikz_describe(text, figure, error) && save_text(path, text->str, error);
  dot_describe(text, figure);
  if (is_dot(path)) return save_text(path, text->str, error);
  return save_file(path, render_picture, &(Picture){text->str, renderer_for(path)}, error);
}
