/* P.grid, in the engine and in the proof checker. */
#include "../cli/expect.h"
#include "../graph/describe.h"
#include "play.h"

/* `code` starts on line 2, and sets `board`. The first player wins at once. */
static char *game_after(const char *code) {
  return g_strdup_printf(
      "local P = require 'pursuit'\n%s\n"
      "return P.game { players = { 'a', 'b' }, board = board, rules = function(graph)\n"
      "  return { pieces = { P.piece { 'a', start = graph.vertices()[1], stay = true } },\n"
      "    turns = { 'a' }, endings = { P.win('a', P.at('a', graph.vertices())) } } end }\n",
      code);
}

static void assert_named(const char *board, const char *name) {
  g_autofree char *code = g_strconcat("local board = ", board, NULL), *game = game_after(code);
  g_autoptr(Play) played = play_prepare(game, NULL, NULL);
  assert_no_error(played->error);
  g_autoptr(PursuitGraph) named = graph_named(name);
  const PursuitGraph *built = pursuit_game_graph(played->game);
  g_autofree char *actual = describe_graph(built), *expected = describe_graph(named);
  assert_string_equal(actual, expected);
  for (PursuitVertex v = 0; v < named->n; v++) {
    int cell[2], named_cell[2];
    assert_true(pursuit_graph_coords(built, v, &cell[0], &cell[1]));
    assert_true(pursuit_graph_coords(named, v, &named_cell[0], &named_cell[1]));
    assert_memory_equal(cell, named_cell, sizeof cell);
  }
}

static void it_gives_the_named_graphs(G_GNUC_UNUSED void **state) {
  static const int sizes[][2] = {{1, 1}, {1, 5}, {5, 1}, {2, 2}, {3, 4}, {7, 3}, {12, 12}};
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    int rows = sizes[i][0], columns = sizes[i][1];
    g_autofree char *plain = g_strdup_printf("P.grid(%d, %d)", rows, columns);
    g_autofree char *grid = g_strdup_printf("grid:%dx%d", rows, columns);
    assert_named(plain, grid);
    g_autofree char *full = g_strdup_printf("P.grid(%d, %d, { diagonals = true })", rows, columns);
    g_autofree char *king = g_strdup_printf("king:%dx%d", rows, columns);
    assert_named(full, king);
  }
  assert_named("P.grid(3, 4, {})", "grid:3x4");
  assert_named("P.grid(3, 4, { diagonals = false })", "grid:3x4");
}

/* `expected` has each vertex as "LABEL@ROW,COLUMN", and then each edge. The ruleset itself compares
 * them, so the engine and the checker both do. */
static void assert_grid(const char *arguments, const char *expected) {
  g_autofree char *code = g_strdup_printf(
      "local board, found = P.grid(%s), {}\n"
      "for i, v in ipairs(board.vertices) do\n"
      "  found[i] = v .. '@' .. table.concat(board.coords[v], ',') end\n"
      "for _, edge in ipairs(board.edges) do found[#found + 1] = table.concat(edge, '-') end\n"
      "assert(table.concat(found, ' ') == '%s', table.concat(found, ' '))",
      arguments, expected);
  g_autofree char *game = game_after(code);
  scratch_file("grid.lua", game);
  expect_mention("engine $SCRATCH/grid.lua --proof - | check-proof -", "proved: a can force a win");
}

static void cells_are_numbered_row_by_row(G_GNUC_UNUSED void **state) {
  assert_grid("1, 1", "0@0,0");
  assert_grid("2, 3", "0@0,0 1@0,1 2@0,2 3@1,0 4@1,1 5@1,2 0-1 1-2 0-3 1-4 3-4 2-5 4-5");
  assert_grid("2 / 1, 2 / 2", "0@0,0 1@1,0 0-1");
}

static void cells_may_be_left_out(G_GNUC_UNUSED void **state) {
  assert_grid("2, 3, { cells = function(r, c) return r == 1 or c == 2 end }",
              "2@0,2 3@1,0 4@1,1 5@1,2 3-4 2-5 4-5");
  assert_grid("1, 3, { cells = function(r, c) return ({ [0] = 'x', [2] = 'x' })[c] end }",
              "0@0,0 2@0,2");
}

static void a_diagonal_needs_both_its_ends(G_GNUC_UNUSED void **state) {
  assert_grid("2, 2, { diagonals = true }", "0@0,0 1@0,1 2@1,0 3@1,1 0-1 0-2 1-2 0-3 1-3 2-3");
  assert_grid("2, 2, { diagonals = function(r, c) return r == 1 or c == 1 end }",
              "0@0,0 1@0,1 2@1,0 3@1,1 0-1 0-2 1-2 1-3 2-3");
  assert_grid("2, 2, { diagonals = function(r, c) return r == 0 or c == 0 end }",
              "0@0,0 1@0,1 2@1,0 3@1,1 0-1 0-2 1-2 1-3 2-3");
  assert_grid("2, 3, { diagonals = true, cells = function(r, c) return (r + c) % 2 == 0 end }",
              "0@0,0 2@0,2 4@1,1 0-4 2-4");
}

static void cells_may_be_labelled(G_GNUC_UNUSED void **state) {
  assert_grid("2, 2, { label = function(r, c) return string.char(97 + c) .. 2 - r end }",
              "a2@0,0 b2@0,1 a1@1,0 b1@1,1 a2-b2 a2-a1 b2-b1 a1-b1");
  assert_grid("1, 2, { label = function(r, c) return 10 ^ (1 - c) end }", "10@0,0 1@0,1 10-1");
}

static void a_missing_cell_is_not_asked_about(G_GNUC_UNUSED void **state) {
  assert_grid("1, 2, { cells = function(r, c) return c == 1 end,\n"
              "  diagonals = function(r, c) return assert(c == 1) end,\n"
              "  label = function(r, c) return assert(c == 1) and 'only' end }",
              "only@0,1");
}

static void the_result_is_an_ordinary_table(G_GNUC_UNUSED void **state) {
  assert_named("P.grid(2, 2) table.insert(board.edges, { 0, 3 }) table.insert(board.edges, {1, 2})",
               "king:2x2");
}

static void assert_refused(const char *arguments, PursuitError code, const char *message) {
  g_autofree char *call = g_strdup_printf("local board = P.grid(%s)", arguments);
  g_autofree char *game = game_after(call), *located = g_strconcat("game.lua:", message, NULL);
  assert_failure(game, NULL, NULL, code, located);
}

static void assert_mistake(const char *arguments, const char *message) {
  assert_refused(arguments, PURSUIT_ERROR_INPUT, message);
}

static void the_sides_are_checked(G_GNUC_UNUSED void **state) {
  assert_mistake("", "2: expected P.grid(rows, columns) or");
  assert_mistake("3", "2: expected P.grid(rows, columns) or");
  assert_mistake("3, 3, {}, true", "2: expected P.grid(rows, columns) or");
  assert_mistake("0, 3", "2: the rows of P.grid must be an integer of at least 1, not 0");
  assert_mistake("3, -1", "2: the columns of P.grid must be an integer of at least 1, not -1");
  assert_mistake("'3', 3", "2: the rows of P.grid must be an integer of at least 1, not '3'");
  assert_mistake("3, 2.5", "2: the columns of P.grid must be an integer of at least 1, not 2.5");
  assert_mistake("3, {}", "2: the columns of P.grid must be an integer of at least 1, not a table");
}

static void the_size_is_limited(G_GNUC_UNUSED void **state) {
  assert_refused("500, 501", PURSUIT_ERROR_LIMIT,
                 "2: a P.grid of 500 x 501 is over the limit of 250000 cells");
  assert_refused("1 << 32, 1 << 32", PURSUIT_ERROR_LIMIT, "2: a P.grid of 4294967296 x");
  assert_named("P.grid(500, 500, { cells = function(r, c) return r == 0 and c < 2 end })",
               "grid:1x2");
}

static void the_options_are_checked(G_GNUC_UNUSED void **state) {
  assert_mistake("3, 3, true", "2: the options of P.grid must be a table, not true");
  assert_mistake("3, 3, {\ndiagonal = true }", "3: unknown key 'diagonal' in the options of "
                                               "P.grid; choose from cells, diagonals, label");
  assert_mistake("3, 3, { cells = { 1 } }", "2: cells must be a function, not a table");
  assert_mistake("3, 3, { label = 'a1' }", "2: label must be a function, not 'a1'");
  assert_mistake("3, 3, { diagonals = 1 }", "2: diagonals must be a boolean or a function, not 1");
}

static void the_answers_are_checked(G_GNUC_UNUSED void **state) {
#define ANSWER(key, value) "2, 2, {\n" key " = function(r, c) return " value " end }"
  assert_mistake(ANSWER("cells", "false"), "3: `cells` leaves P.grid with no cell");
  assert_mistake(ANSWER("cells", "(r + c) % 2"), "3: cells(0, 0) returned 0, which Lua takes as");
  assert_mistake(ANSWER("diagonals", "1 - c"), "3: diagonals(0, 1) returned 0");
  assert_mistake(ANSWER("cells", "r < {}"), "3: attempt to compare");
  assert_mistake(ANSWER("label", "nil"), "3: label(0, 0) must be an integer or a name, not nil");
  assert_mistake(ANSWER("label", "c / 2"), "3: label(0, 1) must be an integer or a name, not 0.5");
  assert_mistake(ANSWER("label", "''"), "3: label(0, 0) must be an integer or a name, not ''");
  assert_mistake(ANSWER("label", "'a\\nb'"), "3: label must be one line of UTF-8 text");
  assert_mistake(ANSWER("label", "r + c"), "3: label(0, 1) and label(1, 0) are both 1");
  assert_mistake(ANSWER("label", "c == 0 and 7 or '7'"),
                 "3: label(0, 0) and label(0, 1) are both '7'");
}

static void the_checker_refuses_a_label_that_repeats(G_GNUC_UNUSED void **state) {
  g_autofree char *game =
      game_after("local board = P.grid(1, 3, { label = function(r, c) return c % 3 end })");
  scratch_file("grid.lua", game);
  expect_failure("engine $SCRATCH/grid.lua --proof - | sed 's/c % 3/c % 2/' | check-proof -", 1, "",
                 "P.grid needs a new label for each cell");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_gives_the_named_graphs),
      cmocka_unit_test(cells_are_numbered_row_by_row),
      cmocka_unit_test(cells_may_be_left_out),
      cmocka_unit_test(a_diagonal_needs_both_its_ends),
      cmocka_unit_test(cells_may_be_labelled),
      cmocka_unit_test(a_missing_cell_is_not_asked_about),
      cmocka_unit_test(the_result_is_an_ordinary_table),
      cmocka_unit_test(the_sides_are_checked),
      cmocka_unit_test(the_size_is_limited),
      cmocka_unit_test(the_options_are_checked),
      cmocka_unit_test(the_answers_are_checked),
      cmocka_unit_test(the_checker_refuses_a_label_that_repeats),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
