/* The library leaves nothing behind in its host, and depends on nothing of the host's. */
#include "../cli/expect.h"

#define BUILD "$(dirname $(which engine))"
#define HOST BUILD "/tests/install/host " BUILD "/libpursuit.so $SCRATCH/game.lua "
#define CLEAN "\n0 handlers, 0 threads, pursuit-error\n"

static void write_game(const char *start, const char *moves) {
  g_autofree char *text = g_strdup_printf(
      "local P = require 'pursuit' return P.game { players = { 'a', 'b' }, rules = function(g)\n"
      "return { turns = { 'a', 'b' }, endings = { P.win('a', P.at('a', 0)), P.win('b', P.at('b', "
      "2)) },\n"
      "pieces = { P.piece { 'b', start = 2 }, P.piece { 'a', start = %s, sees = 'b',\n"
      "moves = function(v, s) %s return g.out(v) end } } } end }",
      start, moves);
  scratch_file("game.lua", text);
}

static void unloading_is_clean_after_many_calls(G_GNUC_UNUSED void **state) {
  write_game("1", "");
  expect_output(HOST "cycle:100 0", "b" CLEAN);
}

static void a_loop_is_stopped_without_a_signal(G_GNUC_UNUSED void **state) {
  write_game("1", "while v == 30 and s.b == 30 do end");
  expect_output(HOST "cycle:50 0.3", "over the time limit of 0.3 s (--timeout)" CLEAN);
}

/* In German, attic sorts before Yard, and a half is 0,5. */
static void the_locale_changes_no_winner(G_GNUC_UNUSED void **state) {
  g_autoptr(Outcome) made = run_command("localedef -i de_DE -f UTF-8 $SCRATCH/de_DE.UTF-8");
  assert_int_equal(made->status, 0);
  static const char *const starts[] = {"select(2, next { Yard = 0, attic = 1 })",
                                       "tostring(0.5) == '0.5' and 0 or 1"};
  for (guint i = 0; i < G_N_ELEMENTS(starts); i++) {
    write_game(starts[i], "");
    expect_output("LOCPATH=$SCRATCH LC_ALL=de_DE.UTF-8 " HOST "path:5 0", "a" CLEAN);
  }
}

#if !SANITIZED
static void the_uninstalled_package_builds_the_example(G_GNUC_UNUSED void **state) {
  expect_mention(
      "build=" BUILD "; export PKG_CONFIG_PATH=$build/meson-uninstalled; "
      "cc examples/best_line.c $(pkg-config --cflags --libs pursuit) -o $SCRATCH/example && "
      "LD_LIBRARY_PATH=$build $SCRATCH/example examples/graph.txt",
      "result: cat");
}
#endif

int main(void) {
  const struct CMUnitTest tests[] = {
    cmocka_unit_test(unloading_is_clean_after_many_calls),
    cmocka_unit_test(a_loop_is_stopped_without_a_signal),
    cmocka_unit_test(the_locale_changes_no_winner),
#if !SANITIZED
    cmocka_unit_test(the_uninstalled_package_builds_the_example),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
