/* A game that starts from the run kept for an earlier graph must get the answers of a fresh solve.
 * PURSUIT_SEEDS=FIRST..LAST tries other seeds. */
#include "../rules/play.h"

#include "solve/tile/tile.h"

#define GRAPHS 12

static const char *pick(GRand *dice, const char *const *choices, gsize count) {
  return choices[g_rand_int_range(dice, 0, (gint32)count)];
}

#define PICK(...)                                                                                  \
  pick(dice, (const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))

/* Most of these can be repeated, and the rest differ from those in one way that forbids it. */
static char *make_rules(GRand *dice) {
  const char *team = PICK("start = P.choose()", "start = 1", "count = 2, start = P.choose()",
                          "count = 2, start = { 1, 3 }");
  const char *chaser = PICK("stay = true", "stay = true", "", "speed = 2",
                            "stay = true, takes = 'b'", "moves = P.toward('b')");
  const char *runner = PICK("stay = true", "stay = true", "", "forbid = { 0 }", "avoid = 'a'",
                            "stay = true, forbid = { 4 }");
  const char *start = PICK("P.choose()", "2", "P.choose { 2, 3 }");
  const char *turns = PICK("'a', 'b'", "'b', 'a'", "P.one('a'), 'b'", "'a', 'b', 'b'");
  const char *catch = PICK("P.meet('a', 'b')", "P.meet('a', 'b')", "P.within('a', 'b', 1)",
                           "P.all(P.meet('a', 'b'), P.turn('b'))");
  const char *other =
      PICK("", "P.win('b', P.at('b', 0))", "P.draw(P.at('b', 0))", "P.win('b', P.stuck('a'))");
  const char *endless = PICK("'draw'", "'a'", "'b'");
  const char *stuck = PICK("'lose'", "'draw'", "'pass'");
  const char *limit = PICK("nil", "nil", "{ plies = 3 }");
  return g_strdup_printf(
      "return { pieces = { P.piece { 'a', %s, %s }, P.piece { 'b', start = %s, %s } },\n"
      "turns = { %s }, endings = { P.win('a', %s), %s }, endless = %s, stuck = %s, limit = %s }",
      team, chaser, start, runner, turns, catch, other, endless, stuck, limit);
}

static char *describe(PursuitRuleset *ruleset, PursuitGraph *graph, PursuitSolveFlags flags) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitGame) game = pursuit_game_new(ruleset, graph, NULL, &error);
  g_autoptr(PursuitSolution) solution = game ? pursuit_solve(game, flags, &error) : NULL;
  assert_no_error(error);
  PursuitValue value = pursuit_solution_value(solution);
  g_autoptr(PursuitPosition) placed = pursuit_solution_placement(solution);
  g_autofree char *a = placed ? pursuit_position_text(placed, 0) : NULL;
  g_autofree char *b = placed ? pursuit_position_text(placed, 1) : NULL;
  guint64 counts[3] = {0};
  assert_true(!flags || pursuit_solution_count(solution, counts, NULL));
  return g_strdup_printf("%u in %d from %s, %s; %d, %d, %d", value.winner, (int)value.plies,
                         a ? a : "", b ? b : "", (int)counts[0], (int)counts[1], (int)counts[2]);
}

static gboolean is_repeated(PursuitRuleset *ruleset, PursuitGraph *graph, PursuitSolveFlags flags) {
  g_autoptr(PursuitGame) game = pursuit_game_new(ruleset, graph, NULL, NULL);
  Problem problem = {.root = flags ? NULL : &game->rules->start};
  g_autoptr(Store) store = tile_repeat(game, &problem, NULL);
  return store != NULL;
}

static void streams_get_the_answers_of_the_explicit_solver(G_GNUC_UNUSED void **state) {
  Seeds seeds = seeds_to_try(120);
  guint repeated = 0;
  for (guint seed = seeds.first; seed <= seeds.last; seed++) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autofree char *rules = make_rules(dice);
    g_autoptr(Play) stream = play_prepare(game_with(rules), "path:5", NULL);
    g_autoptr(Play) fresh = play_prepare(game_with(rules), "path:5", NULL);
    assert_no_error(stream->error);
    pursuit_context_set_solver(fresh->context, PURSUIT_SOLVER_EXPLICIT);
    for (guint i = 0; i < GRAPHS; i++) {
      guint n = i < GRAPHS / 2 ? 6 : 7 + seed % 12;
      g_autofree char *name = g_strdup_printf("random:%u,%u", n, n - 1 + i % (GRAPHS / 2));
      g_autoptr(PursuitGraph) graph = read_graph(name);
      PursuitSolveFlags flags = (seed + i / 9) % 2 ? PURSUIT_SOLVE_COUNTS : 0;
      g_autofree char *found = describe(stream->ruleset, graph, flags);
      g_autofree char *expected = describe(fresh->ruleset, graph, flags);
      if (!g_str_equal(found, expected))
        fail_msg("seed %u, %s: %s, not %s\n%s", seed, name, found, expected, rules);
      repeated += is_repeated(stream->ruleset, graph, flags);
    }
  }
  print_message("# %u games were repeated\n", repeated);
  assert_true(repeated > seeds.last - seeds.first);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(streams_get_the_answers_of_the_explicit_solver)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
