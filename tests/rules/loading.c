/* Finding rulesets, giving them parameters, and making many games from one. */
#include "play.h"

#include "game/game.h"

#define HEAD "local P = require 'pursuit'\n"
#define SQUARE "[[1,3],[0],[3],[0,2]]"

static void assert_title(const char *ruleset, const char *title) {
  g_autoptr(Play) played = play(ruleset, SQUARE, NULL);
  assert_no_error(played->error);
  assert_string_equal(pursuit_ruleset_title(played->ruleset), title);
}

static void names_and_paths(G_GNUC_UNUSED void **state) {
  assert_title("tomjerry", "Tom and Jerry");
  assert_title("tomjerry.lua", "Tom and Jerry");
  assert_title("rulesets/tomjerry.lua", "Tom and Jerry");
  assert_title("rulesets/tomjerry", "Tom and Jerry");
  assert_title("\xEF\xBB\xBFreturn require 'cops'\r\n", "Cops and Robbers");
  assert_title("#!/usr/bin/env engine\nreturn require 'cops'", "Cops and Robbers");
  assert_failure("elsewhere/cops.lua", SQUARE, NULL, PURSUIT_ERROR_INPUT,
                 "elsewhere/cops.lua: no such ruleset file; the bundled rulesets are attackcops");
  assert_failure("cops", NULL, NULL, PURSUIT_ERROR_USAGE, "needs a graph");
}

static void files_beside_a_ruleset(G_GNUC_UNUSED void **state) {
  scratch_file("titles.lua", "return { mine = 'Mine' }");
  scratch_file("zombies.lua", HEAD "return P.extend('zombies', { name = require 'titles'.mine })");
  assert_title(HEAD "return P.extend('zombies', {})", "Mine");
  assert_title("return require './zombies.lua'", "Mine");
  scratch_file("ring.lua", "return require 'game'");
  assert_failure("return require 'ring'", SQUARE, NULL, PURSUIT_ERROR_INPUT,
                 "ring.lua:1: 'game' is loaded by itself");
}

static const char *const ALL_KINDS =
    HEAD "return P.game { players = { 'a', 'b' }, params = {\n"
         "  home = P.vertex(0, 'home', { mark = 'H' }), on = P.boolean(true),\n"
         "  walls = P.vertices({ 1, 2 }, '', { mark = 'W' }), mode = P.choice { 'x', 'y' },\n"
         "  n = P.integer(3, '', { min = -1, max = 9 }) },\n"
         "rules = function(graph, p) error(('<%q %s %q %s %q>'):format(\n"
         "  p.home, p.mode, p.n, p.on, table.concat(p.walls, '+'))) end }";

static void assert_values(const char *graph, const char *settings, const char *values) {
  assert_failure(ALL_KINDS, graph, settings, PURSUIT_ERROR_INPUT, values);
}

static void parameters_and_their_precedence(G_GNUC_UNUSED void **state) {
  assert_values(SQUARE, NULL, "<0 x 3 true \"1+2\">");
  assert_values(SQUARE, "home=3 mode=y n=5 on=false walls=3,0 n=-1", "<3 y -1 false \"3+0\">");
  assert_values("hall den\nden attic\n", "home=den walls=", "<\"den\" x 3 true \"\">");
  assert_values("W..HW\n", NULL, "<3 x 3 true \"0+4\">");
  const char *record =
      "{\"map\": [\"W..HW\"], \"params\": {\"home\": 2, \"n\": 7, \"on\": false}}\n";
  assert_values(record, NULL, "<2 x 7 false \"0+4\">");
  assert_values(record, "n=8 walls=1", "<2 x 8 false \"1\">");
}

static void parameters_are_described(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played = play(ALL_KINDS, NULL, NULL);
  g_autoptr(GString) list = g_string_new(NULL);
  const PursuitParam *param;
  for (guint i = 0; (param = pursuit_ruleset_param(played->ruleset, i)); i++)
    g_string_append_printf(list, "%s:%d=%s ", param->name, param->kind, param->default_value);
  assert_string_equal(list->str, "home:0=0 mode:4=x n:2=3 on:3=true walls:1=1,2 ");
  assert_string_equal(pursuit_ruleset_param(played->ruleset, 1)->choices[1], "y");
  assert_true(pursuit_ruleset_param(played->ruleset, 2)->min == -1);
  assert_true(pursuit_ruleset_param(played->ruleset, 2)->max == 9);

  g_autoptr(Play) renamed = play("rabbitfox", NULL, NULL);
  assert_string_equal(pursuit_ruleset_param(renamed->ruleset, 0)->name, "burrow");
  assert_string_equal(pursuit_ruleset_param(renamed->ruleset, 0)->help, "the rabbit's goal");
}

static void bad_settings_are_misuse(G_GNUC_UNUSED void **state) {
  const char *const cases[][2] = {
      {"size=1", "unknown parameter 'size'; choose from home, mode, n, on, walls"},
      {"n", "expected NAME=VALUE"},
      {"n=10", "n must be an integer from -1 up to 9, not '10'"},
      {"n=1.0", "n must be an integer"},
      {"n=18446744073709551617", "n must be an integer"},
      {"on=maybe", "on must be true or false"},
      {"mode=z", "mode must be one of x, y"},
      {"home=", "home must be a vertex"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_failure(ALL_KINDS, SQUARE, cases[i][0], PURSUIT_ERROR_USAGE, cases[i][1]);
}

static void assert_bad_input(const char *ruleset, const char *graph, const char *cause) {
  assert_failure(ruleset, graph, NULL, PURSUIT_ERROR_INPUT, cause);
}

static void missing_vertices_are_bad_input(G_GNUC_UNUSED void **state) {
  const char *from_one = "4 3\n1 2\n2 3\n3 4\n";
  assert_bad_input("catmouse", from_one,
                   "graph.txt:1: the hole is missing: the graph has no vertex 0; its vertices are "
                   "1 to 4. Choose vertices with -p cat=V -p hole=V -p mouse=V");
  assert_result("catmouse", from_one, "hole=4 mouse=3 cat=1", "mouse in 1");
  assert_bad_input("catmouse", "[[1],[0]]", "too small");
  assert_bad_input("catmouse2", "M.C\n", "the food is missing: no cell is marked F");
  assert_bad_input("catmouse2", "MF.CF\n", "the map has 2 cells marked F");
  assert_bad_input("cops", "{\"graph\": [[]], \"params\": {\"cop\": 2}}\n",
                   "graph.txt:1: unknown parameter 'cop'");
}

static PursuitGame *new_game(const Play *played, const char *graph, const char *setting) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitGraph) read = read_graph(graph);
  PursuitGame *game =
      pursuit_game_new(played->ruleset, read, (const char *[]){setting, NULL}, &error);
  assert_no_error(error);
  return game;
}

static gboolean shares_rules(const char *ruleset, const char *graph, const char *setting) {
  g_autoptr(Play) played = play(ruleset, SQUARE, NULL);
  g_autoptr(PursuitGame) game = new_game(played, graph, setting);
  return game->rules == played->game->rules;
}

static void rules_are_reused_only_when_they_fit(G_GNUC_UNUSED void **state) {
  const char *const portable[] = {"catmouse", "rabbitfox", "cops", "lazycops", "zombies"};
  for (guint i = 0; i < G_N_ELEMENTS(portable); i++)
    assert_true(shares_rules(portable[i], "petersen", NULL));
  assert_false(shares_rules("cops", SQUARE, "cops=2"));
  assert_false(shares_rules("catmouse-2n", "petersen", NULL));
  assert_true(shares_rules("catmouse-2n", "cycle:4", NULL));
  assert_false(shares_rules("fuel", "petersen", NULL)); /* its functions are still in use */
  assert_false(shares_rules("catmouse", "-1 0\n0 1\n1 2\n", NULL));
  assert_false(shares_rules("catmouse", "..M..C\n", NULL));
  assert_false(shares_rules("cops", "{\"graph\": [[]], \"params\": {\"cops\": 2}}\n", NULL));
}

static void count_call(G_GNUC_UNUSED const char *line, gpointer calls) {
  ++*(guint *)calls;
}

/* `moves` must give the out-neighbours. Returns how often a stream of graphs calls rules(). */
static guint calls_of_rules(const char *setup, const char *moves) {
  const struct {
    const char *graph;
    gint64 plies;
  } stream[] = {{"path:5", 4}, {"cycle:5", 1}, {"path:9", 4}, {"cycle:6", 2}, {"cycle:5", 1}};
  g_autofree char *body = g_strdup_printf(
      "print() %s return { turns = { 'a' }, endings = { P.win('a', P.at('a', 4)) },\n"
      "pieces = { P.piece { 'a', start = 0, moves = function(v) %s end } } }",
      setup, moves);
  scratch_file("walk.lua", game_with(body));
  guint calls = 0;
  g_autoptr(Play) played =
      play(HEAD "return P.extend('walk', { rename = { b = 'c' } })", "path:5", NULL);
  g_clear_pointer(&played->solution, pursuit_solution_free);
  g_clear_pointer(&played->game, pursuit_game_unref);
  pursuit_context_set_print(played->context, count_call, &calls);
  for (guint i = 0; i < G_N_ELEMENTS(stream); i++) {
    g_autoptr(PursuitGame) game = new_game(played, stream[i].graph, NULL);
    g_autoptr(PursuitSolution) solution = pursuit_solve(game, 0, NULL);
    assert_int_equal(pursuit_solution_value(solution).plies, stream[i].plies);
  }
  return calls;
}

static void functions_are_reused_unless_they_remember(G_GNUC_UNUSED void **state) {
  assert_int_equal(calls_of_rules("local out = graph.out", "return out(v)"), 0);
  assert_int_equal(calls_of_rules("", "return graph.ball(v, 1)"), 0);
  assert_int_equal(calls_of_rules("", "local m = {} for w = 0, graph.n - 1 do "
                                      "m[w] = graph.dist(v, w) == 1 and w end return m"),
                   0);
  assert_int_equal(calls_of_rules("local n = graph.n", "return graph.out(v % n)"), 2);

  const char *remember = "t[v] = t[v] or graph.out(v) return t[v]";
  assert_int_equal(calls_of_rules("local t = {}", remember), 5);
  assert_int_equal(calls_of_rules("t = {}", remember), 5);
  assert_int_equal(calls_of_rules("local t = {} for v = -9999, -1 do t[v] = 1 end", remember), 5);
  assert_int_equal(
      calls_of_rules("local t = { graph.out(0) }", "return v == 0 and t[1] or graph.out(v)"), 5);
  assert_int_equal(calls_of_rules("local n local function size() n = n or graph.n return n end",
                                  "return graph.out(v % size())"),
                   5);
  assert_int_equal(calls_of_rules("local t = setmetatable({}, { __index = { deep = {} } })",
                                  "local d = t.deep d[v] = d[v] or graph.out(v) return d[v]"),
                   5);
}

static void many_games_live_at_once(G_GNUC_UNUSED void **state) {
  const char *const rulesets[] = {"catmouse", "fuel"};
  for (guint r = 0; r < G_N_ELEMENTS(rulesets); r++) {
    Play *played = play(rulesets[r], SQUARE, NULL);
    g_autoptr(GPtrArray) games = g_ptr_array_new_with_free_func((GDestroyNotify)pursuit_game_unref);
    for (int n = 4; n < 40; n++) {
      g_autofree char *path = g_strdup_printf("path:%d", n);
      g_autofree char *cat = g_strdup_printf("cat=%d", n - 1);
      g_ptr_array_add(games, new_game(played, path, cat));
    }
    play_free(played);
    for (guint i = 0; i < games->len; i++) {
      g_autoptr(PursuitSolution) solution = pursuit_solve(games->pdata[i], 0, NULL);
      g_autoptr(PursuitPosition) start = pursuit_position_new(games->pdata[i]);
      g_autofree char *same = pursuit_solution_eval(
          solution, start, "position.cat == graph.n - 1, value().plies", NULL);
      assert_string_equal(same, "true\t1");
    }
  }
}

static void a_given_graph_replaces_the_board(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played = play("harehounds", NULL, NULL);
  PursuitGraph *board = pursuit_game_graph(played->game);
  g_autoptr(PursuitGraph) edited =
      pursuit_graph_with_edge(board, pursuit_graph_find(board, "8", NULL),
                              pursuit_graph_find(board, "5", NULL), TRUE, NULL);
  g_autoptr(PursuitGame) game = pursuit_game_new(played->ruleset, edited, NULL, NULL);
  assert_ptr_equal(pursuit_game_graph(game), edited);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(names_and_paths),
      cmocka_unit_test(files_beside_a_ruleset),
      cmocka_unit_test(parameters_and_their_precedence),
      cmocka_unit_test(parameters_are_described),
      cmocka_unit_test(bad_settings_are_misuse),
      cmocka_unit_test(missing_vertices_are_bad_input),
      cmocka_unit_test(rules_are_reused_only_when_they_fit),
      cmocka_unit_test(functions_are_reused_unless_they_remember),
      cmocka_unit_test(many_games_live_at_once),
      cmocka_unit_test(a_given_graph_replaces_the_board),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
