/* Everything that runs on several threads, in one program for the thread sanitizer. */
#include "../rules/play.h"

#include <pthread.h>

static void threads_and_kernels_change_no_output(G_GNUC_UNUSED void **state) {
  static const char *const games[] = {"catmouse random:1500,4000",
                                      "catmouse grid:30x30 --line",
                                      "cops tree:1200",
                                      "zombies random:900,1400",
                                      "cops random:40,90 -p cops=4",
                                      "lazycops torus:9x9 -p cops=3",
                                      "zombies grid:9x9 -p zombies=3 --line"};
  static const char *const kernels[] = {"avx2", "avx512"};
  for (guint i = 0; i < G_N_ELEMENTS(games); i++) {
    const char *options = "--stats --format json --solver tile";
    g_autoptr(Outcome) alone =
        run_command("PURSUIT_KERNELS=portable engine %s %s --threads 1", games[i], options);
    for (guint k = 0; k < G_N_ELEMENTS(kernels); k++) {
      g_autoptr(Outcome) shared =
          run_command("PURSUIT_KERNELS=%s engine %s %s --threads 4", kernels[k], games[i], options);
      assert_int_equal(alone->status + shared->status, 0);
      assert_string_equal(alone->out, shared->out);
    }
  }
}

static void *solve_a_game(void *ruleset) {
  g_autoptr(Play) played = play(ruleset, "grid:20x20", NULL);
  return play_result(played);
}

static void two_games_solve_at_once(G_GNUC_UNUSED void **state) {
  char *rulesets[] = {"catmouse", "cops"};
  pthread_t threads[2];
  for (guint i = 0; i < 2; i++) pthread_create(&threads[i], NULL, solve_a_game, rulesets[i]);
  for (guint i = 0; i < 2; i++) {
    g_autofree void *result = NULL;
    pthread_join(threads[i], &result);
    assert_string_equal(result, i ? "robber" : "mouse in 1");
  }
}

static void a_stream_keeps_its_order(G_GNUC_UNUSED void **state) {
  const char *census = "nauty-geng -cq 7 | engine cops - --least cops --format csv --threads";
  g_autoptr(Outcome) alone = run_command("%s 1", census);
  g_autoptr(Outcome) shared = run_command("%s 3", census);
  assert_int_equal(alone->status + shared->status, 0);
  assert_string_equal(alone->out, shared->out);
}

/* The threads share the group's stabilisers, which they find as they go. */
static void threads_solve_and_verify_on_orbits(G_GNUC_UNUSED void **state) {
  static const char *const games[] = {"lazycops torus:4x6 -p cops=4",
                                      "cops cycle:90 -p cops=3 -p radius=20"};
  for (guint i = 0; i < G_N_ELEMENTS(games); i++) {
    g_autoptr(Outcome) alone =
        run_command("engine %s --stats --symmetry off --threads 1", games[i]);
    g_autoptr(Outcome) shared = run_command(
        "engine %s --stats --symmetry on --threads 3 --verify | grep -v verified", games[i]);
    assert_int_equal(alone->status + shared->status, 0);
    assert_string_equal(alone->out, shared->out);
  }
}

static void threads_share_the_ranks_of_a_board(G_GNUC_UNUSED void **state) {
  static const char *const games[] = {"chess -p men=KBNK -p size=5",
                                      "dodgem -p size=4 --solver explicit",
                                      "tests/bench/detectives.lua random:40,90 --solver explicit"};
  for (guint i = 0; i < G_N_ELEMENTS(games); i++) {
    const char *options = "--stats --line --format json --threads";
    g_autoptr(Outcome) alone = run_command("engine %s %s 1", games[i], options);
    g_autoptr(Outcome) shared = run_command("engine %s %s 3", games[i], options);
    assert_int_equal(alone->status + shared->status, 0);
    assert_string_equal(alone->out, shared->out);
  }
}

/* Each thread asks its own copy of the rules: to fill tables, to find endings, and to verify. */
static void threads_call_the_rulesets_functions(G_GNUC_UNUSED void **state) {
  const char *path = scratch_file(
      "functions.lua",
      game_with("local function step(v, state)\n"
                "  return (v + state.y) % 5 == 0 and { v } or graph.out(v) end\n"
                "local function is_odd(state) return state.x % 7 == 1 and state.y % 2 == 1 end\n"
                "return { turns = { 'x', 'y' }, pieces = {\n"
                "  P.piece { 'x', player = 'a', start = 0, sees = { 'y' }, moves = step },\n"
                "  P.piece { 'y', player = 'b', start = 9, moves = graph.out } },\n"
                "  endings = { P.win('a', P.meet('x', 'y')),\n"
                "    P.win('b', P.all(P.within('x', 'y', 2), P.test({ 'x', 'y' }, is_odd))) } }"));
  static const char *const solvers[] = {"tile", "explicit"};
  const char *options = "random:520,700 --stats --verify --format json";
  for (guint i = 0; i < G_N_ELEMENTS(solvers); i++) {
    g_autoptr(Outcome) alone =
        run_command("engine %s %s --solver %s --threads 1", path, options, solvers[i]);
    g_autoptr(Outcome) shared =
        run_command("engine %s %s --solver %s --threads 3", path, options, solvers[i]);
    assert_string_equal(shared->err, "");
    assert_int_equal(alone->status + shared->status, 0);
    assert_string_equal(alone->out, shared->out);
  }
}

/* On one thread and on three. The file's name follows `writing`. */
static void assert_same_file(const char *game, const char *writing) {
  g_autoptr(Outcome) ran = run_command("for n in 1 3; do"
                                       "  engine %s --threads $n %s$SCRATCH/$n || exit;"
                                       "done; cmp $SCRATCH/1 $SCRATCH/3",
                                       game, writing);
  assert_string_equal(ran->err, "");
  assert_int_equal(ran->status, 0);
}

/* Each of these has several blocks, and another kind of store or of row. */
static void threads_change_no_saved_file(G_GNUC_UNUSED void **state) {
  static const char *const games[] = {
      "catmouse random:700,2000", "cops random:40,90 -p cops=3", "dodgem -p size=4 --solver tile",
      "chess -p men=KBNK -p size=6", "cops random:380,700 --solver explicit"};
  for (guint i = 0; i < G_N_ELEMENTS(games); i++) assert_same_file(games[i], "--save ");
}

/* Each has a kind of store, or of rules, of its own. */
static void threads_change_no_export(G_GNUC_UNUSED void **state) {
  static const char *const games[] = {
      "catmouse random:110,300", "cops torus:4x7 -p cops=2 --symmetry on --format json",
      "tests/bench/twists/sleepy.lua random:110,300", "chess -p men=KRK -p size=6",
      "bridgeburn grid:3x4 --reachable"};
  for (guint i = 0; i < G_N_ELEMENTS(games); i++) assert_same_file(games[i], "-e 'export -' >");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(threads_and_kernels_change_no_output),
      cmocka_unit_test(two_games_solve_at_once),
      cmocka_unit_test(a_stream_keeps_its_order),
      cmocka_unit_test(threads_solve_and_verify_on_orbits),
      cmocka_unit_test(threads_share_the_ranks_of_a_board),
      cmocka_unit_test(threads_call_the_rulesets_functions),
      cmocka_unit_test(threads_change_no_saved_file),
      cmocka_unit_test(threads_change_no_export),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
