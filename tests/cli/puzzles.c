/* The REPL's commands for people who make puzzles. */
#include "expect.h"

/* One piece walks from 0 to `goal`. The edges' labels, if they have any, are costs. */
static void write_walk(void) {
  scratch_file(
      "walk.lua",
      "local P = require 'pursuit'\n"
      "return P.game { players = { 'a', 'b' }, params = { goal = P.vertex(nil) },\n"
      "  rules = function(graph, p) return {\n"
      "    pieces = { P.piece { 'a', start = 0, moves = function(v)\n"
      "      local moves = {}\n"
      "      for i, w in ipairs(graph.out(v)) do\n"
      "        moves[i] = graph.label(v, w) and { to = w, cost = graph.label(v, w) } or w\n"
      "      end\n"
      "      return moves end } },\n"
      "    turns = { 'a' }, endings = { P.win('a', P.at('a', p.goal)) },\n"
      "    score = graph.label(0, 1) and 'cost' or 'plies' } end }\n");
}

static void solutions_are_the_shortest_paths_of_a_lone_walker(void **state G_GNUC_UNUSED) {
  write_walk();
  expect_mention("engine $SCRATCH/walk.lua grid:5x7 -p goal=34 -e solutions",
                 "a wins in 10 plies: 210 solutions\nthe first two part at ply 1,");
  expect_mention("engine $SCRATCH/walk.lua grid:20x20 -p goal=399 -e solutions --format json",
                 "\"solutions\": 35345263800, \"fork\": {\"ply\": 1,");
  expect_mention("engine $SCRATCH/walk.lua grid:40x40 -p goal=1599 -e solutions",
                 "about 2.721701e+22 solutions");
  expect_output("engine $SCRATCH/walk.lua '[(0,1),(1,2),(1,3),(2,4),(3,4)]' -p goal=4 -e solutions",
                "a wins in 3 plies: 2 solutions\nthe first two part at ply 2, from a=1 turn=a:\n"
                "  a 1 -> 2\n  a 1 -> 3\n");
  expect_output(
      "engine $SCRATCH/walk.lua '[(0,1,1),(1,3,1),(0,2,1),(2,3,5)]' -p goal=3 -e solutions",
      "a wins in 2 plies at cost 2: 1 solution\n");
}

static void solutions_follow_one_defence_and_need_a_win(void **state G_GNUC_UNUSED) {
  /* The robber has four places that are equally good, and the cop one answer to each. */
  expect_output("engine cops star:5 -e solutions", "cops win in 1 ply: 1 solution\n");
  expect_mention("engine cops complete:4 -e solutions",
                 "4 solutions\nthe first two part before the first ply");
  expect_mention("engine hunters path:5 -e solutions", ": 4 solutions\n");
  expect_mention("engine " DRAWN " -e solutions --format json", "\"solutions\": 0, \"fork\": null");
  expect_failure("engine drunk petersen -e solutions", 1, "", "does not go with chance");
}

static void walls_are_tried_between_neighbouring_cells(void **state G_GNUC_UNUSED) {
  write_walk();
  expect_output("engine $SCRATCH/walk.lua grid:2x3 -p goal=2 -e 'edge del 4 5' -e 'try walls'",
                "edge del 4 5: a wins in 2 plies (no change)\n"
                "edge del 0 1: a wins in 4 plies\n"
                "edge del 1 2: draw\n"
                "1 of 7 edits change the winner, and 1 more the length\n");
  expect_failure("engine petersen -e 'try walls'", 1, "", "try walls needs a grid");
}

/* Every position's value and best move, and then the graph as it is saved. */
#define FINGERPRINT "-e show -e 'export -' -e 'write -'"

static void a_written_graph_reads_back_the_same(void **state G_GNUC_UNUSED) {
  scratch_file("titled.txt", "Two rooms\n#####\n#T.M#\n#..E#\n#####\n");
  scratch_file("maze.txt",
               "Left | right\n+--+--+--+\n|T     ##|\n+  +  +--+\n|M  E    |\n+--+--+--+\n");
  scratch_file("pellets.lay", "%%%%%\n%P.G%\n%. o%\n%%%%%\n");
  scratch_file("boxes.txt", "#####\n#@$.#\n# * #\n#####\n");
  scratch_file("odd.json",
               "{\"edges\": [[\"a \\\"b\\\"\", -7, \"x\"], [\"a \\\"b\\\"\", -7, \"y\"], "
               "[-7, -7], [\"07\", -7]], \"nodes\": [-7, \"07\", \"a \\\"b\\\"\", \"alone\"],"
               " \"params\": {\"cops\": 2}, \"radius\": 1, \"title\": \"# {odd}\"}");
  static const struct {
    const char *ruleset, *graph, *edit, *start;
  } cases[] = {
      {"theseus", "examples/labyrinth.txt", "edge add 7 8", "+--+"},
      {"theseus", "examples/labyrinth.txt", "edge add 0 19", "{\n  "},
      {"theseus", "$SCRATCH/titled.txt", "edge del 6 7", "Two "},
      {"theseus", "$SCRATCH/maze.txt", "edge del 0 1", "Left"},
      {"cops", "$SCRATCH/pellets.lay", "edge del 6 7", "{\n  "},
      {"cops", "$SCRATCH/boxes.txt", "edge del 6 7", "{\n  "},
      {"examples/keydoor.lua", "examples/dungeon.txt", "edge del 10 11", "+--+"},
      {"catmouse2", "'[\"M.C\", \"#.F\"] 1 2'", "edge del 1 2", "{\n  "},
      {"cops", "torus:3x4", "edge del 0 1", "{\n  "},
      {"cops", "petersen", "edge del 0 1", "{\n  "},
      {"cops", "$SCRATCH/odd.json", "edge add alone 07", "{\n  "},
      {"ticketchase", "examples/transit.csv", "edge del mill quay", "{\n  "},
      {"examples/token.lua", "examples/tolls.csv --directed", "edge del 3 7", "{\n  "},
  };
  for (guint i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
    const char *file = i % 2 ? "saved.json" : "saved.txt";
    g_autofree char *command =
        g_strdup_printf("engine %s %s -e '%s' -e \"write $SCRATCH/%s\" " FINGERPRINT
                        " | tail -n +3 >$SCRATCH/before"
                        " && engine %s $SCRATCH/%s " FINGERPRINT
                        " | diff - $SCRATCH/before && head -c 4 $SCRATCH/%s",
                        cases[i / 2].ruleset, cases[i / 2].graph, cases[i / 2].edit, file,
                        cases[i / 2].ruleset, file, file);
    expect_output(command, i % 2 ? "{\n  " : cases[i / 2].start);
  }
  expect_failure("engine petersen -e \"write $SCRATCH/a.csv\"", 1, "", "and not .csv");
}

static void a_bad_board_in_a_record_is_refused(void **state G_GNUC_UNUSED) {
  static const char *const cells[] = {"[0, 2, 0]", "[0, 0]", "[0, 0, 0, \"#\"]", "7"};
  for (guint i = 0; i < G_N_ELEMENTS(cells); i++) {
    g_autofree char *command = g_strdup_printf("engine cops '{\"edges\": [[0, 1]], \"board\": "
                                               "{\"rows\": 2, \"columns\": 1, \"cells\": [%s]}}'",
                                               cells[i]);
    expect_failure(command, 1, "", "cell 1 must be");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(solutions_are_the_shortest_paths_of_a_lone_walker),
      cmocka_unit_test(solutions_follow_one_defence_and_need_a_win),
      cmocka_unit_test(walls_are_tried_between_neighbouring_cells),
      cmocka_unit_test(a_written_graph_reads_back_the_same),
      cmocka_unit_test(a_bad_board_in_a_record_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
