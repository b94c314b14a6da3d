/* Games with a hidden piece: known values, and what is refused. Every result is also verified. */
#include "../rules/play.h"

#define ASSERT_REFUSED(body, part)                                                                 \
  assert_failure(game_with(body), "path:4", NULL, PURSUIT_ERROR_INPUT, part)

/* "a" seeks "b". `a` and `b` are more keys of their pieces, and `rules` more keys of the rules. */
#define CHASE(a, b, rules)                                                                         \
  "return { pieces = {\n"                                                                          \
  "  P.piece { 'a', start = 0, stay = true, " a " },\n"                                            \
  "  P.piece { 'b', start = P.choose(), stay = true, hidden = true, " b " } },\n"                  \
  "  turns = { 'a', 'b' }, endings = { P.win('a', P.meet('a', 'b')) }, endless = 'b', " rules " }"

/* A separate naive solver computed these. */
static void blind_cops(G_GNUC_UNUSED void **state) {
  assert_result("blindcops", "path:6", NULL, "cops in 9");
  assert_result("blindcops", "cycle:7", "cops=2", "cops in 5");
  assert_result("blindcops", "grid:3x4", "cops=2", "cops in 17");
  assert_result("blindcops", "grid:4x4", "cops=3", "cops in 11");
  assert_result("blindcops", "grid:4x4", "cops=2", "robber");
  assert_result("blindcops", "path:6", "sight=1", "cops in 7");
  assert_result("blindcops", "cycle:7", "cops=2 sight=1", "cops in 3");
  assert_result("blindcops", "grid:3x4", "cops=2 sight=1", "cops in 5");
}

static void cops_who_see_everything_do_as_well_as_ordinary_ones(G_GNUC_UNUSED void **state) {
  const char *graphs[] = {"petersen", "grid:4x5", "random:14,20,3", "cycle:70"};
  for (gsize i = 0; i < G_N_ELEMENTS(graphs); i++) {
    g_autoptr(Play) ordinary = play("cops", graphs[i], "cops=2");
    g_autofree char *expected = play_result(ordinary);
    assert_result("blindcops", graphs[i], "cops=2 sight=99", expected);
  }
}

/* A path of n takes 2(n - 2) shots. The cubes are from arXiv:1701.08726. */
static void hunters(G_GNUC_UNUSED void **state) {
  for (int n = 3; n < 12; n++) {
    g_autofree char *path = g_strdup_printf("path:%d", n);
    g_autofree char *expected = g_strdup_printf("hunters in %d", 2 * 2 * (n - 2) - 1);
    assert_result("hunters", path, NULL, expected);
  }
  assert_result("hunters", "hypercube:3", "hunters=2", "rabbit");
  assert_result("hunters", "hypercube:3", "hunters=3", "hunters in 7");
  assert_result("hunters", "hypercube:4", "hunters=4", "rabbit");
  g_autoptr(Play) five = play("hunters", "hypercube:4", "hunters=5");
  assert_int_equal(pursuit_solution_value(five->solution).winner, 0);
}

static void sets_of_several_words(G_GNUC_UNUSED void **state) {
  assert_result("blindcops", "path:64", NULL, "cops in 125");
  assert_result("blindcops", "path:130", NULL, "cops in 257");
  assert_result("localization", "path:130", NULL, "cops in 2");
}

/* One probe finds the robber on every cycle of over six vertices, and the n-clique needs n - 1. */
static void localization(G_GNUC_UNUSED void **state) {
  assert_result("localization", "cycle:6", NULL, "robber");
  assert_result("localization", "cycle:7", NULL, "cops in 11");
  assert_result("localization", "complete:5", "cops=3", "robber");
  assert_result("localization", "complete:5", "cops=4", "cops in 2");
}

#define SIGNAL(value) "seen = P.signal({ 'b' }, function(s) return " value " end)"
#define ON_CLIQUE(b, rules, expected)                                                              \
  assert_result(game_with(CHASE("", b, rules)), "complete:3", NULL, expected)

static void signals_are_compared_by_value(G_GNUC_UNUSED void **state) {
  ON_CLIQUE(SIGNAL("{ 1, { s.b } }"), "", "a in 1");
  ON_CLIQUE(SIGNAL("{ [s.b + 5] = true }"), "", "a in 1");
  ON_CLIQUE(SIGNAL("s.b == 1 and 1 or '1'"), "", "a in 1");
  ON_CLIQUE(SIGNAL("s.b == 1 and 1 or 1.0"), "", "b");
  ON_CLIQUE(SIGNAL("{ x = 1, y = { 2 } }"), "", "b");
  ON_CLIQUE("", SIGNAL("s.b"), "a in 1");
}

static void a_variant_renames_what_is_seen(G_GNUC_UNUSED void **state) {
  assert_result("return require 'pursuit'.extend('localization', { rename = { robber = 'fox' } })",
                "cycle:7", NULL, "cops in 11");
  assert_result("return require 'pursuit'.extend('blindcops', { rename = { cop = 'dog' } })",
                "path:6", "sight=1", "cops in 7");
}

static void a_mistake_counts_only_where_play_meets_it(G_GNUC_UNUSED void **state) {
  const char *game = game_with(
      "return { pieces = { P.piece { 'a', start = 0 }, P.piece { 'b', start = p.b, hidden = true,\n"
      "  moves = function(v) return { v } end,\n"
      "  seen = P.test({ 'b' }, function(s) return s.b == 3 and error 'boom' end) } },\n"
      "  turns = { 'a', 'b' }, endings = { P.win('a', P.meet('a', 'b')) } }");
  g_autoptr(GString) near = g_string_new(game), far = g_string_new(game);
  g_string_replace(near, "p.b", "P.choose { 1, 2 }", 0);
  g_string_replace(far, "p.b", "P.choose { 1, 3 }", 0);
  assert_result(near->str, "path:4", NULL, "a in 3");
  assert_failure(far->str, "path:4", NULL, PURSUIT_ERROR_INPUT, "game.lua:5: boom");
}

static void the_seeker_may_not_read_the_piece(G_GNUC_UNUSED void **state) {
  ASSERT_REFUSED(CHASE("avoid = { 'b' }", "", ""), "game.lua:4: b is hidden, so `avoid` of a");
  ASSERT_REFUSED(CHASE("takes = { 'b' }", "", ""), "end the game with P.meet");
  ASSERT_REFUSED(CHASE("moves = P.toward('b')", "", ""), "b is hidden, so the moves of a");
  ASSERT_REFUSED(CHASE("sees = { 'b' }, moves = function(v, s) return {} end", "", ""), "`sees`");
  ASSERT_REFUSED(CHASE("", "", "turns = { P.act('a', { 'b' }, print) }"), "P.act cannot name it");
  ASSERT_REFUSED(CHASE("moves = function(v) return { { to = v, b = 1 } } end", "", ""),
                 "b is hidden, so the other player cannot set it");
}

static void other_mistakes(G_GNUC_UNUSED void **state) {
  ASSERT_REFUSED(CHASE("hidden = true", "", ""), "only one piece can be hidden");
  ASSERT_REFUSED(CHASE("", "count = 2", ""), "only a lone piece can be hidden");
  ASSERT_REFUSED(CHASE("", "hidden = 1", ""), "hidden must be a boolean");
  ASSERT_REFUSED(CHASE("seen = P.any()", "", ""), "seen needs hidden = true");
  ASSERT_REFUSED(CHASE("", "hidden = false", "seen = P.any()"), "seen needs a piece with hidden");
  ASSERT_REFUSED(CHASE("", "seen = P.any()", "seen = P.any()"), "seen is given both");
  ASSERT_REFUSED(CHASE("", "seen = true", ""), "seen must be a condition or P.signal");
  ASSERT_REFUSED(CHASE("", SIGNAL("print"), ""), "game.lua:5: P.signal's function must return");
  ASSERT_REFUSED(CHASE("", "", "score = 'cost'"), "cannot go with a hidden piece");
  ASSERT_REFUSED(CHASE("", "", "turns = { 'a', P.random('b') }"), "cannot go with a hidden piece");
  ASSERT_REFUSED(CHASE("", "start = P.scatter()", ""), "cannot go with a hidden piece");
}

static void a_solution_outlives_a_failed_query(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played = play("blindcops", "grid:4x4", "cops=3");
  g_autoptr(PursuitPosition) start = pursuit_position_new(played->game);
  g_autoptr(GError) error = NULL;
  guint64 memory = pursuit_context_memory(played->context);
  pursuit_context_set_memory(played->context, 1000);
  assert_null(pursuit_solution_moves(played->solution, start, &error));
  assert_int_equal(error->code, PURSUIT_ERROR_LIMIT);
  pursuit_context_set_memory(played->context, memory);
  g_autoptr(GArray) moves = pursuit_solution_moves(played->solution, start, NULL);
  assert_int_equal(moves->len, 816);
  assert_int_equal(g_array_index(moves, PursuitMove, 0).value.plies, 11);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blind_cops),
      cmocka_unit_test(cops_who_see_everything_do_as_well_as_ordinary_ones),
      cmocka_unit_test(hunters),
      cmocka_unit_test(sets_of_several_words),
      cmocka_unit_test(localization),
      cmocka_unit_test(signals_are_compared_by_value),
      cmocka_unit_test(a_variant_renames_what_is_seen),
      cmocka_unit_test(a_mistake_counts_only_where_play_meets_it),
      cmocka_unit_test(the_seeker_may_not_read_the_piece),
      cmocka_unit_test(other_mistakes),
      cmocka_unit_test(a_solution_outlives_a_failed_query),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
