/* A mistake in a ruleset gives its file, its line and its cause. */
#include "play.h"

#define GRAPH "path:4"
#define HEAD "local P = require 'pursuit'\n"

/* Line 3 holds the pieces, line 4 the turns, line 5 the endings, and line 6 the rest. */
static const char *game_of(const char *pieces, const char *turns, const char *endings,
                           const char *rest) {
  g_autofree char *body = g_strdup_printf(
      "return { pieces = { P.piece { 'b', start = 3 }, %s },\nturns = { %s },\n"
      "endings = { %s },\n%s }",
      pieces ? pieces : "P.piece { 'a', start = 0 }", turns ? turns : "'a', 'b'", endings, rest);
  return game_with(body);
}

static void assert_mistake(const char *ruleset, int line, const char *cause) {
  g_autofree char *message = g_strdup_printf("game.lua:%d: %s", line, cause);
  assert_failure(ruleset, GRAPH, NULL, PURSUIT_ERROR_INPUT, message);
}

static void assert_bad_pieces(const char *pieces, const char *cause) {
  assert_mistake(game_of(pieces, NULL, "", ""), 3, cause);
}

static void assert_bad_condition(const char *condition, const char *cause) {
  g_autofree char *ending = g_strdup_printf("P.draw(%s)", condition);
  assert_mistake(game_of(NULL, NULL, ending, ""), 5, cause);
}

static void assert_bad_moves(const char *body, const char *cause) {
  g_autofree char *pieces = g_strdup_printf(
      "P.var { 'fuel', max = 2 }, P.flags { 'keys', size = 2 }, P.piece { 'a', start = 0, "
      "sees = { 'fuel', 'keys' }, moves = function(v, state) %s end }",
      body);
  assert_bad_pieces(pieces, cause);
}

static void in_lua(G_GNUC_UNUSED void **state) {
  assert_mistake(HEAD "\nreturn P.game {{\n", 4, "unexpected symbol");
  assert_mistake(HEAD "local x = {} + 1", 2, "attempt to perform arithmetic");
  assert_mistake(HEAD "\nerror('plain', 0)", 3, "plain");
  assert_mistake(HEAD "math.random(6)", 2,
                 "attempt to call a nil value (field 'random'); math.random is withheld, because");
  assert_mistake(HEAD "io.read()", 2, "attempt to index a nil value (global 'io'); it is withheld");
  assert_mistake(HEAD "error {}", 2, "error() got a table");
  assert_mistake(HEAD "local stay = ture", 2, "unknown name 'ture'");
  assert_mistake(HEAD "for _ in pairs(nil) do end", 2, "bad argument #1 to 'pairs'");
  assert_mistake(HEAD "table.sort { 1, 'x' }", 2, "attempt to compare");
  assert_mistake(HEAD "local function f() return 1 + f() end f()", 2, "stack overflow");
  assert_mistake(HEAD "return {}\n", 2, "a ruleset must return P.game");
  assert_mistake(HEAD "return P.gmae {}", 2,
                 "unknown word of P 'gmae'; choose from act, add, all, along");
}

static void a_long_path_stays_whole(G_GNUC_UNUSED void **state) {
  const char *name = "a-name-that-is-far-longer-than-the-sixty-bytes-that-lua-keeps-of-it.lua";
  const char *const texts[] = {"\nx = = 1", "\nerror 'x'"};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    const char *path = scratch_file(name, texts[i]);
    g_autofree char *start = g_strdup_printf("error 1: %s:2: ", path);
    assert_failure(path, GRAPH, NULL, PURSUIT_ERROR_INPUT, start);
  }
}

static void a_large_file_is_searched_too(G_GNUC_UNUSED void **state) {
  g_autofree char *padding = g_strnfill(200000, 'x');
  g_autofree char *text =
      g_strdup_printf(HEAD "return P.game { name = '%s',\nplayer = 1 }", padding);
  assert_mistake(text, 3, "unknown key 'player'");
}

static void in_a_board(G_GNUC_UNUSED void **state) {
  const char *const cases[][2] = {
      {"edge = {}", "unknown key 'edge' in board"},
      {"edges = { 1, 2 }", "edge 1 must be { from, to }"},
      {"edges = { { 1, true } }", "expected a vertex in edges, not true"},
      {"edges = { { 1, '\\xff' } }", "a vertex's name must be one line of UTF-8 text"},
      {"edges = {}, coords = { { 0, -1 } }", "the coords of 1 must be { row, column }"},
      {"edges = {}, coords = { { 0, 0 }, { 0, 0 } }", ""},
      {"edges = {}, coords = { ['e\\u{301}'] = { 0, 0 }, ['\\u{e9}'] = { 0, 1 } }",
       "the labels at row 0, column 0 and at row 0, column 1 name one vertex"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strdup_printf(HEAD "return P.extend('cops', { board = { %s } })", cases[i][0]);
    g_autofree char *message = g_strconcat("game.lua:2: ", cases[i][1], NULL);
    assert_failure(text, NULL, NULL, PURSUIT_ERROR_INPUT, message);
  }
}

static void in_the_definition(G_GNUC_UNUSED void **state) {
  assert_mistake(HEAD "return P.game {\nplayers = { 'a', 'b' },\nrule = print }", 4,
                 "unknown key 'rule' in P.game; choose from about, board, codes, name");
  assert_mistake(HEAD "return P.game {\nplayers = { 'a', 'draw' } }", 3, "players must be two");
  assert_mistake(HEAD "return P.game { players = { 'a', 'b' } }", 2, "rules must be a function");
  assert_mistake(HEAD "return P.game { players = { 'a', 'b' },\ncodes = { a = 1, c = 2 } }", 3,
                 "unknown key 'c' in codes; choose from a, b, draw");
  assert_mistake(HEAD "return P.game { players = { 'a', 'b' },\nparams = { n = 3 } }", 3,
                 "n must be a parameter");
  assert_mistake(HEAD "P.integer(0, 'n', { min = 1 })", 2, "default must be an integer from 1");
  assert_mistake(HEAD "P.vertex(0, 'v', { mrak = 'M' })", 2, "unknown key 'mrak'");
  assert_mistake(HEAD "P.choice({})", 2, "P.choice needs a list");
}

static void in_a_variant(G_GNUC_UNUSED void **state) {
  assert_mistake(HEAD "return P.extend('catmuose', {})", 2, "there is no ");
  assert_mistake(HEAD "return P.extend('catmouse', {\nrename = { muose = 'rat' } })", 3,
                 "unknown name 'muose'; choose from cat, hole, mouse, stuck");
  assert_mistake(HEAD "return P.extend('catmouse', {\nrename = { hole = 'cat' } })", 3,
                 "two parameters are called 'cat'");
  assert_mistake(HEAD "return P.extend('catmouse', {\ndefaults = { hoel = 1 } })", 3,
                 "unknown parameter 'hoel'");
  assert_mistake(HEAD "return P.extend('catmouse', { amend = function(rules)\n"
                      "rules.pieces.mouse.sty = true end })",
                 3, "unknown key 'sty' in P.piece");
  assert_mistake(HEAD "return P.extend('catmouse', { amend = function(rules)\n"
                      "rules.pieces.rat.stay = true end })",
                 3, "no piece is called 'rat'");
  assert_mistake(HEAD "return P.extend('catmouse', { amend = function(rules)\n"
                      "rules.stuck = { cat = 'draw' } end })",
                 3, "expected a value of stuck, not a table; choose from draw, lose, pass");
  assert_mistake(HEAD "return P.extend('catmouse', { amend = function(rules)\n"
                      "rules.pieces.cat.avoid = { rules.pieces.mouse } end })",
                 3, "expected a piece, not P.piece");
}

static void in_the_rules(G_GNUC_UNUSED void **state) {
  assert_mistake(game_with("local _"), 2, "the result of rules() must be a table, not nil");
  assert_mistake(game_with("return p.size"), 3, "unknown parameter 'size'");
  assert_mistake(game_with("return graph.size"), 3, "unknown key 'size' of graph; choose from");
  assert_mistake(game_with("graph.n = 1"), 3, "the graph is read-only");
  assert_mistake(game_with("graph.out(9)"), 3, "the graph has no vertex 9");
  assert_mistake(game_of(NULL, NULL, "", "stuk = 'draw'"), 6, "unknown key 'stuk'");
  assert_mistake(game_of(NULL, NULL, "", "stuck = 'win'"), 6,
                 "unknown value of stuck 'win'; choose from draw, lose, pass");
  assert_mistake(game_of(NULL, NULL, "", "endless = 'c'"), 6, "unknown value of endless 'c'");
  assert_mistake(game_of(NULL, NULL, "", "limit = 5"), 6, "limit must be a table");
  assert_mistake(game_of(NULL, NULL, "", "limit = { plies = -1 }"), 6, "plies must be an integer");
  assert_mistake(game_of(NULL, "'a', 'c'", "", ""), 4, "unknown piece 'c'; choose from a, b");
  assert_mistake(game_of(NULL, "", "", ""), 4, "turns must list");
  assert_mistake(game_of(NULL, "P.one('a', 'b')", "", ""), 4, "the pieces of one P.one");
  assert_mistake(game_of(NULL, NULL, "P.meet('a', 'b')", ""), 5, "endings must be a list of P.win");
  assert_mistake(game_of(NULL, NULL, "P.win('c', P.any())", ""), 5, "unknown player 'c'");
}

static void in_pieces(G_GNUC_UNUSED void **state) {
  assert_bad_pieces("P.piece { 'a', strat = 0 }", "unknown key 'strat' in P.piece; choose from");
  assert_bad_pieces("P.piece { 'a' }", "a needs a start");
  assert_bad_pieces("P.piece { start = 0 }", "the name that starts P.piece must be a word");
  assert_bad_pieces("P.piece { 'b', start = 0 }", "the name 'b' is used twice");
  assert_bad_pieces("P.piece { 'c', start = P.choose() }", "c needs a player; choose from a, b");
  assert_mistake(game_of("P.piece { 'c', start = 0 }", "'c'", "", ""), 3, "c needs a player");
  assert_bad_pieces("P.piece { 'a', start = 7 }", "start, on path:4: the graph has no vertex 7");
  assert_bad_pieces("P.piece { 'a', start = 0.5 }", "expected a vertex in start, not 0.5");
  assert_bad_pieces("P.piece { 'a', count = 3, start = { 0, 1 } }",
                    "start needs a vertex for each");
  assert_bad_pieces("P.piece { 'a', start = 0, forbid = { 0 } }", "at the start, a cannot be on");
  assert_mistake(game_of("\nP.piece { 'a', start = 0, forbid = 0 }", NULL, "", ""), 4,
                 "at the start");
  assert_bad_pieces("P.piece { 'a', start = 0, forbid = { [1] = true } }", "expected a vertex");
  assert_bad_pieces("P.piece { 'a', start = 0, stay = 1 }", "stay must be a boolean");
  assert_bad_pieces("P.piece { 'a', start = 0, speed = 0 }",
                    "speed must be an integer of at least");
  assert_bad_pieces("P.piece { 'a', start = 0, avoid = { 'c' } }", "unknown piece 'c'");
  assert_bad_pieces("P.piece { 'a', start = 0, sees = { 'b' } }", "sees needs moves");
  assert_bad_pieces("P.piece { 'a', start = 0, moves = { 1 } }", "moves must be a function");
  assert_bad_pieces("P.piece { 'a', start = 0, moves = P.toward('a') }", "a piece cannot chase");
  assert_bad_pieces("P.var { 'turn', max = 1 }", "the name 'turn' is reserved");
  assert_bad_pieces("P.var { 'cost', max = 1 }", "the name 'cost' is reserved; rename it");
  assert_bad_pieces("P.flags { 'weight', size = 1 }", "the name 'weight' is reserved; rename it");
  assert_bad_pieces("P.piece { 'when', start = 0 }", "the name 'when' is reserved; rename it");
  assert_bad_pieces("P.var { 'x', max = 1, start = 2 }", "start must be from 0 to 1, not 2");
  assert_bad_pieces("P.flags { 'x', size = 1, start = { 2 } }", "start: there is no flag 2");
  assert_bad_pieces("{ 'a', start = 0 }", "pieces must be a list of P.piece");
}

static void in_conditions(G_GNUC_UNUSED void **state) {
  assert_bad_condition("true", "true is not a condition");
  assert_bad_condition("P.at('a', 0, 1)", "expected P.at(piece, vertices)");
  assert_bad_condition("P.at('a', 9)", "P.at, on path:4: the graph has no vertex 9");
  assert_bad_condition("P.meet('a', 'c')", "unknown piece 'c'; choose from a, b");
  assert_bad_condition("P.meet('a', 'a')", "a is compared with itself");
  assert_bad_condition("P.within('a', 'b', -1)", "the distance must be an integer of at least 0");
  assert_bad_condition("P.every(nil, P.at('a', 0))", "argument 1 of P.every is nil");
  assert_bad_condition("P.test({ 'a' }, function(s) return s.a & 4 end)",
                       "P.test's function returned 0");
  assert_bad_condition("P.every(P.test({ 'a' }, print))", "P.every needs a P.at");
  assert_bad_condition("P.test({ 'a', 'b' }, function(a, b) end)", "too many arguments");
  assert_bad_condition("P.test({ 'a' }, function(s) return s.b end)", "state.b is not available");
  assert_bad_condition("P.test({ 'a' }, function() return P.at('a', 0) end)",
                       "P.test's function must return true or false");
}

static void in_moves(G_GNUC_UNUSED void **state) {
  assert_bad_moves("return { 9 }", "the moves of a from 0: the graph has no vertex 9");
  assert_bad_moves("return { true }", "the moves of a from 0: expected a vertex, not a boolean");
  assert_bad_moves("return 1", "the moves of a from 0: expected a list, not a number");
  assert_bad_moves("return { to = 1 }", "the moves of a from 0: expected a list, as in");
  assert_bad_moves("return { { fuel = 1 } }",
                   "the moves of a from 0: expected a vertex, not a nil");
  assert_bad_moves(
      "return { { to = 1, feul = 1 } }",
      "the moves of a from 0: unknown key 'feul' in a move; choose from to, b, fuel, keys");
  assert_bad_moves("return { { to = 1, fuel = state.fuel - 1 } }",
                   "the moves of a from 0: fuel must be an integer from 0 to 2, not -1");
  assert_bad_moves("return { { to = 1, keys = { 3 } } }", "the moves of a from 0: keys must be");
  assert_bad_moves("return { state.b }", "state.b is not available");
  assert_bad_moves("state.fuel = 1 return {}", "state.fuel cannot be assigned");
  assert_bad_moves("state.keys = state.keys:with(1) return {}", "state.keys cannot be assigned");
  assert_bad_moves("state.feul = 1 return {}", "state.feul cannot be assigned");
  assert_bad_moves("state.keys:with(3)", "there is no flag 3; they run from 1 to 2");
  assert_bad_moves("state.keys.has(1)", "call a method of flags with a colon");
  assert_bad_moves("return state.keys[1]", "flags have no '1'");
}

static void assert_bad_action(const char *body, const char *cause) {
  g_autofree char *turns = g_strdup_printf("P.act('a', { 'b' }, function(state) %s end)", body);
  g_autofree char *message = g_strconcat("the changes of P.act: ", cause, NULL);
  assert_mistake(game_of("P.piece { 'team', count = 2, start = 0 }", turns, "", "score = 'cost'"),
                 4, message);
}

static void in_captures_and_actions(G_GNUC_UNUSED void **state) {
  assert_bad_pieces("P.piece { 'a', start = 0, takes = { 'c' } }", "unknown piece 'c'");
  assert_bad_pieces("P.piece { 'a', start = 0, takes = 'a' }", "a cannot take its own copies");

  assert_bad_pieces("P.piece { 'a', start = 0, moves = P.along(true) }",
                    "P.along takes the labels");
  assert_bad_pieces(
      "P.piece { 'a', start = 0, speed = 2, moves = function() return { P.off } end }",
      "a has a speed above 1");
  assert_bad_condition("P.at('a', P.off)", "expected a vertex in P.at, not P.off");
  assert_bad_condition("P.any(), P.any()", "the description must be a string, not P.any");
  assert_bad_condition("P.stuck('c')", "unknown player 'c'");
  assert_bad_condition("P.turn()", "expected P.turn(player)");
  assert_bad_condition("P.fewer('a', 'b')", "the count must be an integer of at least 0");
  assert_bad_moves("return { { to = 1, a = 2 } }",
                   "the moves of a from 0: a step cannot set a itself");
  assert_bad_moves("return { { to = 1, b = 9 } }",
                   "the moves of a from 0: b: the graph has no vertex 9");
  assert_bad_moves("return { { to = 1, cost = 1 } }", "the moves of a from 0: a cost needs score");
  assert_bad_moves("return graph.out(P.off)", "expected a vertex, not P.off");
  assert_bad_moves("return { P.off + 1 }", "P.off is not a vertex");
  assert_bad_action("return { b = 1 }", "expected a list of tables");
  assert_bad_action("return { 1 }", "expected a list of tables");
  assert_bad_action("return { { to = 1 } }", "a change has no `to`");
  assert_bad_action("return { { c = 1 } }",
                    "unknown key 'c' in a change; choose from b, team, when, cost");
  assert_bad_action("return { { team = { 0, 1, 2 } } }",
                    "team must be a list of at most 2 vertices");
  assert_bad_action("return { { cost = -1 } }", "cost must be an integer from 0");
  assert_bad_action("return { { cost = 0.5 } }", "cost must be an integer from 0");
  assert_mistake(game_of(NULL, "P.act('a', {}, 1)", "", ""), 4,
                 "the third argument of P.act must be");
  assert_mistake(game_of(NULL, NULL, "", "score = 'moves'"), 6, "unknown value of score 'moves'");
  assert_mistake(game_of(NULL, NULL, "", "marks = {}"), 6, "marks must be a function");
}

static void over_a_stated_size(G_GNUC_UNUSED void **state) {
  assert_failure("cops", GRAPH, "cops=32", PURSUIT_ERROR_LIMIT, "a position has 32 slots");
  assert_failure("cops", GRAPH, "cops=9223372036854775807", PURSUIT_ERROR_LIMIT, "32 slots");
  assert_failure(
      game_of("P.var { 'x', min = math.mininteger, max = math.maxinteger }", "'b'", "", ""), GRAPH,
      NULL, PURSUIT_ERROR_LIMIT, "game.lua:3: a variable may have at most");
  assert_failure(game_of(NULL, "('a'):rep(33):byte(1, -1)", "", ""), GRAPH, NULL,
                 PURSUIT_ERROR_LIMIT, "at most 32 entries");
  assert_failure(
      game_with("local c = P.any() for _ = 1, 99 do c = P.none(c) end return { pieces = "
                "{ P.piece { 'a', start = 0 } }, turns = { 'a' }, endings = { P.draw(c) } }"),
      GRAPH, NULL, PURSUIT_ERROR_LIMIT, "game.lua:3: conditions nest at most");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(in_lua),
      cmocka_unit_test(a_long_path_stays_whole),
      cmocka_unit_test(in_the_definition),
      cmocka_unit_test(a_large_file_is_searched_too),
      cmocka_unit_test(in_a_board),
      cmocka_unit_test(in_a_variant),
      cmocka_unit_test(in_the_rules),
      cmocka_unit_test(in_pieces),
      cmocka_unit_test(in_conditions),
      cmocka_unit_test(in_moves),
      cmocka_unit_test(in_captures_and_actions),
      cmocka_unit_test(over_a_stated_size),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
