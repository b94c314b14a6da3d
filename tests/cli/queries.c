/* --least, --each, --where and --summary. */
#include "expect.h"

static void cop_numbers_of_named_graphs(void **state G_GNUC_UNUSED) {
  expect_output("engine cops petersen dodecahedron heawood robertson --least cops --format csv |"
                "cut -d, -f2,5",
                "graph,least\npetersen,3\ndodecahedron,3\nheawood,3\nrobertson,4\n");
  expect_mention("engine cops dodecahedron --least cops --format json", "\"rounds\": 3");
  expect_mention("engine cops rook:3x3 --least cops", "least cops=2:");
  expect_mention("engine lazycops rook:3x3 --least cops", "least cops=3:");
  expect_mention("engine zombies hypercube:4 --least zombies", "least zombies=3:");
}

static void each_component_needs_its_own_cops(void **state G_GNUC_UNUSED) {
  expect_mention("printf 'c x\\np edge 4 2\\ne 1 2\\ne 2 3\\n' | engine cops --least cops",
                 "least cops=2:");
  expect_mention("engine cops '[[1,3],[0,2],[1,3],[0,2],[]]' --least cops", "least cops=3:");
}

static void least_is_null_when_no_value_wins(void **state G_GNUC_UNUSED) {
  expect_mention("engine cops petersen --least cops=1..2 --format json",
                 "\"least\": null, \"winner\": \"robber\"");
  expect_mention("engine cops path:4 --least speed --for robber",
                 "no win for robber up to speed=4");
  expect_output("engine cops petersen path:3 --least cops=1..2 --summary --format json",
                "{\"tally\": {\"1\": 1, \"null\": 1}}\n");
}

static void least_starts_at_the_minimum(void **state G_GNUC_UNUSED) {
  expect_mention("engine cops path:4 --least radius", "least radius=0:");
  expect_mention("engine cops cycle:9 --least radius", "least radius=3:");
}

static void the_record_is_for_the_least_value(void **state G_GNUC_UNUSED) {
  expect_output("diff <(engine cops cycle:5 --least cops --stats --line --verify | tail -n +2)"
                "     <(engine cops cycle:5 -p cops=2 --stats --line --verify | tail -n +2) &&"
                "engine cops cycle:5 --least cops --stats | grep -c 'robber 0'",
                "1\n");
}

static void each_agrees_with_separate_runs(void **state G_GNUC_UNUSED) {
  static const char *const params[] = {"mouse", "cat", "hole"};
  for (guint i = 0; i < G_N_ELEMENTS(params); i++) {
    g_autoptr(Outcome) together =
        run_command("engine grid:3x3 --each %s --line | sed 's/^[a-z]*=[0-9]*: //'", params[i]);
    g_autoptr(Outcome) apart =
        run_command("for v in {0..8}; do engine grid:3x3 -p %s=$v --line; done", params[i]);
    assert_contains(together->out, "wins in");
    assert_string_equal(together->out, apart->out);
  }
}

static void each_covers_every_kind_of_parameter(void **state G_GNUC_UNUSED) {
  expect_output("engine '[[2,3],[3],[0],[0,1]]' --each stuck --format csv | cut -d, -f5-7",
                "stuck,winner,plies\nlose,mouse,1\ndraw,draw,\npass,mouse,3\n");
  expect_output("engine cops petersen --each cops=2..3 --format csv | cut -d, -f5,6",
                "cops,winner\n2,robber\n3,cops\n");
  expect_output("engine path:9 --each cat=0..2 --format csv | cut -d, -f5", "cat\n1\n2\n");
  expect_mention("engine cops cycle:7 --each radius=0..2 --least cops --format json",
                 "\"params\": {\"radius\": 2}, \"least\": 1");
}

static void each_does_not_hide_other_errors(void **state G_GNUC_UNUSED) {
  expect_failure("engine path:4 --each mouse -p cat=9", 1, "", "9");
  expect_failure("engine path:4 --each mouse -p cat=0", 1, "", "forbidden");
  expect_failure("engine path:4 --each mouse --each mouse=1..2", 2, "", "only once");
  expect_failure("engine path:4 --each mouse=7..9", 2, "", "no vertex");
}

static void a_map_shows_barred_starts(void **state G_GNUC_UNUSED) {
  expect_output("engine grid:2x2 --each cat --format map | head -2", " - c0\nm1 m1\n");
  expect_output("engine '[[1],[0,2],[1]]' --each cat --format map",
                "0: barred\n1: cat wins in 0 plies\n2: mouse wins in 1 ply\n");
  scratch_file("picky.lua",
               "return require 'pursuit'.extend('catmouse', { amend = function(_, _, p) "
               "assert(p.cat ~= 1, 'the cat cannot be on vertex 1') end })");
  expect_failure("engine $SCRATCH/picky.lua path:3 --each cat --format map", 1, "",
                 "picky.lua:1: the cat cannot");
}

static void where_keeps_records_that_match_every_filter(void **state G_GNUC_UNUSED) {
  expect_output("engine " DRAWN " " CAT_IN_6 " " MOUSE_IN_1 " --where vertices=6 --format code",
                "0\n2\n");
  expect_output("engine " DRAWN " " CAT_IN_6 " --where vertices=6 --where plies=null --format code",
                "0\n");
  expect_output("nauty-geng -cq 4 | engine cops - --where winner=robber --format graph6", "C]\n");
  expect_output("nauty-geng -cq 5 | engine cops --least cops --where least=2 --summary",
                "least cops=2: 5\ntotal: 5\n");
}

static void summary_counts_by_winner(void **state G_GNUC_UNUSED) {
  expect_output("nauty-geng -cq 5 | engine cops --summary --format json",
                "{\"tally\": {\"cops\": 16, \"robber\": 5}}\n");
  expect_output("nauty-geng -cq 5 | engine cops --summary --format csv",
                "winner,count\ncops,16\nrobber,5\n");
}

static void least_passes_over_a_zero_that_the_rules_refuse(void **state G_GNUC_UNUSED) {
  const char *path = scratch_file(
      "unbounded.lua",
      "local P = require 'pursuit' return P.extend('cops', { params = { cops = P.integer(1) } })");
  g_autofree char *command = g_strdup_printf("engine %s petersen --least cops --summary", path);
  expect_output(command, "least cops=3: 1\ntotal: 1\n");
}

static void a_pasted_parameter_needs_no_underscore(void **state G_GNUC_UNUSED) {
  expect_output("engine catmouse2 'grid = [\"####F\",\"#C...\",\"M....\"], mousejump = 2' -e value",
                "mouse wins in 5 plies\n");
}

static void several_each_nest_in_order(void **state G_GNUC_UNUSED) {
  expect_output("diff <(engine grid:2x3 --each cat --each stuck --each mouse --line | sed "
                "'s/^[^:]*=[0-9]*: //')"
                "     <(for c in {1..5}; do for s in lose draw pass; do for m in {0..5}; do"
                "       engine grid:2x3 -p cat=$c -p stuck=$s -p mouse=$m --line; done; done; "
                "done) && echo same",
                "same\n");
  expect_output(
      "engine cops cycle:5 --each cops=1..2 --each radius=0..1 --format csv | cut -d, -f5-7",
      "cops,radius,winner\n1,0,robber\n1,1,cops\n2,0,cops\n2,1,cops\n");
  expect_mention("engine path:4 --each mouse --each cat --format json",
                 "\"params\": {\"mouse\": 3, \"cat\": 1}");
  expect_output(
      "engine path:3 --each cat --each mouse --format map | grep -v ^mN",
      "cat=1:\n0: mouse wins in 0 plies\n1: cat wins in 0 plies\n2: cat wins in 1 ply\n"
      "cat=2:\n0: mouse wins in 0 plies\n1: mouse wins in 1 ply\n2: cat wins in 0 plies\n");
  expect_output("engine grid:2x2 --each cat --each stuck --format map | grep :",
                "stuck=lose:\nstuck=draw:\nstuck=pass:\n");
}

static void where_compares(void **state G_GNUC_UNUSED) {
  static const char *const cases[][2] = {{"plies>3", "4"},         {"plies>=3", "3 4"},
                                         {"plies<3", "2"},         {"plies <= 3", "2 3"},
                                         {"plies!=3", "1 2 4"},    {"plies!=null", "2 3 4"},
                                         {"winner!=mouse", "1 4"}, {"code>-1", "1 2 3 4"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Outcome) kept =
        run_command("engine " DRAWN " " MOUSE_IN_1 " " MOUSE_IN_3 " " CAT_IN_6
                    " --where '%s' --format csv | tail -n +2 | cut -d, -f1 | xargs",
                    cases[i][0]);
    assert_string_equal(g_strchomp(kept->out), cases[i][1]);
  }
  expect_output("engine path:12 --each mouse --where 'mouse>9' --format csv | cut -d, -f5",
                "mouse\n10\n11\n");
  expect_output("engine cops petersen robertson path:4 --least cops --where 'least>=4' --summary",
                "least cops=4: 1\ntotal: 1\n");
  expect_failure("engine path:4 --where 'winner>cat'", 2, "", "no number");
  expect_failure("engine path:4 --where 'plies>null'", 2, "", "an integer");
  expect_failure("engine path:4 --where plies", 2, "", "in quotes");
}

static void least_says_what_it_proved_and_how_to_go_on(void **state G_GNUC_UNUSED) {
  expect_failure("engine cops hypercube:7 --least cops --memory 4M --symmetry off", 3, "",
                 "no win for cops up to cops=2; with cops=3: ");
  expect_failure("engine cops hypercube:10 --least cops --timeout 0.7", 3, "",
                 "no win for cops up to cops=");
  expect_output("engine cops petersen --least cops=1..2 | tail -n +2",
                "  to search further: --least cops=3..4\n");
}

static void text_names_a_large_graph_by_its_line(void **state G_GNUC_UNUSED) {
  expect_mention("engine petersen --format graph6 | engine cops", "(IheA@GUAo, read as graph6)");
  expect_mention("engine cycle:60 --format graph6 | engine cops", ":1, read as graph6)");
}

static void a_json_record_can_be_reproduced(void **state G_GNUC_UNUSED) {
  expect_mention("engine cops petersen --least cops --verify --format json",
                 "\"ruleset\": \"cops\", \"parameters\": {\"cops\": 3, \"radius\": 0, \"speed\": "
                 "1}, \"verified\": true}\n");
  expect_mention("engine catmouse2 'grid = [\"M.F\",\"C..\"], mouseJump = 2' --format json",
                 "{\"cat\": 3, \"cat_jump\": 1, \"food\": 2, \"mouse\": 0, \"mouse_jump\": 2}, "
                 "\"verified\": false}\n");
  expect_mention(
      "echo '[[\"a\", \"x,\\\"y\"], [\"a\", \"b\"], [\"b\", \"c\"]]' | sed 's/.*/{\"edges\": &}/' |"
      "engine examples/sheepdog.lua -p dog=a -p pen=c -p 'sheep=\"x,\"\"y\", b' --format json",
      "\"sheep\": \"\\\"x,\\\"\\\"y\\\",b\"}");
}

/* On a path, the mouse on 1 goes to the hole or to the cat, and either ends the game. */
/* Four steps cost 4, and one leap to the same place costs 10. */
static void a_limit_leaves_the_cheapest_win_within_it(void **state G_GNUC_UNUSED) {
  scratch_file(
      "leap.lua",
      "local P = require 'pursuit' return P.game { players = { 'a', 'b' },\n"
      "params = { plies = P.integer(4) }, rules = function(graph, p) return {\n"
      "pieces = { P.piece { 'a', start = 0, moves = function(v)\n"
      "  return { { to = math.min(v + 1, 4), cost = 1 }, { to = 4, cost = 10 } } end } },\n"
      "turns = { 'a' }, endings = { P.win('a', P.at('a', { 4 })) },\n"
      "score = 'cost', limit = { plies = p.plies } } end }");
  expect_mention("engine $SCRATCH/leap.lua path:5 --verify", "in 4 plies at cost 4");
  expect_mention("engine $SCRATCH/leap.lua path:5 -p plies=1000000000 --verify", "at cost 4");
  expect_mention("engine $SCRATCH/leap.lua path:5 -p plies=3 --verify", "in 1 ply at cost 10");
  expect_mention("engine $SCRATCH/leap.lua path:5 -p plies=3 -e 'move a=1' -e value", "at cost 10");
  expect_mention("engine $SCRATCH/leap.lua path:5 --proof - | check-proof -", "cost of exactly 4");
}

static void reachable_narrows_counts_and_exports(void **state G_GNUC_UNUSED) {
  expect_mention("engine path:5 --stats --reachable",
                 "  reachable positions: mouse 2, cat 1, draw 0\n");
  expect_output("engine path:5 --reachable -e 'export -' | cut -d, -f1-3",
                "mouse,cat,turn\n0,2,cat\n1,2,mouse\n2,2,cat\n");
  expect_mention("engine path:5 --reachable -e 'edge del 1 2' -e stats",
                 "reachable positions: mouse 2, cat 0, draw 0\n");
  expect_output("diff <(engine grid:3x3 --each mouse --stats --reachable | grep positions)"
                "  <(for v in {0..8}; do engine grid:3x3 -p mouse=$v --stats --reachable; done | "
                "grep positions) && echo same",
                "same\n");
  expect_failure("engine path:5 --reachable", 2, "", "needs --stats");
}

static void too_many_positions_suggest_reachable(void **state G_GNUC_UNUSED) {
  expect_failure("engine bridgeburn path:40 --stats", 3, "", "try --reachable");
  expect_failure("engine bridgeburn path:40 -e stats", 3, "", "try --reachable");
  expect_failure("engine bridgeburn path:40 -e \"export $SCRATCH/all.csv\"", 3, "",
                 "try --reachable");
  expect_mention("engine bridgeburn path:40 --stats --reachable", "reachable positions: cops ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(least_passes_over_a_zero_that_the_rules_refuse),
      cmocka_unit_test(a_pasted_parameter_needs_no_underscore),
      cmocka_unit_test(cop_numbers_of_named_graphs),
      cmocka_unit_test(each_component_needs_its_own_cops),
      cmocka_unit_test(least_is_null_when_no_value_wins),
      cmocka_unit_test(least_starts_at_the_minimum),
      cmocka_unit_test(the_record_is_for_the_least_value),
      cmocka_unit_test(each_agrees_with_separate_runs),
      cmocka_unit_test(each_covers_every_kind_of_parameter),
      cmocka_unit_test(each_does_not_hide_other_errors),
      cmocka_unit_test(a_map_shows_barred_starts),
      cmocka_unit_test(where_keeps_records_that_match_every_filter),
      cmocka_unit_test(summary_counts_by_winner),
      cmocka_unit_test(several_each_nest_in_order),
      cmocka_unit_test(where_compares),
      cmocka_unit_test(least_says_what_it_proved_and_how_to_go_on),
      cmocka_unit_test(text_names_a_large_graph_by_its_line),
      cmocka_unit_test(a_json_record_can_be_reproduced),
      cmocka_unit_test(a_limit_leaves_the_cheapest_win_within_it),
      cmocka_unit_test(reachable_narrows_counts_and_exports),
      cmocka_unit_test(too_many_positions_suggest_reachable),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
