/* Variants as users write them: which solver takes each, and that all solvers agree on it. */
#include "../rules/play.h"

#define TWISTS "tests/bench/twists/"

/* The part of a JSON record that no solver may change. */
static char *results_of(const Outcome *outcome) {
  assert_string_equal(outcome->err, "");
  g_autoptr(GRegex) solver =
      g_regex_new("\"(solver|solver_reason|verified)\": (\"[^\"]*\"|\\w+)", 0, 0, NULL);
  return g_regex_replace_literal(solver, outcome->out, -1, 0, "", 0, NULL);
}

static void assert_runs_on_tiles(const char *game) {
  g_autoptr(Outcome) tile =
      run_command("engine %s --symmetry off --format json --line --verify", game);
  assert_contains(tile->out, "\"solver\": \"tile\"");
  g_autoptr(Outcome) explicit =
      run_command("engine %s --symmetry off --format json --line --solver explicit", game);
  g_autofree char *first = results_of(tile), *second = results_of(explicit);
  assert_string_equal(first, second);
}

static const char *variant_of(const char *parent, const char *amendment) {
  g_autofree char *source =
      g_strdup_printf("local P = require 'pursuit'\nreturn P.extend('%s', { amend = "
                      "function(rules, graph, p)\n%s\nend })",
                      parent, amendment);
  return scratch_file("variant.lua", source);
}

static void assert_variant_runs_on_tiles(const char *parent, const char *amendment,
                                         const char *arguments) {
  g_autofree char *game =
      g_strdup_printf("%s %s --stats", variant_of(parent, amendment), arguments);
  assert_runs_on_tiles(game);
}

static void variables_run_on_tiles(G_GNUC_UNUSED void **state) {
  assert_runs_on_tiles(TWISTS "cheese.lua random:70,150 --stats");
  assert_runs_on_tiles(TWISTS "dash.lua random:70,150 --stats");
  assert_runs_on_tiles(TWISTS "gate.lua random:130,260 --stats");
  assert_runs_on_tiles(TWISTS "onward.lua random:70,150");
  assert_runs_on_tiles(TWISTS "sleepy.lua random:130,200 --stats");
  assert_variant_runs_on_tiles(
      "cops",
      "table.insert(rules.pieces, P.var { 'clock', max = 2 })\n"
      "table.insert(rules.turns, P.act('robber', { 'clock' },\n"
      "  function(state) return { { clock = (state.clock + 1) % 3 } } end))\n"
      "rules.pieces.cop.sees = { 'clock' }\n"
      "rules.pieces.cop.moves = function(v, state) return state.clock > 0 and graph.out(v) or {} "
      "end",
      "random:14,24 -p cops=2");
}

static void fast_pieces_run_on_tiles(G_GNUC_UNUSED void **state) {
  assert_runs_on_tiles("cops grid:4x4 -p cops=3 -p speed=16 --stats");
  assert_runs_on_tiles("cops random:70,90 -p speed=3 --stats");
  assert_variant_runs_on_tiles(
      "cops",
      "rules.pieces.robber.stay = false\n"
      "rules.endings = { P.win('cops', P.every('cop', P.within('cop', 'robber', 1))) }",
      "grid:3x6 -p cops=2 -p speed=3");
}

static void captures_run_on_tiles(G_GNUC_UNUSED void **state) {
  static const char *const catches = "rules.pieces.cop.takes = { 'robber' }\n"
                                     "rules.endings = { P.win('cops', P.fewer('robber', 1)) }";
  assert_runs_on_tiles("attackcops petersen -p cops=3 --stats");
  assert_runs_on_tiles("attackcops cycle:65 -p cops=2 --stats");
  assert_variant_runs_on_tiles("cops", catches, "grid:8x8");
  assert_variant_runs_on_tiles("cops", catches, "random:18,30 -p cops=2");
}

static void a_team_that_moves_one_copy_skips_decided_rows(G_GNUC_UNUSED void **state) {
  g_autoptr(Outcome) tile = run_command("engine foxhounds --symmetry off --line --solver tile");
  g_autoptr(Outcome) explicit =
      run_command("engine foxhounds --symmetry off --line --solver explicit");
  assert_contains(tile->out, "hounds win");
  assert_string_equal(tile->out, explicit->out);
}

/* This game is so long that the sweeps give way to the frontier. */
static void a_long_game_of_three_pieces_keeps_its_answers(G_GNUC_UNUSED void **state) {
  const char *rules =
      "local function round(length) return function(v) return { (v + 1) % length } end end\n"
      "return { pieces = { P.piece { 'a', start = 1, moves = round(67) },\n"
      "    P.piece { 'b', start = 2, moves = round(65) },\n"
      "    P.piece { 'c', player = 'b', start = 3, moves = round(7) } },\n"
      "  turns = { 'a', 'b', 'c' },\n"
      "  endings = { P.win('a', P.all(P.at('a', 0), P.at('b', 0), P.at('c', 0), P.turn('a'))) } }";
  guint rounds = 0;
  while ((1 + rounds) % 67 || (2 + rounds) % 65 || (3 + rounds) % 7) rounds++;
  g_autofree char *expected = g_strdup_printf("a in %u", 3 * rounds);
  assert_result(game_with(rules), "path:67", NULL, expected);
}

#define BURNS_FUEL                                                                                 \
  "table.insert(rules.pieces, P.var { 'fuel', max = 3, start = 3 })\n"                             \
  "rules.pieces.mouse.sees = { 'fuel' }\n"                                                         \
  "rules.pieces.mouse.moves = function(v, state)\n"                                                \
  "  return { { to = graph.out(v)[1], fuel = state.fuel - 1 } } end\n"

static void an_error_counts_only_where_play_goes(G_GNUC_UNUSED void **state) {
  assert_variant_runs_on_tiles("catmouse",
                               BURNS_FUEL "table.insert(rules.endings, P.win('cat', P.test({ "
                                          "'fuel' }, function(s) return s.fuel == 0 end)))",
                               "cycle:70 -p mouse=9");

  const char *path = variant_of("catmouse", BURNS_FUEL);
  g_autoptr(Outcome) unreached =
      run_command("engine %s cycle:70 -p mouse=2 -p cat=30 --verify", path);
  assert_contains(unreached->out, "mouse wins in 3 plies");
  static const char *const failing[] = {"-p mouse=9", "-p mouse=2 --stats",
                                        "-p mouse=9 --solver tile"};
  for (guint i = 0; i < G_N_ELEMENTS(failing); i++) {
    g_autoptr(Outcome) reached = run_command("engine %s cycle:70 -p cat=30 %s", path, failing[i]);
    assert_int_equal(reached->status, PURSUIT_ERROR_INPUT);
    assert_contains(reached->err, "variant.lua:5: the moves of mouse");
  }
}

static guint count_questions(const char *amendment, const char *arguments) {
  g_autoptr(Outcome) outcome =
      run_command("engine %s %s --threads 1", variant_of("catmouse", amendment), arguments);
  assert_int_equal(outcome->status, 0);
  guint lines = 0;
  for (const char *c = outcome->err; *c; c++) lines += *c == '\n';
  return lines;
}

static void lua_is_asked_about_little_that_play_cannot_reach(G_GNUC_UNUSED void **state) {
  /* One question for each vertex and the neighbour behind it, of 90,000 pairs. */
  assert_int_equal(
      count_questions(
          "table.insert(rules.pieces, P.var { 'last', max = graph.n - 1 })\n"
          "rules.pieces.mouse.sees = { 'last' }\n"
          "rules.pieces.mouse.moves = function(v) print(v)\n"
          "  return { { to = graph.out(v)[1], last = v }, { to = graph.out(v)[2], last = v } } end",
          "cycle:300"),
      600);
  /* The mouse is next to the hole, and there are four million pairs of vertices. */
  assert_in_range(
      count_questions("rules.pieces.cat.sees = { 'mouse' }\n"
                      "rules.pieces.cat.moves = function(v) print(v) return graph.out(v) end",
                      "cycle:2000 -p cat=900"),
      1, 2000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(variables_run_on_tiles),
      cmocka_unit_test(fast_pieces_run_on_tiles),
      cmocka_unit_test(captures_run_on_tiles),
      cmocka_unit_test(a_team_that_moves_one_copy_skips_decided_rows),
      cmocka_unit_test(a_long_game_of_three_pieces_keeps_its_answers),
      cmocka_unit_test(an_error_counts_only_where_play_goes),
      cmocka_unit_test(lua_is_asked_about_little_that_play_cannot_reach),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
