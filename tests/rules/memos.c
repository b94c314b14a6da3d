/* Whatever a ruleset remembers, each game gives what a fresh run gives, and a function whose
 * answers depend on earlier calls is refused. */
#include "../cli/expect.h"
#include "play.h"

#define EARLIER_CALLS "this function's answer depends on earlier calls"

/* Cops and Robbers, with a memo of each vertex's steps in the table `memo`. */
static void write_cops(const char *preamble, const char *memo) {
  scratch_file("helper.lua", "return {}");
  g_autofree char *text = g_strdup_printf(
      "local P = require 'pursuit' %s\n"
      "return P.game { players = { 'cop', 'robber' }, params = { reach = P.integer(1, '', { min = "
      "1 }) },\n"
      "rules = function(graph, p)\n"
      "local function steps(v) local memo = %s memo[v] = rawget(memo, v) or graph.ball(v, p.reach) "
      "return "
      "memo[v] end\n"
      "return { pieces = { P.piece { 'cop', start = P.choose(), moves = steps },\n"
      "P.piece { 'robber', start = P.choose(), stay = true } }, turns = { 'cop', 'robber' },\n"
      "endings = { P.win('cop', P.meet('cop', 'robber')) }, endless = 'robber' } end }",
      preamble, memo);
  scratch_file("game.lua", text);
}

#define COPS "engine $SCRATCH/game.lua "

static void no_memo_leaks_into_another_game(G_GNUC_UNUSED void **state) {
  static const char *const memos[][2] = {
      {"local near = {}", "near"},
      {"near = {}", "near"},
      {"", "_G"},
      {"", "table"},
      {"", "math"},
      {"", "getmetatable('').__index"},
      {"", "getmetatable('')"},
      {"rawset(P, 'near', {})", "P.near"},
      {"local helper = require 'helper'", "helper"},
      {"", "require 'helper'"},
      {"local box = setmetatable({}, {})", "getmetatable(box)"},
      {"local near local function get() near = near or {} return near end", "get()"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(memos); i++) {
    write_cops(memos[i][0], memos[i][1]);
    expect_output("nauty-geng -cq 5 | " COPS "- --summary --verify",
                  "cop: 16\nrobber: 5\ntotal: 21\n");
    expect_mention(COPS "cycle:6 --least reach", "least reach=2:");
    expect_mention(COPS "cycle:4 -e 'edge add 0 2'", "cop wins in 1 ply");
    expect_mention(COPS "complete:4 -e 'load cycle:4'", "robber wins");
  }
  expect_output("nauty-geng -cq 7 | " COPS "- --summary --threads 2",
                "cop: 403\nrobber: 450\ntotal: 853\n");
}

static void nor_does_what_rules_itself_keeps(G_GNUC_UNUSED void **state) {
  scratch_file(
      "game.lua",
      "local P, games, words = require 'pursuit', 0, ('2 1 1'):gmatch '%d' print 'loading'\n"
      "return P.extend('catmouse', { amend = function(rules, graph) graph.out(0) games = games + "
      "1\n"
      "rules.pieces.mouse.start = games + tonumber(words()) end })");
  /* So many graphs that threads take over, each of which loads the ruleset anew. */
  g_autoptr(Outcome) outcome =
      run_command(COPS "$(yes cycle:4 | head -n 60) --summary --threads 2");
  assert_string_equal(outcome->out, "mouse: 60\ntotal: 60\n");
  assert_string_equal(outcome->err, "loading\n");
}

static void two_live_games_share_nothing(G_GNUC_UNUSED void **state) {
  write_cops("local near = {}", "near");
  expect_mention(COPS "cycle:4 -e 'try edges' -e 'lua rawset(_G, 1, 1)' -e stats",
                 "6 of 6 edits change the winner");
}

static const char *chase_with(const char *moves, const char *test) {
  g_autofree char *body =
      g_strdup_printf("local made, known = 0, {} return { turns = { 'a', 'b' }, pieces = { P.piece "
                      "{ 'b', start = 3 },\n"
                      "P.piece { 'a', start = 0, sees = 'b', moves = function(v, s) %s end } },\n"
                      "endings = { P.win('a', P.test({ 'a', 'b' }, function(s) %s end)) } }",
                      moves, test);
  return scratch_file("game.lua", game_with(body));
}

static void assert_refused(const char *moves, const char *test, const char *line) {
  static const char *const runs[] = {"cycle:7 --stats", "cycle:8 --stats --solver explicit",
                                     "cycle:300 --stats --threads 3"};
  for (guint i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_autoptr(Outcome) outcome = run_command("engine %s %s", chase_with(moves, test), runs[i]);
    assert_contains(outcome->err, line);
    assert_contains(outcome->err, EARLIER_CALLS);
    assert_int_equal(outcome->status, PURSUIT_ERROR_INPUT);
  }
}

#define PLAIN "return graph.out(v)"
#define MEET "return s.a == s.b"

static void answers_that_depend_on_earlier_calls_are_refused(G_GNUC_UNUSED void **state) {
  assert_refused("made = made + 1 return made % 3 == 0 and { v } or graph.out(v)", MEET, "lua:4:");
  assert_refused("made = 1 - made return made == 0 and { v } or graph.out(v)", MEET, "lua:4:");
  assert_refused("made = made + 1 return made > 20 and { v } or graph.out(v)", MEET, "lua:4:");
  assert_refused("known[v] = known[v] or { s.b } return known[v]", MEET, "lua:4:");
  assert_refused(PLAIN, "made = made + 1 return made % 5 == 0", "lua:5:");
  assert_refused("made = v " PLAIN, "return s.a == made", "lua:5:");
}

static void honest_memos_and_scratch_tables_are_legal(G_GNUC_UNUSED void **state) {
  static const char *const honest[] = {
      "local key = v * graph.n + s.b known[key] = known[key] or graph.out(v) return known[key]",
      ("made = made + 1 " PLAIN),
      "made = 1 - made known[1 + made], known[2 - made] = table.unpack(graph.out(v)) return known",
  };
  g_autoptr(Outcome) plain = run_command("engine %s cycle:100 --stats", chase_with(PLAIN, MEET));
  for (guint i = 0; i < G_N_ELEMENTS(honest); i++) {
    chase_with(honest[i], MEET);
    expect_output(COPS "cycle:100 --stats --threads 2", plain->out);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_memo_leaks_into_another_game),
      cmocka_unit_test(nor_does_what_rules_itself_keeps),
      cmocka_unit_test(two_live_games_share_nothing),
      cmocka_unit_test(answers_that_depend_on_earlier_calls_are_refused),
      cmocka_unit_test(honest_memos_and_scratch_tables_are_legal),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
