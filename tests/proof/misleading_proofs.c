/* In these files each strategy is sound, but a reader could take it to prove something else. */
#include "race.h"

#define PROOF(arguments) "engine " arguments " --proof -"
#define EDITED(arguments, script) PROOF(arguments) " | sed '" script "' | check-proof -"
#define expect_refused(command, cause) expect_failure(command, 1, "", cause)

/* Pipes to the checker what the commands write, with each proof joined to the next as in a run. */
#define AS_RUN(commands)                                                                           \
  "{ " commands "; } | sed '$!s/^{\"end\":true}/{\"end\":true,\"more\":true}/' | check-proof -"
#define COPS(arguments) PROOF("cops " arguments)

static void only_bundled_text_may_be_called_bundled(void **state G_GNUC_UNUSED) {
  expect_refused(EDITED("cops path:3", "1s/or stay/or rest/"),
                 "-:1: <bundled>/cops.lua is not the bundled ruleset");
  expect_refused(EDITED("lazycops path:3", "1s/cop number/cop count/"),
                 "<bundled>/cops.lua is not");
  expect_refused(EDITED("cops path:3", "1s,>/cops,>/lazycops,"), "<bundled>/lazycops.lua is not");
  expect_refused(EDITED("cops path:3", "1s,<bundled>,<Bundled>,"), "a file cannot be called");
  expect_refused(COPS("path:3") " | sed '1s/or stay/or rest/' | check-proof --show -", "is not");
}

static void own_rules_are_never_reported_as_bundled(void **state G_GNUC_UNUSED) {
#define VERDICTS " | grep '^rules\\|^loads' | sed 's/sha256 [0-9a-f]* //'"
  scratch_file("cops.lua", "return require('pursuit').extend('cops', {})");
  expect_output(PROOF("$SCRATCH/cops.lua path:3") " | check-proof -" VERDICTS,
                "rules: not bundled, cops.lua\nloads: bundled, cops.lua\n");
  /* A file of the proof's own cannot stand in for one that a bundled ruleset loads. */
  expect_refused(EDITED("lazycops path:3", "1s,<bundled>/cops,cops,"), "cannot be loaded");
}

static void the_list_of_files_has_one_reading(void **state G_GNUC_UNUSED) {
#define WITH_FILE(file) EDITED("cops path:3", "1s|]}$|," file "]}|")
  expect_refused(EDITED("cops path:3", "1s/\"files\": \\[\\(.*\\)]}$/\"files\": [\\1, \\1]}/"),
                 "two files are called <bundled>/cops.lua");
  expect_refused(WITH_FILE("false"), "a file is missing");
  expect_refused(WITH_FILE("{\"name\":\"a.lua\"}"), "no valid ruleset");
  expect_refused(WITH_FILE("{\"name\":\"a.lua\",\"text\":\"\",\"sha256\":\"0\"}"), "unknown key");
}

static void each_difference_between_graphs_changes_the_digest(void **state G_GNUC_UNUSED) {
  static const char *const graphs[] = {
      "\"edges\":[[0,1],[1,2],[2,3]]",
      "\"edges\":[[0,1],[1,2],[2,3]],\"vertices\":[4]",
      "\"edges\":[[0,1],[1,2],[2,3],[3,3]]",
      "\"edges\":[[0,1],[1,2],[2,3]],\"coords\":[[0,0,0]]",
      "\"edges\":[[0,1],[1,2],[2,3]],\"coords\":[[0,0,1]]",
      "\"edges\":[[0,1],[1,2],[2,3,\"a b\"]]",
      "\"edges\":[[0,1],[1,2],[2,3,\"a\"],[2,3,\"b\"]]",
      "\"edges\":[[0,1],[1,2],[2,3,\"b\"],[2,3,\"a\"]]",
      "\"edges\":[[0,1],[1,2],[2,3,\"\\\\n\"]]",
      "\"edges\":[[0,1],[1,2],[2,3,\"\\\\\\\\010\"]]",
  };
  g_autoptr(GHashTable) digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  scratch_file("p", GOOD);
  for (guint i = 0; i < 2 * G_N_ELEMENTS(graphs); i++) {
    g_autoptr(Outcome) ran = run_command(
        "sed '1s/^{/{\"graph\":{\"directed\":%s,%s},/' $SCRATCH/p | check-proof - | grep ^graph:",
        i % 2 ? "true" : "false", graphs[i / 2]);
    assert_int_equal(ran->status, 0);
    assert_true(g_hash_table_add(digests, g_strdup(ran->out)));
  }
}

static void a_graph_holds_nothing_that_its_digest_misses(void **state G_GNUC_UNUSED) {
#define COORDS(list) EDITED("cops path:3", "1s/\"coords\": \\[/&" list "/")
  expect_refused(COORDS("[0,0,0],[1,0,0]"), "coords repeats a vertex or a cell");
  expect_refused(COORDS("[0,0,0],[\"0\",0,1]"), "coords repeats a vertex or a cell");
  expect_refused(COORDS("[0,\"0\",0]"), "malformed");
  expect_refused(EDITED("cops path:3", "1s/\\[1, 2]]/[1, 2, null]]/"), "malformed");
}

static void joined_proofs_prove_nothing_together(void **state G_GNUC_UNUSED) {
#define SPLICE COPS("cycle:4") "; " COPS("path:4 -p cops=2")
  expect_output("{ " SPLICE
                "; } | check-proof - >$SCRATCH/out; cut -d ' ' -f 1 $SCRATCH/out | xargs;"
                "grep ^graph: $SCRATCH/out | uniq | wc -l",
                "rules: graph: game: proved: --- rules: graph: game: proved:\n2\n");
  expect_refused(AS_RUN(SPLICE), "the graph changes within a run");
}

static void a_run_changes_one_integer_and_nothing_else(void **state G_GNUC_UNUSED) {
#define AFTER_ONE_COP(commands) AS_RUN(COPS("cycle:4") "; " commands)
  expect_mention(AFTER_ONE_COP(COPS("cycle:4 -p cops=2")), "\nproved: least cops=2 at which cops");
  expect_refused(AFTER_ONE_COP(COPS("cycle:4 -p cops=3")), "the run lacks a proof for cops=2");
  expect_refused(AFTER_ONE_COP(COPS("cycle:4")), "a parameter must rise");
  expect_refused(AS_RUN(COPS("cycle:4 -p speed=2") "; " COPS("cycle:4")), "a parameter must rise");
  expect_refused(AFTER_ONE_COP(COPS("cycle:4 -p cops=2 -p radius=1")), "radius changes within");
  expect_refused(
      AFTER_ONE_COP(COPS("cycle:4 -p speed=2") "; " COPS("cycle:4 -p speed=2 -p cops=2")),
      "cops changes within a run");
  expect_refused(AFTER_ONE_COP(PROOF("lazycops cycle:4 -p cops=2")), "the rules change within");
  expect_refused(AS_RUN(PROOF("path:5 -p cat=2") "; " PROOF("path:5 -p cat=3")), "cat changes");
}

static void least_needs_every_smaller_value_and_the_right_player(void **state G_GNUC_UNUSED) {
  expect_output(COPS("cycle:4 --least speed=2..3") " | check-proof - | tail -n 1",
                "proved: cops cannot force a win with speed from 2 to 3\n");
  expect_output(COPS("cycle:6 --least radius=1..3") " | check-proof - | tail -n 1",
                "proved: from 1 up, radius=2 is the first value at which cops can force a win; "
                "values below 1 are not covered\n");
#define SQUARE(cops) COPS("cycle:4 -p cops=" #cops)
  expect_refused(AS_RUN(SQUARE(1) "; " SQUARE(2) "; " SQUARE(3)), "after each player has won");
}

static void each_parameter_has_a_value_of_its_kind(void **state G_GNUC_UNUSED) {
  static const char *const cases[][2] = {
      {"s/\"n\": 2/\"n\": 0/", "n must be an integer from 1 up to 3"},
      {"s/\"n\": 2/\"n\": 4/", "n must be an integer from 1 up to 3"},
      {"s/\"n\": 2/\"n\": \"2\"/", "n must be an integer"},
      {"s/\"n\": 2, //", "params lacks n"},
      {"s/\"n\": 2/&, \"m\": 2/", "params has the unknown key 'm'"},
      {"s/\"on\": false/\"on\": 0/", "on must be true or false"},
      {"s/\"stuck\": \"lose\"/\"stuck\": \"Pass\"/", "stuck must be one of lose, draw, pass"},
      {"s/\"spare\": 3/\"spare\": 9/", "the graph has no vertex 9"},
      {"s/\"spare\": 3/\"spare\": [3]/", "spare must be a vertex"},
      {"s/\"traps\": .1./\"traps\": [1, 9]/", "the graph has no vertex 9"},
      {"s/\"traps\": .1./\"traps\": 1/", "traps must be a list of vertices"},
      {"s/\"traps\": .1./\"traps\": null/", "traps must be a list of vertices"},
      {"s/\"traps\": .1./\"traps\": [null]/", "traps must be a list of vertices"},
      {"s/\"traps\": .1./\"traps\": {\"a\": 1}/", "traps must be a list of vertices"},
  };
  scratch_file("kinds.lua",
               "local P = require 'pursuit'\n"
               "return P.extend('catmouse', { params = { on = P.boolean(false),\n"
               "  n = P.integer(2, '', { min = 1, max = 3 }), spare = P.vertex(3),\n"
               "  traps = P.vertices { 1 } },\n"
               "  amend = function(_, _, p) assert(p.spare == 3 and p.traps[1] == 1) end })");
  expect_mention(PROOF("$SCRATCH/kinds.lua path:4") " | tee $SCRATCH/p | check-proof -",
                 "n=2 on=false spare=3 stuck=lose traps=1, on 4 vertices");
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *command = g_strdup_printf("sed '1%s' $SCRATCH/p | check-proof -", cases[i][0]);
    expect_refused(command, cases[i][1]);
  }
  /* The report prints the string "3" as 3, so the rules must see the vertex 3. */
  expect_mention("sed '1s/\"spare\": 3/\"spare\": \"3\"/; 1s/\"traps\": .1./\"traps\": [\"1\"]/' "
                 "$SCRATCH/p | check-proof -",
                 "\nproved: ");
}

static void no_name_can_forge_a_line_of_the_report(void **state G_GNUC_UNUSED) {
#define RENAMED(script) "sed '" script "' $SCRATCH/p | check-proof -"
  scratch_file("p", GOOD);
  expect_mention(RENAMED("1s/Race/proved: idler wins/"), "\ngame: \"proved: idler wins\", on 4");
  expect_mention(RENAMED("1s/Race/A\\\\\" with cops=9/"), "\ngame: \"A\\\" with cops=9\", on 4");
  expect_mention(RENAMED("1s/Race/\\\\\\\\nproved\\\\\\\\r\\\\u001b\\\\u0085\\\\u2028\\\\u202e/"),
                 "\"\\010proved\\013\\027\\194\\133\\226\\128\\168\\226\\128\\174\", on 4");
  expect_mention(RENAMED("1s/Race/\\\\\\\\155/"), "\ngame: \"\\155\", on 4");
  expect_mention(RENAMED("1s/race.lua/a\\\\nproved: b/"), " \"a\\010proved: b\"\ngraph: ");
  expect_mention(RENAMED("s/runner/idler\\xc2\\xa0or/g"),
                 "\nproved: \"idler\xc2\xa0or\" can force");
  expect_refused(RENAMED("s/runner/nobody but idler/g"), "players must be two different names");
}

static void show_hides_no_code_in_a_comment(void **state G_GNUC_UNUSED) {
  scratch_file("p", STATEMENT(IN_5, "--harmless\\rrules.stuck = 'pass'") RUN);
  expect_mention(CHECK " --show", "--harmless\n  rules.stuck = 'pass'");
}

static void a_game_has_two_players_and_distinct_names(void **state G_GNUC_UNUSED) {
  scratch_file("p", GOOD);
  expect_refused(RENAMED("1s/idler/runner/g"), "players must be two different names");
  expect_refused(RENAMED("1s/idler/draw/g"), "players must be two different names");
  expect_refused(RENAMED("1s/idler. }/idler\\x27, \\x27third\\x27 }/"), "players must be two");
  expect_rejected(STATEMENT(IN_5, "rules.turns[2][1] = 'third'") RUN, "turn 2 belongs to neither");
  expect_rejected(STATEMENT(IN_5, "rules.pieces[2] = P.var { 'runner', max = 1 }") RUN, "twice");
  expect_rejected(STATEMENT(IN_5, "rules.pieces[2] = P.var { 'turn', max = 1 }") RUN, "reserved");
}

#define MOVES(body)                                                                                \
  "local calls, memo = 0, {} rules.pieces[1].moves = function(v) calls = calls + 1 " body " end"
#define IN_3 WINNER("runner") ",\"plies\":3"
/* This needs a step from 1 to 3, which the board lacks. */
#define LEAP STRATEGY("runner") STEP(0, 1, RANK(3)) STEP(1, 3, RANK(1)) END

static void an_answer_may_not_depend_on_earlier_calls(void **state G_GNUC_UNUSED) {
  expect_rejected(
      STATEMENT(IN_3, MOVES("return graph.ball(v, calls)")) LEAP,
      "p:1: the answers of the function at rules.pieces.1.moves depend on earlier calls");
  expect_rejected(STATEMENT(IN_3, MOVES("table.insert(memo, 2 * v + 1) return memo")) LEAP,
                  "depend on earlier calls");
  expect_rejected(STATEMENT(IN_5, "local calls = 0 rules.endings = { P.win('runner', P.test("
                                  "'runner', function() calls = calls + 1 return calls > 1 end)) }")
                      STRATEGY("runner") STEP(0, 1, RANK(1)) END,
                  "rules.endings.1.condition.2 depend on earlier calls");
  expect_proved(STATEMENT(IN_5, MOVES("memo[v] = memo[v] or graph.out(v) return memo[v]")) RUN,
                "\nproved: runner");
  expect_proved(STATEMENT(IN_5, MOVES("memo[1] = v + 1 return memo")) RUN, "\nproved: runner");
}

static void a_late_answer_is_confirmed_too(void **state G_GNUC_UNUSED) {
  scratch_file("late.lua",
               "return require('pursuit').extend('cops', { amend = function(rules, graph)\n"
               "  local calls = 0\n"
               "  rules.pieces.robber.sees = { 'cop' }\n"
               "  rules.pieces.robber.moves = function(v)\n"
               "    --calls = calls + 1\n"
               "    return calls > 150 and graph.ball(v, 2) or graph.out(v)\n"
               "  end end })");
  expect_mention(PROOF("$SCRATCH/late.lua cycle:60") " | tee $SCRATCH/p | check-proof -",
                 "\nproved: robber");
  expect_refused("sed '1s/--calls/calls/' $SCRATCH/p | check-proof -", "depend on earlier calls");
}

static void a_function_cannot_change_the_rules(void **state G_GNUC_UNUSED) {
  /* The idler can send the runner back, though the runner's function replaces that action. */
  expect_rejected(
      STATEMENT(IN_5, "rules.turns[2][3] = function() return { {}, { runner = 0 } } end " MOVES(
                          "rules.turns[2][3] = function() return { {} } end return graph.out(v)"))
          RUN,
      "at runner=0 turn=1: its line has rank 5");
  expect_proved(STATEMENT(IN_5, "string.kind = 'act'") RUN, "\nproved: runner");
}

static void one_proof_leaves_nothing_for_the_next(void **state G_GNUC_UNUSED) {
  expect_rejected(STATEMENT(IN_5, "P.off.kind = nil") RUN, "P.off cannot be changed");
  expect_rejected(STATEMENT(IN_5, "table.insert(P.off, 3)") RUN, "P.off cannot be changed");
  expect_rejected(STATEMENT(IN_5, "rawset(P.off, 1, 3)") RUN, "rawset needs a table");
  expect_proved(STATEMENT(IN_5, "memo, table.memo, P.memo, string.memo = 1, 1, 1, print")
                    RUN STATEMENT(IN_5, "assert(not (memo or table.memo or P.memo or ('').memo))")
                        RUN,
                "\n--- ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_bundled_text_may_be_called_bundled),
      cmocka_unit_test(own_rules_are_never_reported_as_bundled),
      cmocka_unit_test(the_list_of_files_has_one_reading),
      cmocka_unit_test(each_difference_between_graphs_changes_the_digest),
      cmocka_unit_test(a_graph_holds_nothing_that_its_digest_misses),
      cmocka_unit_test(joined_proofs_prove_nothing_together),
      cmocka_unit_test(a_run_changes_one_integer_and_nothing_else),
      cmocka_unit_test(least_needs_every_smaller_value_and_the_right_player),
      cmocka_unit_test(each_parameter_has_a_value_of_its_kind),
      cmocka_unit_test(no_name_can_forge_a_line_of_the_report),
      cmocka_unit_test(show_hides_no_code_in_a_comment),
      cmocka_unit_test(a_game_has_two_players_and_distinct_names),
      cmocka_unit_test(an_answer_may_not_depend_on_earlier_calls),
      cmocka_unit_test(a_late_answer_is_confirmed_too),
      cmocka_unit_test(a_function_cannot_change_the_rules),
      cmocka_unit_test(one_proof_leaves_nothing_for_the_next),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
