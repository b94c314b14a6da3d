/* The parts of the vocabulary that random rulesets leave out: `graph`, boards, wide flags, variants
 * and evaluation. */
#include "play.h"

#define HEAD "local P = require 'pursuit'\n"

static void assert_evaluates(const Play *played, const char *expression, const char *expected) {
  assert_no_error(played->error);
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitPosition) start = pursuit_position_new(played->game);
  g_autofree char *text = pursuit_solution_eval(played->solution, start, expression, &error);
  if (error)
    assert_contains(error->message, expected);
  else
    assert_string_equal(text, expected);
}

static void the_graph(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played =
      play(HEAD "return P.extend('cops', { board = { directed = true, vertices = { 'far' },\n"
                "edges = { { 5, 7, 'toll' }, { 7, 'end' }, { 'end', 5 }, { 5, 'end' } } } })",
           NULL, NULL);
  assert_evaluates(played, "graph.n, graph.directed", "4\ttrue");
  assert_evaluates(played, "graph.vertices()", "{5, 7, \"end\", \"far\"}");
  assert_evaluates(played, "graph.out(5), graph:into(5)", "{7, \"end\"}\t{\"end\"}");
  assert_evaluates(played, "graph.dist(5, 7), graph.dist('end', 7), graph.dist(7, 5)", "1\t2\t2");
  assert_evaluates(played, "graph.dist(7, 7), graph.dist(5, 'far') == math.huge", "0\ttrue");
  assert_evaluates(played, "graph.ball(7, 1), graph.ball(7, 0), graph.ball(7, -1)",
                   "{7, \"end\"}\t{7}\t{}");
  assert_evaluates(played, "graph.ball(7, math.huge)", "{5, 7, \"end\"}");
  assert_evaluates(played, "{ graph.name(5) }", "{\"5\"}");
  assert_evaluates(played, "graph.label(5, 7), graph.label(7, 5)", "toll\tnil");
  assert_evaluates(played, "graph.coords(5)", "nil");
  assert_evaluates(played, "graph.step(5, 0, 1)", "lua:1: graph.step needs a grid");
}

static void steps_on_a_board(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played =
      play(HEAD "return P.extend('cops', { board = function(p) return { edges = { { 1, 2 } },\n"
                "coords = { { 0, 0 }, { 0, 1 }, { 1, 0 }, { 2, p.cops } } } end })",
           NULL, NULL);
  assert_evaluates(played, "graph.coords(4)", "2\t1");
  assert_evaluates(played, "graph.step(1, 0, 1), graph.step(1, 1, 0)", "2\tnil");
  assert_evaluates(played, "graph.step(1, 2, 1), graph.step(1, 0, 0)", "4\t1");
  assert_evaluates(played, "graph.step(1, -1, 0), graph.step(1, 1 << 32, 1)", "nil\tnil");
}

static void flags_wider_than_a_word(G_GNUC_UNUSED void **state) {
  /* It must paint all 70 vertices, so it goes to the near end first. */
  const char *painter = game_with(
      "return { turns = { 'a' }, pieces = { P.flags { 'paint', size = 70, start = { 67 } },\n"
      "P.piece { 'a', start = 66, sees = { 'paint' }, moves = function(v, s) local moves = {}\n"
      "for i, w in ipairs(graph.out(v)) do moves[i] = { to = w, paint = s.paint:with(w + 1) } end\n"
      "return moves end } },\n"
      "endings = { P.win('a', P.test({ 'paint' }, function(s) return #s.paint == 70 end)) } }");
  assert_result(painter, "path:70", NULL, "a in 72");
  g_autoptr(Play) played = play(painter, "path:70", NULL);
  assert_evaluates(played, "position.paint:with(1):with(33), position.paint", "{1, 33, 67}\t{67}");
  assert_evaluates(played, "position.paint:has(67), position.paint:has(3)", "true\tfalse");
  assert_evaluates(played, "position.paint:with(2):without(2) == position.paint", "true");
  assert_evaluates(played, "value { paint = position.paint:with(68):with(69):with(70) }.plies",
                   "66");
}

static void lists_may_have_gaps(G_GNUC_UNUSED void **state) {
  assert_result(game_with("return { turns = { false, 'a' }, pieces = { P.piece { 'a', start = 0,\n"
                          "moves = function(v) return { graph.step(v, -1, 0), false,\n"
                          "graph.step(v, 0, 1) } end } },\n"
                          "endings = { nil, P.win('a', P.any { P.at('a', 3) }) } }"),
                "grid:2x4", NULL, "a in 3");
}

static void a_move_may_leave_a_variable_alone(G_GNUC_UNUSED void **state) {
  assert_result(game_with("return { turns = { 'a' }, pieces = { P.var { 'key', max = 1 },\n"
                          "P.piece { 'a', start = 0, moves = function(v)\n"
                          "return { { to = (v + 1) % 4, key = v == 1 and 1 } } end } },\n"
                          "endings = { P.win('a', P.all(P.at('a', 1),\n"
                          "P.test({ 'key' }, function(s) return s.key == 1 end))) } }"),
                "cycle:4", NULL, "a in 5");
}

/* The amendment starts on line 3. */
static void assert_solver(const char *amendment, const char *part) {
  g_autofree char *text = g_strdup_printf(
      HEAD "return P.extend('cops', { amend = function(rules, graph)\n%s end })", amendment);
  g_autoptr(Outcome) outcome =
      run_command("engine %s petersen -p cops=2 --format json", scratch_file("variant.lua", text));
  assert_contains(outcome->out, part);
}

static void the_documented_solver_is_chosen(G_GNUC_UNUSED void **state) {
  const char *const fast[] = {
      "rules.turns = { P.one('cop'), 'robber', 'robber' }",
      "rules.pieces.robber.speed, rules.pieces.cop.speed = 3, 2",
      "rules.pieces.robber.avoid, rules.pieces.cop.forbid = { 'cop' }, { 0 }",
      "rules.pieces.cop.moves, rules.pieces.robber.moves = P.toward('robber'), graph.into",
      "rules.endings[2] = P.draw(P.test({ 'cop' }, function(s) return s.cop[2] == 3 end))",
      "rules.pieces.robber.moves, rules.pieces.robber.sees = graph.out, { 'cop' }",
      "rules.pieces.robber.speed, rules.pieces.robber.avoid = 2, { 'cop' }",
      "rules.pieces.cop.avoid = { 'cop' }",
      "table.insert(rules.pieces, P.var { 'fuel', max = 1 })",
      "rules.pieces.robber.takes = { 'cop' }",
      "rules.endings[2] = P.draw(P.any(P.stuck('cops'), P.fewer('cop', 2), P.turn('robber')))",
      ("rules.pieces[3] = P.var { 'clock', max = 1 } rules.turns[3] = P.act('cops', { 'clock' }, "
       "function(s) return { { clock = 1 - s.clock } } end)"),
  };
  for (guint i = 0; i < G_N_ELEMENTS(fast); i++) assert_solver(fast[i], "\"solver\": \"tile\"");
  assert_solver("rules.score = 'cost'", "moves have costs");
}

static void renaming_reaches_inside_functions(G_GNUC_UNUSED void **state) {
  const char *graph = "[[2,3],[3,4],[0,4],[0,1],[1,2]]";
  const char *swapped = HEAD "return P.extend(P.extend('fuel', { rename = { fuel = 'oil' } }), {\n"
                             "rename = { mouse = 'cat', cat = 'mouse', oil = 'gas' },\n"
                             "defaults = { gas = 1 } })";
  assert_result(swapped, graph, NULL, "mouse in 2");
  assert_result(swapped, graph, "gas=2", "cat in 3");
  scratch_file("near.lua",
               game_with("return { turns = { 'a' }, endless = 'b', pieces = {\n"
                         "P.piece { 'a', start = 0, moves = P.toward('b') },\n"
                         "P.piece { 'b', start = 4 } }, endings = { P.win('a',\n"
                         "P.test({ 'a', 'b' }, function(s) return s.b - s.a == 1 end)) } }"));
  const char *renamed = HEAD "return P.extend('near', { rename = { a = 'b', b = 'c' } })";
  assert_result(renamed, "path:5", NULL, "b in 3");
  assert_result(renamed, "cycle:5", NULL, "c in 1");
}

static void amending_leaves_the_parent_alone(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played = play(
      HEAD "local rules = { turns = { 'a' }, pieces = { P.piece { 'a', start = 0 } } }\n"
           "local parent = P.game { players = { 'a', 'b' }, rules = function() return rules end }\n"
           "return P.extend(parent, { amend = function(amended, graph)\n"
           "table.insert(amended.pieces, P.piece { 'b', start = graph.n - 1 }) end })",
      "path:3", NULL);
  assert_evaluates(played, "position", "{a = 0, b = 2, turn = \"a\"}");
  g_autoptr(PursuitGame) again = pursuit_game_new(played->ruleset, played->graph, NULL, NULL);
  assert_non_null(again);
}

static void evaluation(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played = play("catmouse", "[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]", NULL);
  assert_evaluates(played, "value()", "{winner = \"draw\"}");
  assert_evaluates(played, "value { mouse = 5 }", "{plies = 1, winner = \"mouse\"}");
  assert_evaluates(played, "value { mouse = 5, turn = 'cat' }.winner", "cat");
  assert_evaluates(played, "value(position).winner", "draw");
  assert_evaluates(played, "local n = 0 for _ in pairs(graph.out(2)) do n = n + 1 end return n",
                   "3");
  assert_evaluates(played, "value { mouse = 9 }", "no vertex 9");
  assert_evaluates(played, "1 +", "lua:1: unexpected symbol");
  assert_evaluates(played, "io.open('x')", "lua:1: attempt to index a nil value");
  assert_evaluates(played, "_G.old_value, _G.old_graph = value, graph", "");
  assert_evaluates(played, "old_value()", "kept from an earlier");
  assert_evaluates(played, "old_graph.n", "kept from an earlier");

  g_autoptr(Play) cops = play("cops", "cycle:4", "cops=2");
  assert_evaluates(cops, "position", "{turn = \"cops\"}");
  assert_evaluates(cops, "value { cop = { 0, 0 }, robber = 2 }", "{plies = 3, winner = \"cops\"}");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_graph),
      cmocka_unit_test(steps_on_a_board),
      cmocka_unit_test(flags_wider_than_a_word),
      cmocka_unit_test(lists_may_have_gaps),
      cmocka_unit_test(a_move_may_leave_a_variable_alone),
      cmocka_unit_test(the_documented_solver_is_chosen),
      cmocka_unit_test(renaming_reaches_inside_functions),
      cmocka_unit_test(amending_leaves_the_parent_alone),
      cmocka_unit_test(evaluation),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
