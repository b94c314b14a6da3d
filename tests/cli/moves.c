/* How moves are shown and typed: teams, captures, actions, costs, marks and directions. */
#include "expect.h"

static void write_ruleset(const char *name, const char *rules) {
  g_autofree char *text = g_strdup_printf(
      "local P = require 'pursuit'\n"
      "return P.game { name = 'Test', players = { 'red', 'blue' }, rules = function(graph)\n"
      "  return { %s } end }",
      rules);
  scratch_file(name, text);
}

static int write_rulesets(void **state G_GNUC_UNUSED) {
  write_ruleset("leap.lua",
                "pieces = { P.piece { 'red', count = 2, start = { 0, 4 },"
                "    moves = function(v) return ({ [0] = { 3 }, [4] = { 1 } })[v] or {} end },"
                "  P.piece { 'blue', start = 2, stay = true } }, turns = { 'red', 'blue' },"
                "endings = { P.win('red', P.at('red', 3)) }");
  write_ruleset(
      "hunt.lua",
      "pieces = { P.piece { 'tiger', player = 'red', start = 0, takes = { 'goat' } },"
      "  P.piece { 'goat', player = 'blue', count = 2, start = { 1, 3 }, stay = true } },"
      "turns = { 'tiger', P.one('goat') }, endings = { P.win('red', P.fewer('goat', 1)) },"
      "marks = function(s) return { [4] = #s.goat .. ' <left>' } end");
  write_ruleset(
      "drop.lua",
      "pieces = { P.piece { 'red', start = P.off }, P.piece { 'blue', start = 2 } },"
      "turns = { P.act('red', { 'red' }, function() return { { red = 0 }, { red = 1 } } end),"
      "  'blue' }, endings = { P.win('red', P.meet('red', 'blue')) }");
  write_ruleset(
      "toll.lua",
      "pieces = { P.piece { 'red', start = 0, moves = function(v) return v == 0 and"
      "    { { to = 3, cost = 9 }, { to = 1, cost = 2 }, { to = 1, cost = 4 } } or"
      "    { { to = math.min(v + 1, 3), cost = 1 } } end },"
      "  P.piece { 'blue', start = 0, stay = true, moves = function() return {} end } },"
      "turns = { 'red', 'blue' }, score = 'cost', endings = { P.win('red', P.at('red', 3)) }");
  write_ruleset("swap.lua",
                "pieces = { P.piece { 'red', count = 2, start = { 0, 1 }, stay = true,"
                "    moves = function(v) return { { to = 1 - v, cost = 2 } } end },"
                "  P.piece { 'blue', start = 0 } }, turns = { 'red', 'blue' }, score = 'cost'");
  write_ruleset("push.lua",
                "pieces = { P.piece { 'red', start = 1, sees = { 'box' }, moves = function(v, s)"
                "    return { v == 1 and { to = 2, box = 3 } or 1, v == 1 and 3 or 0 } end },"
                "  P.piece { 'box', player = 'red', start = 2 }, P.piece { 'blue', start = 4, stay "
                "= true } },"
                "turns = { 'red', 'blue' }, endings = { P.win('red', P.at('box', 0)) }");
  scratch_file(
      "commas.json",
      "{\"edges\": [[\"a\", \"b\"], [\"b\", \"a,b\"], [\"a,b\", \"c\"], [\"c\", \"off\"]]}");
  return 0;
}

#define HUNT "engine $SCRATCH/hunt.lua grid:1x5 "
#define TOLL "engine $SCRATCH/toll.lua path:4 "
#define COMMAS "engine cops $SCRATCH/commas.json -p cops=2 "

static void arrows_follow_the_rules_not_the_graph(void **state G_GNUC_UNUSED) {
  expect_output("engine $SCRATCH/leap.lua path:5 --draw $SCRATCH/leap.dot >/dev/null;"
                "grep forward $SCRATCH/leap.dot | cut -d[ -f1 | sort",
                "  v0 -- v3 \n  v4 -- v1 \n");
}

static void a_capture_reads_as_one(void **state G_GNUC_UNUSED) {
  expect_mention(HUNT "--line", "\n  1. tiger 0 -> 1, takes goat 1\n  2. blue stays\n");
  expect_mention(HUNT "-e why", "tiger 0 -> 1, takes goat 1, answered by blue stays");
  expect_mention(HUNT "-e 'move 1' -e 'move 3 2'", "\ntiger=1 goat=2,off turn=red");
  expect_mention(HUNT "-e 'move 1' -e 'move goat=2'", "goat 3 -> 2\n");
  expect_mention(HUNT "-e 'export -'", "\n0,\"1,off\",red,red,1,\"tiger 0 -> 1, takes goat 1\"\n");
  expect_mention(HUNT "-e 'place goat=off' --format json -e value", "\"goat\": [], ");
  expect_mention(HUNT "--draw $SCRATCH/hunt.dot; cat $SCRATCH/hunt.dot",
                 "Ply 1: tiger 0 -&gt; 1, takes goat 1");
}

static void marks_follow_the_position(void **state G_GNUC_UNUSED) {
  expect_output(HUNT "-e show -e best -e show | grep -v =",
                "   T    G    2    G 2 <l\nT tiger, G goat\nmarks: 2 <left> on 4\ntiger 0 -> 1, "
                "takes goat 1\n"
                "   0    T    2    G 1 <l\nT tiger, G goat\nmarks: 1 <left> on 4\n");
  expect_mention(HUNT "-e show --format json", "\"marks\": {\"4\": \"2 <left>\"}}");
  expect_mention(HUNT "--draw $SCRATCH/marks.dot; cat $SCRATCH/marks.dot", "<i>2 &lt;left&gt;</i>");
}

static void an_action_drops_a_piece(void **state G_GNUC_UNUSED) {
  expect_mention("engine $SCRATCH/drop.lua path:3 -e show -e 'move 1'",
                 "red=off blue=2 turn=red: red wins in 2 plies\nred drops red on 1\n");
  expect_mention("engine $SCRATCH/drop.lua path:3 -e value --format json",
                 "{\"red\": null, \"blue\": 2,");
}

static void a_vertex_means_the_mover_not_what_it_pushes_or_takes(void **state G_GNUC_UNUSED) {
  expect_output("engine $SCRATCH/push.lua path:5 -e 'move 3' -e undo -e 'move 2' | grep -v =",
                "red 1 -> 3\nred 1 -> 2, box 2 -> 3\n");
  expect_failure(HUNT "-e 'move 3'", 1, "", "not a legal move");
}

static void costs_are_shown_everywhere(void **state G_GNUC_UNUSED) {
  expect_mention(TOLL "--line", "red wins in 5 plies at cost 4 on");
  expect_mention(TOLL "--format json", "\"rounds\": 3, \"cost\": 4, ");
  expect_output(TOLL "--where 'cost<5' --format csv | cut -d, -f6-8", "plies,rounds,cost\n5,3,4\n");
  expect_output(TOLL "-e moves", "red 0 -> 1, costs 2: red wins in 5 plies at cost 4\n"
                                 "red 0 -> 1, costs 4: red wins in 5 plies at cost 6\n"
                                 "red 0 -> 3, costs 9: red wins in 1 ply at cost 9\n");
  expect_output(TOLL "-e 'move 1' -e undo -e 'move 1 cost=4' | grep costs",
                "red 0 -> 1, costs 2\nred 0 -> 1, costs 4\n");
  expect_mention(TOLL "-e 'export -'", "plies,cost,best\n0,0,red,red,5,4,");
}

static void a_paid_swap_is_not_called_staying(void **state G_GNUC_UNUSED) {
  expect_output("engine $SCRATCH/swap.lua path:2 -e moves | grep -e 'costs [04]' | sort",
                "red 0 -> 1, red 1 -> 0, costs 4: draw\nred stays, costs 0: draw\n");
}

static void directions_move_on_a_grid(void **state G_GNUC_UNUSED) {
  expect_output("engine grid:3x4 -p mouse=5 -p cat=11 -e 'move left' -e 'move up' -e 'move down'"
                " -e undo -e 'move right' | grep -e '->' | grep -v That",
                "mouse 5 -> 4\ncat 11 -> 7\nmouse 4 -> 8\nmouse 4 -> 5\n");
  expect_mention("engine cops grid:3x3 -p cops=2 -e 'place cop=0,8 robber=2' -e 'move 8 left'",
                 "cop 0,8 -> 0,7\n");
  expect_mention(
      "engine cops grid:1x6 -p speed=3 -e 'place cop=0 robber=5' -e 'move right' -e 'move stay'",
      "cop 0 -> 1\n");
  expect_mention("engine torus:4x4 -p mouse=4 -e 'move left'", "mouse 4 -> 7\n");
  expect_failure("engine grid:3x3 -e 'move up'", 1, "", "not a legal move");
  expect_failure(
      "engine cops grid:3x3 -p cops=2 -e 'place cop=1,8 robber=3' -e 'move left' >/dev/null", 1, "",
      "several");
}

static void each_varies_one_copy_of_a_team(void **state G_GNUC_UNUSED) {
  expect_output("diff <(engine cops cycle:7 -p cops=2 -e 'place cop=1,4 robber=6' -e 'each cop 4' "
                "| tail -n +3 | cut -d' ' -f2-)"
                " <(for v in {0..6}; do engine cops cycle:7 -p cops=2 -e \"value cop=1,$v "
                "robber=6\"; done) && echo same",
                "same\n");
  expect_mention("engine cops grid:3x4 -p cops=2 -e 'each cop'",
                 "one cop on each vertex, with the rest on 10:\nc5 c3 ");
  expect_failure("engine cops path:4 -p cops=2 -e 'each cop 3'", 1, "", "no cop on 3");
}

static void a_shown_position_can_be_typed_back(void **state G_GNUC_UNUSED) {
  expect_mention(COMMAS "-e 'place cop=\"a,b\",c robber=\"a,b\"'", "cop=\"a,b\",c robber=a,b turn");
  expect_mention(COMMAS "-e 'place cop=\"a,b\" robber=off'", "cop=a,b robber=off turn");
  expect_mention(COMMAS "-e 'move c,\"a,b\"' -e 'move off' -e 'move \"a,b\" b'",
                 "cop \"a,b\",c -> b,c\n");
  expect_mention(COMMAS "-e 'export -'", "\n\"a,\"\"a,b\"\"\",\"a,b\",cops,");
}

static void a_map_keeps_its_outer_walls(void **state G_GNUC_UNUSED) {
  expect_output("engine catmouse2 'grid = [\"MF#\", \"C.#\", \"###\"]' --format map | head -3",
                " M *1  #\n C  4  #\n #  #  #\n");
}

static void the_largest_cost_is_not_taken_for_null(void **state G_GNUC_UNUSED) {
  scratch_file("dear.csv", "from,to,label\n1,2,9223372036854775807\n");
  expect_output("run() { engine examples/token.lua $SCRATCH/dear.csv --directed \"$@\"; };"
                "{ run --format json; run --format csv; run -e 'export -' | grep ^1,payer;"
                "  run -e value --format json; } | grep -c 9223372036854775807",
                "4\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(arrows_follow_the_rules_not_the_graph),
      cmocka_unit_test(a_capture_reads_as_one),
      cmocka_unit_test(marks_follow_the_position),
      cmocka_unit_test(an_action_drops_a_piece),
      cmocka_unit_test(a_vertex_means_the_mover_not_what_it_pushes_or_takes),
      cmocka_unit_test(costs_are_shown_everywhere),
      cmocka_unit_test(a_paid_swap_is_not_called_staying),
      cmocka_unit_test(directions_move_on_a_grid),
      cmocka_unit_test(each_varies_one_copy_of_a_team),
      cmocka_unit_test(a_shown_position_can_be_typed_back),
      cmocka_unit_test(a_map_keeps_its_outer_walls),
      cmocka_unit_test(the_largest_cost_is_not_taken_for_null),
  };
  return cmocka_run_group_tests(tests, write_rulesets, NULL);
}
