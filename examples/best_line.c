/* Solves Cat and Mouse on a graph, and prints the best play.
 *   cc best_line.c $(pkg-config --cflags --libs pursuit) && ./a.out grid:3x3 */
#include <pursuit/pursuit.h>

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autoptr(PursuitRuleset) rules = pursuit_ruleset_load(context, "catmouse", &error);
  g_autoptr(PursuitReader) reader =
      rules ? pursuit_reader_open(argc > 1 ? argv[1] : "-", NULL, 0, &error) : NULL;
  g_autoptr(PursuitGraph) graph = reader ? pursuit_reader_next(reader, &error) : NULL;
  g_autoptr(PursuitGame) game = graph ? pursuit_game_new(rules, graph, NULL, &error) : NULL;
  g_autoptr(PursuitSolution) solution =
      game ? pursuit_solve(game, PURSUIT_SOLVE_DISTANCES, &error) : NULL;
  g_autoptr(PursuitPosition) start = solution ? pursuit_position_new(game) : NULL;
  g_autoptr(GPtrArray) line = start ? pursuit_solution_line(solution, start, &error) : NULL;
  if (!line) {
    g_printerr("%s\n", error ? error->message : "there is no graph");
    return 1;
  }

  for (guint i = 0; i < line->len; i++) {
    g_autofree char *mouse = pursuit_position_text(line->pdata[i], 0);
    g_autofree char *cat = pursuit_position_text(line->pdata[i], 1);
    g_print("mouse %s, cat %s\n", mouse, cat);
  }
  g_print("result: %s\n",
          pursuit_ruleset_winner_name(rules, pursuit_solution_value(solution).winner));
  return 0;
}
