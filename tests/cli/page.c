/* Writing the web page. tests/page/check tests what is in it. */
#include "expect.h"

static void the_flag_and_the_repl_write_the_same_page(void **state G_GNUC_UNUSED) {
  expect_output("engine cops petersen -p cops=2 --draw $SCRATCH/a.html --format code", "2\n");
  expect_output("engine cops petersen -p cops=2 -e \"draw $SCRATCH/b.HTM\" >/dev/null;"
                "cmp $SCRATCH/{a.html,b.HTM}",
                "");
  expect_mention("cat $SCRATCH/a.html", "<title>Cops and Robbers</title>");
}

static void every_kind_of_game_makes_a_page(void **state G_GNUC_UNUSED) {
  expect_output("for game in 'fuel grid:3x3' 'tigers grid:3x3' 'catmouse-2n cycle:7'"
                " 'examples/keydoor.lua examples/dungeon.txt'"
                " 'examples/token.lua examples/tolls.csv --directed'; do"
                "  engine $game --draw $SCRATCH/c.html >/dev/null && tail -n 1 $SCRATCH/c.html;"
                "done | uniq -c",
                "      5 </html>\n");
}

static void only_a_graph_without_geometry_needs_graphviz(void **state G_GNUC_UNUSED) {
  scratch_file("old.html", "old");
  expect_failure("engine=$(command -v engine);"
                 "PATH=$SCRATCH $engine tree:9 -e \"draw $SCRATCH/old.html\"",
                 1, "", "Graphviz");
  expect_output("cat $SCRATCH/old.html", "old");
  expect_mention("engine=$(command -v engine);"
                 "PATH=$SCRATCH $engine grid:3x3 -e \"draw $SCRATCH/old.html\" -e 'load petersen' "
                 "-e \"draw $SCRATCH/old.html\"",
                 "wrote");
}

static void a_huge_board_is_refused(void **state G_GNUC_UNUSED) {
  scratch_file("lone.lua", "local P = require 'pursuit'\n"
                           "return P.game { players = { 'a', 'b' }, rules = function() return {\n"
                           "  pieces = { P.piece { 'a', start = 0 } }, turns = { 'a' },\n"
                           "  endings = { P.win('a', P.at('a', 1)) } } end }\n");
  expect_failure("engine $SCRATCH/lone.lua path:20000 -e \"draw $SCRATCH/big.html\"", 3, "",
                 "at most 20000 vertices and edges");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_flag_and_the_repl_write_the_same_page),
      cmocka_unit_test(every_kind_of_game_makes_a_page),
      cmocka_unit_test(only_a_graph_without_geometry_needs_graphviz),
      cmocka_unit_test(a_huge_board_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
