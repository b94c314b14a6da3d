/* What the solvers do at their limits: memory, time and depth. */
#include "../rules/play.h"

static void assert_refused(const char *arguments, const char *words) {
  g_autoptr(Outcome) outcome = run_command("engine %s", arguments);
  assert_int_equal(outcome->status, PURSUIT_ERROR_LIMIT);
  assert_contains(outcome->err, words);
}

static void the_tile_solver_gives_its_figure(G_GNUC_UNUSED void **state) {
  assert_refused("catmouse random:50000,99999 --stats --memory 100M", "needs 2.0");
  assert_refused("cops cycle:1000 -p cops=30 --symmetry off", "the tile solver needs");
  assert_refused("catmouse cycle:2000 --line --memory 16M --solver tile", "keeping distances");
}

static void the_explicit_solver_stops_within_its_memory(G_GNUC_UNUSED void **state) {
  assert_refused("bridgeburn grid:5x5 --solver explicit --memory 20M",
                 "(--memory); it was still growing");
}

static void both_stop_in_time(G_GNUC_UNUSED void **state) {
  assert_refused("cops path:500 -p cops=2 --stats --timeout 0.02", "time limit");
  assert_refused("catmouse cycle:20000 --stats --timeout 0.02", "time limit");
  assert_refused("catmouse cycle:6000 --stats --solver explicit --timeout 0.02", "time limit");
}

static void few_reachable_positions_need_no_tables(G_GNUC_UNUSED void **state) {
  g_autoptr(Outcome) apart =
      run_command("printf '9000 2\\n0 1\\n2 3\\n' | engine catmouse - --memory 9M --format json");
  assert_contains(apart->out, "few positions are reachable");
}

/* Two pieces go round cycles of coprime lengths, and the game ends when both are home. */
static void depth_has_no_cap(G_GNUC_UNUSED void **state) {
  const char *rules = game_with(
      "local function round(length) return function(v) return { (v + 1) % length } end end\n"
      "return { pieces = { P.piece { 'a', start = 1, moves = round(301) },\n"
      "                    P.piece { 'b', start = 2, moves = round(300) } },\n"
      "  turns = { 'a', 'b' }, endings = { P.win('a', P.all(P.at('a', 0), P.at('b', 2))) } }");
  /* After 300 rounds b is back on 2, and a on 0. */
  assert_result(rules, "path:301", NULL, "a in 600");
  g_autoptr(Play) played = play(rules, "path:301", NULL);
  g_autoptr(PursuitPosition) start = pursuit_position_new(played->game);
  g_autoptr(PursuitPosition) far =
      pursuit_position_with(start, (const char *[]){"a=250", "b=2", NULL}, NULL);
  PursuitValue value;
  assert_true(pursuit_solution_probe(played->solution, far, &value, NULL));
  assert_int_equal(value.plies, 2 * 300 * 250); /* each lap of b leaves a one vertex further back */
}

static void an_interrupted_query_leaves_the_solution_whole(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played = play("catmouse", "cycle:300", NULL);
  assert_int_equal(pursuit_solution_value(played->solution).plies, 1);
  pursuit_context_set_cancelled(played->context, TRUE);
  guint64 counts[3];
  assert_false(pursuit_solution_count(played->solution, counts, &played->error));
  assert_int_equal(played->error->code, PURSUIT_ERROR_CANCELLED);
  pursuit_context_set_cancelled(played->context, FALSE);
  assert_true(pursuit_solution_count(played->solution, counts, NULL));
  assert_int_equal(counts[0] + counts[1] + counts[2], 2 * 300 * 299);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_tile_solver_gives_its_figure),
      cmocka_unit_test(the_explicit_solver_stops_within_its_memory),
      cmocka_unit_test(both_stop_in_time),
      cmocka_unit_test(few_reachable_positions_need_no_tables),
      cmocka_unit_test(depth_has_no_cap),
      cmocka_unit_test(an_interrupted_query_leaves_the_solution_whole),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
