/* Games of chance: published values, games that fool simpler methods, and the verifier. */
#include "play.h"

#include <math.h>

#include "solve/chance/bounds.h"
#include "solve/chance/certain.h"
#include "solve/solution.h"

#define NO_END (-1)

static PursuitOdds odds_at_start(Play *played) {
  assert_no_error(played->error);
  g_autoptr(PursuitPosition) start = pursuit_position_new(played->game);
  PursuitOdds odds;
  assert_true(pursuit_solution_odds(played->solution, start, &odds, NULL));
  return odds;
}

static void assert_odds(const char *ruleset, const char *graph, const char *settings, double chance,
                        double expected) {
  g_autoptr(Play) played = play(ruleset, graph, settings);
  PursuitOdds odds = odds_at_start(played);
  guint winner = chance == 1 ? 0 : chance == 0 ? 1 : PURSUIT_DRAW;
  if (pursuit_solution_value(played->solution).winner != winner ||
      fabs(odds.chance - chance) > (winner == PURSUIT_DRAW ? 1e-9 : 0) ||
      !(fabs(odds.expected - expected) <= duration_tolerance(expected)))
    fail_msg("expected %.12g and %.15g, not %.12g and %.15g, on %s from\n%s", chance, expected,
             odds.chance, odds.expected, graph, ruleset);
  pursuit_solution_verify(played->solution, &played->error);
  assert_no_error(played->error);
}

/* The games are those of arXiv:1106.2414 and arXiv:1503.08810. */
static void the_known_values_come_out(G_GNUC_UNUSED void **state) {
  assert_odds("drunk", "path:9", NULL, 1, 31.0 / 18);
  assert_odds("drunk", "path:100", NULL, 1, 24.459435246);
  assert_odds("drunk", "cycle:6", NULL, 1, 1.5);
  assert_odds("drunk", "petersen", NULL, 1, 2.1);
  assert_odds("randomzombies", "cycle:8", "zombies=2", 1 - 3.0 / 8, NO_END);
  assert_odds("randomzombies", "cycle:9", "zombies=2", 1 - 5.0 / 9, NO_END);
  assert_odds("randomzombies", "cycle:10", "zombies=2", 0.5, NO_END);
  assert_odds("randomzombies", "petersen", "zombies=3", 1 - 16.0 / 25, NO_END);
  assert_odds("randomzombies", "cycle:9", NULL, 0, NO_END);
}

/* One piece that starts on `start` and moves at random. `moves` is the body of its function. */
static const char *walk(const char *start, const char *moves, const char *rest) {
  g_autofree char *body = g_strdup_printf(
      "return { pieces = { P.piece { 'a', start = %s, moves = function(v)\n%s\nend } },\n"
      "turns = { P.random 'a' }, %s }",
      start, moves, rest);
  return game_with(body);
}

#define ENDS(first, second)                                                                        \
  "endings = { P.win('a', P.at('a', " #first ")), P.win('b', P.at('a', " #second ")) }"

/* After Haddad and Monmege: from the middle, each half must be walked without one slip, or the
 * piece starts again. A sweep changes the values by about 2^-40, long before they are near 0.7. */
static void a_chain_that_barely_moves_is_still_solved(G_GNUC_UNUSED void **state) {
#ifdef PURSUIT_PORTABLE_WIDE
  /* The sum of two doubles has fewer digits, and so reaches about a thousandth as far. */
  assert_odds(
      walk("1", "return { { to = 1, weight = 1e10 }, 0, { to = 2, weight = 3 } }", ENDS(0, 2)),
      "path:3", NULL, 0.25, NO_END);
  assert_failure(
      walk("1", "return { { to = 1, weight = 1e14 }, 0, { to = 2, weight = 3 } }", ENDS(0, 2)),
      "path:3", NULL, PURSUIT_ERROR_LIMIT, "play can last too long");
  return;
#endif
  static const char *const endless[] = {ENDS(0, 80), ENDS(0, 80) ", endless = 'a'",
                                        ENDS(0, 80) ", endless = 'b'"};
  const char *moves =
      "if v == 40 then return { { to = 39, weight = 7 }, { to = 41, weight = 3 } } end\n"
      "return { 40, v < 40 and math.max(v - 1, 0) or math.min(v + 1, 80) }";
  for (guint i = 0; i < G_N_ELEMENTS(endless); i++)
    assert_odds(walk("40", moves, endless[i]), "path:81", NULL, 0.7, NO_END);
  assert_odds(walk("40", moves, "endings = { P.win('a', P.at('a', { 0, 80 })) }"), "path:81", NULL,
              1, 3 * 0x1p39 - 2);
  assert_odds(
      walk("1", "return { { to = 1, weight = 1e13 }, 0, { to = 2, weight = 3 } }", ENDS(0, 2)),
      "path:3", NULL, 0.25, NO_END);
}

static void a_long_random_walk_is_solved(G_GNUC_UNUSED void **state) {
  const char *moves = "return graph.out(v)";
  assert_odds(walk("300", moves, ENDS(0, 1000)), "path:1001", NULL, 0.7, NO_END);
  assert_odds(walk("300", moves, "endings = { P.win('a', P.at('a', { 0, 1000 })) }"), "path:1001",
              NULL, 1, 300 * 700);
}

static void what_cannot_be_bounded_is_refused(G_GNUC_UNUSED void **state) {
  const char *moves = "return { { to = 1, weight = 1e40 }, 0, 0, 2 }";
  assert_failure(walk("1", moves, ENDS(0, 2)), "path:3", NULL, PURSUIT_ERROR_LIMIT,
                 "cannot be bounded");
  assert_failure(walk("1", moves, "endings = { P.win('a', P.at('a', { 0, 2 })) }"), "path:3", NULL,
                 PURSUIT_ERROR_LIMIT, "a win for a is certain, but");
}

static void only_a_certain_result_is_0_or_1(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played =
      play(walk("1", "return { { to = 0, weight = 1e30 }, 2 }", ENDS(0, 2)), "path:3", NULL);
  assert_int_equal(pursuit_solution_value(played->solution).winner, PURSUIT_DRAW);
  assert_true(odds_at_start(played).chance < 1);
  assert_odds(walk("1", "return { 0, { to = 2, weight = 0 } }", ENDS(0, 2)), "path:3", NULL, 1, 1);
}

/* Player a may wait on 0 for ever, or step to 1, where a die gives a a win one time in four. */
static const char *gamble(const char *endless) {
  g_autofree char *body = g_strdup_printf(
      "return { pieces = { P.piece { 'a', start = 0, stay = true, forbid = { 2, 3 } },\n"
      "  P.piece { 'b', start = 1, sees = { 'a' }, moves = function(v, state)\n"
      "    return state.a == 0 and { 0, 1 } or { 2, { to = 3, weight = 3 } } end } },\n"
      "turns = { 'a', P.random 'b' }, endless = '%s',\n"
      "endings = { P.win('a', P.at('b', 2)), P.win('b', P.at('b', 3)) } }",
      endless);
  return game_with(body);
}

static void a_player_who_can_stall_does_so_only_if_it_pays(G_GNUC_UNUSED void **state) {
  assert_odds(gamble("b"), "path:4", NULL, 0.25, NO_END);
  assert_odds(gamble("draw"), "path:4", NULL, 0.5, NO_END);
  assert_odds(gamble("a"), "path:4", NULL, 1, NO_END);

  /* Waiting keeps the chance of 1/4, but best play must not wait for ever. */
  for (guint i = 0; i < 2; i++) {
    g_autoptr(Play) played = play(gamble(i ? "draw" : "b"), "path:4", NULL);
    g_autoptr(PursuitPosition) start = pursuit_position_new(played->game);
    g_autoptr(GPtrArray) line = pursuit_solution_line(played->solution, start, NULL);
    g_autofree char *ending = NULL;
    assert_true(pursuit_position_ending(line->pdata[line->len - 1], &ending, NULL));
    assert_true(i ? !ending && line->len < 10 : ending && line->len == 3);
  }
}

static void a_step_counts_as_often_as_it_is_listed(G_GNUC_UNUSED void **state) {
  assert_odds(walk("1", "return { 0, 0, 2 }", ENDS(0, 2)), "path:3", NULL, 2.0 / 3, NO_END);
  const char *lazy =
      game_with("return { pieces = { P.piece { 'a', start = 1, stay = true } },\n"
                "turns = { P.random 'a' }, endings = { P.win('a', P.at('a', 0)) } }");
  assert_odds(lazy, "[[1],[0,1]]", NULL, 1, 2); /* the loop and `stay` are one move */
}

static void mistakes_name_their_line(G_GNUC_UNUSED void **state) {
  static const char *const weights[] = {"-1", "0/0", "1/0", "'2'", "{}"};
  for (guint i = 0; i < G_N_ELEMENTS(weights); i++) {
    g_autofree char *moves = g_strdup_printf("return { 0, { to = 2, weight = %s } }", weights[i]);
    assert_failure(walk("1", moves, ENDS(0, 2)), "path:3", NULL, PURSUIT_ERROR_INPUT,
                   "game.lua:3: the moves of a from 0: weight must be 0, or a number");
  }
  assert_failure(
      game_with("return { turns = { 'a' }, endings = {}, pieces = { P.piece { 'a',\n"
                "start = 0, moves = function() return { { to = 0, weight = 2 } } end } } }"),
      "path:3", NULL, PURSUIT_ERROR_INPUT, "a weight needs a piece that moves in a turn");
  assert_failure(game_with("return { turns = { P.random 'a' }, endings = {}, pieces = {\n"
                           "P.piece { 'a', count = 2, start = { 0, 1 }, avoid = { 'a' } } } }"),
                 "path:3", NULL, PURSUIT_ERROR_INPUT, "game.lua:3: P.random moves each copy");
}

static void a_fair_walk_needs_no_wider_type_than_double(G_GNUC_UNUSED void **state) {
  assert_odds(walk("1", "return graph.out(v)", ENDS(0, 50)), "path:51", NULL, 0.98, NO_END);
  assert_odds(walk("1", "return graph.out(v)", ENDS(0, 1000)), "path:1001", NULL, 0.999, NO_END);
}

/* A cop who stays on an end of a path of n is reached from distance d in d (2 (n - 1) - d) steps.
 * The longer walk is too slow for sweeps. */
static void expected_costs_are_those_of_the_best_play_that_ends(G_GNUC_UNUSED void **state) {
  static const char *const rules =
      "return { pieces = { P.piece { 'a', start = 0,\n"
      "  moves = function(v) return { { to = v, cost = 3 } } end }, P.piece { 'b', start = 1 } },\n"
      "  turns = { 'a', P.random('b') }, endings = { P.win('a', P.meet('a', 'b')) },\n"
      "  score = 'cost' }";
  for (guint n = 5; n <= 500; n *= 10) {
    g_autofree char *path = g_strdup_printf("path:%u", n);
    g_autoptr(Play) played = play(game_with(rules), path, NULL);
    assert_true(fabs(odds_at_start(played).expected - 3 * (2 * n - 3)) < 1e-9);
    assert_true(pursuit_solution_verify(played->solution, NULL));
  }

  /* Waiting is free and never wins, so the cop must pay for her three steps. */
  g_autoptr(Play) played = play(
      game_with("return { pieces = { P.piece { 'a', start = 0, stay = true,\n"
                "  moves = function(v) return { { to = math.min(v + 1, 3), cost = 2 } } end },\n"
                "  P.piece { 'b', start = 0 } }, turns = { 'a', P.random('b') },\n"
                "  endings = { P.win('a', P.at('a', { 3 })) }, score = 'cost' }"),
      "cycle:5", NULL);
  assert_true(fabs(odds_at_start(played).expected - 6) < 1e-9);
  assert_true(pursuit_solution_verify(played->solution, NULL));
  g_autoptr(PursuitPosition) start = pursuit_position_new(played->game);
  g_autoptr(GPtrArray) line = pursuit_solution_line(played->solution, start, NULL);
  assert_int_equal(line->len, 6);

  /* The claim that waiting costs nothing holds from each position to the next, but never ends. */
  ChanceStore *store = (ChanceStore *)played->solution->store;
  for (guint bound = UPPER; bound <= LOWER; bound++)
    memset(store->costs[0].plain[bound], 0, store->model.node_count * sizeof(double));
  g_autoptr(GError) error = NULL;
  assert_false(pursuit_solution_verify(played->solution, &error));
  assert_contains(error->message, "a bound on the expected cost does not follow");
}

/* Project Euler 227 , "The Chase". */
static void slow_walks_have_their_published_lengths(G_GNUC_UNUSED void **state) {
  static const char *const rules =
      "local function walk(v) return { { to = v, weight = 4 }, table.unpack(graph.out(v)) } end\n"
      "return { pieces = { P.piece { 'a', start = 0, moves = walk },\n"
      "  P.piece { 'b', start = graph.n // 2, moves = walk } }, score = 'rounds',\n"
      "  turns = { P.random('a'), P.random('b') },\n"
      "  endings = { P.win('a', P.all(P.meet('a', 'b'), P.turn('a'))) } }";
  g_autoptr(Play) played = play(game_with(rules), "cycle:100", NULL);
  assert_true(fabs(odds_at_start(played).expected - 3780.618622) < 1e-6);
  assert_true(pursuit_solution_verify(played->solution, NULL));
}

/* Rows with columns, in each width of vector, against one node at a time. */
static void the_fast_paths_agree_with_the_plain_one(G_GNUC_UNUSED void **state) {
  static const char *const graphs[] = {"grid:5x5", "random:21,40", "star:18"};
  for (guint i = 0; i < G_N_ELEMENTS(graphs); i++) {
    g_autoptr(Play) played = play("drunk", graphs[i], "cops=2");
    double expected = odds_at_start(played).expected;
    assert_true(((ChanceStore *)played->solution->store)->model.width > 1);
    for (int widest = VECTORS_AVX512; widest >= VECTORS_PORTABLE - 1; widest--) {
      played->context->widest = MAX(widest, VECTORS_PORTABLE);
      if (widest < VECTORS_PORTABLE) played->context->solver = PURSUIT_SOLVER_EXPLICIT;
      pursuit_solution_free(played->solution);
      played->solution = pursuit_solve(played->game, 0, NULL);
      assert_true(fabs(odds_at_start(played).expected - expected) < 1e-9);
      assert_true(pursuit_solution_verify(played->solution, NULL));
    }
    assert_int_equal(((ChanceStore *)played->solution->store)->model.width, 1);
  }
}

static void assert_caught(Play *played, const char *words) {
  g_autoptr(GError) error = NULL;
  assert_false(pursuit_solution_verify(played->solution, &error));
  assert_int_equal(error->code, PURSUIT_ERROR_CHECK);
  assert_contains(error->message, words);
}

static void the_verifier_catches_false_bounds(G_GNUC_UNUSED void **state) {
  /* Every position repeats the claim of 1/2, so only the need for progress can expose it. */
  g_autoptr(Play) stalled = play(gamble("b"), "path:4", NULL);
  ChanceStore *store = (ChanceStore *)stalled->solution->store;
  double **gains = store->guarantees.plain;
  for (guint32 node = 0; node < store->model.node_count; node++) {
    State at = {{0}, 0};
    arena_row_state(&store->base.arena, node, &at);
    if (at.slots[0] == 0 || at.turn == 0) gains[1][node] = -(gains[0][node] = 0.5);
  }
  assert_caught(stalled, "a bound on the chance does not follow");

  g_autoptr(Play) loose = play(gamble("b"), "path:4", NULL);
  store = (ChanceStore *)loose->solution->store;
  memset(store->guarantees.plain[0], 0, store->model.node_count * sizeof(double));
  assert_caught(loose, "too far apart");
  store->certainty[0] = CERTAIN_WIN(1);
  assert_caught(loose, "the certain winner does not follow");

  g_autoptr(Play) drunk = play("drunk", "petersen", NULL);
  store = (ChanceStore *)drunk->solution->store;
  drunk->solution->start.expected += 1e-8;
  assert_caught(drunk, "the start's value does not follow");
  store->durations[0].plain[2] += 1e-8;
  assert_caught(drunk, "a bound on the expected length does not follow");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_known_values_come_out),
      cmocka_unit_test(a_chain_that_barely_moves_is_still_solved),
      cmocka_unit_test(a_long_random_walk_is_solved),
      cmocka_unit_test(what_cannot_be_bounded_is_refused),
      cmocka_unit_test(only_a_certain_result_is_0_or_1),
      cmocka_unit_test(a_player_who_can_stall_does_so_only_if_it_pays),
      cmocka_unit_test(a_step_counts_as_often_as_it_is_listed),
      cmocka_unit_test(mistakes_name_their_line),
      cmocka_unit_test(a_fair_walk_needs_no_wider_type_than_double),
      cmocka_unit_test(expected_costs_are_those_of_the_best_play_that_ends),
      cmocka_unit_test(slow_walks_have_their_published_lengths),
      cmocka_unit_test(the_fast_paths_agree_with_the_plain_one),
      cmocka_unit_test(the_verifier_catches_false_bounds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
