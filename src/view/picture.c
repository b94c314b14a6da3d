/* The public functions that show a game. */
#include "view/picture.h"

#include "base/error.h"
#include "base/whole_file.h"
#include "page/page.h"
#include "view/describe.h"
#include "view/dot.h"
#include "view/graphviz.h"
#include "view/tikz.h"

#define MAX_RENDERED_ITEMS 20000 /* vertices and edges; Graphviz needs minutes beyond this */

static const char *const formats[] = {"dot", "svg", "png", "pdf", "tex", "html", NULL};

/* NULL if the extension names none. */
static const char *format_of(const char *path) {
  if (has_extension(path, ".gv")) return "dot";
  if (has_extension(path, ".htm")) return "html";
  const char *const *format = formats, *dot = strrchr(path, '.');
  while (*format && (!dot || g_ascii_strcasecmp(dot + 1, *format) != 0)) format++;
  return *format;
}

gboolean picture_check_path(const char *path, GError **error) {
  return format_of(path) ||
         fail_with(
             error, PURSUIT_ERROR_USAGE,
             "%s: a picture's name ends in .dot, .svg, .png, .pdf or .tex, and a page's in .html",
             path);
}

static View view_of(const PursuitPosition *position) {
  PursuitGame *game = pursuit_position_game(position);
  return (View){pursuit_game_ruleset(game), game, FALSE};
}

static gboolean append_picture(GString *out, PursuitSolution *solution,
                               const PursuitPosition *position, const char *format,
                               GError **error) {
  View view = view_of(position);
  const PursuitGraph *graph = pursuit_game_graph(view.game);
  if (!g_strv_contains(formats, format))
    return fail_with(error, PURSUIT_ERROR_USAGE,
                     "a picture's format is dot, svg, png, pdf, tex or html, not '%s'", format);
  gboolean is_dot = g_str_equal(format, "dot");
  if (!is_dot &&
      pursuit_graph_vertex_count(graph) + pursuit_graph_edge_count(graph) > MAX_RENDERED_ITEMS)
    return fail_with(
        error, PURSUIT_ERROR_LIMIT,
        "SVG, PNG, PDF, TeX and HTML hold at most %d vertices and edges; draw to a .dot file",
        MAX_RENDERED_ITEMS);
  if (g_str_equal(format, "html")) return page_append(out, &view, solution, position, error);
  g_autoptr(Figure) figure = figure_new(&view, solution, position, error);
  if (!figure) return FALSE;
  if (g_str_equal(format, "tex")) return tikz_describe(out, figure, error);
  g_autoptr(GString) dot = g_string_new(NULL);
  dot_describe(is_dot ? out : dot, figure);
  return is_dot || graphviz_render(out, dot->str, format, view.game, error);
}

GBytes *pursuit_solution_picture(PursuitSolution *solution, const PursuitPosition *position,
                                 const char *format, GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  return append_picture(out, solution, position, format, error)
             ? g_string_free_to_bytes(g_steal_pointer(&out))
             : NULL;
}

gboolean pursuit_solution_draw(PursuitSolution *solution, const PursuitPosition *position,
                               const char *path, GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  return picture_check_path(path, error) &&
         append_picture(out, solution, position, format_of(path), error) &&
         whole_file_write_bytes(path, out->str, out->len, error);
}

char *pursuit_move_describe(const PursuitPosition *before, const PursuitPosition *after) {
  View view = view_of(before);
  GString *words = g_string_new(NULL);
  describe_move(words, &view, before, after);
  return g_string_free(words, FALSE);
}

char *pursuit_solution_describe(PursuitSolution *solution, const PursuitPosition *position,
                                GError **error) {
  View view = view_of(position);
  Evaluation value;
  if (!evaluate(view.game, solution, position, &value, error)) return NULL;
  GString *words = g_string_new(NULL);
  describe_value(words, &view, value);
  return g_string_free(words, FALSE);
}
