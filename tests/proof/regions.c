/* Proofs by regions: where the engine writes one, and what the checker refuses. */
#include "../cli/expect.h"
#include "../saved/forgery.h"

#define PROVED(arguments) "engine " arguments " --proof - | check-proof -"

/* The checker takes the first in tables, and the second one position at a time. */
static const char *const games[] = {"cops cycle:5 -p cops=2", "cops cycle:5 -p cops=2 -p speed=2"};

static Forgery *save(const char *game, const char *options) {
  const char *path = scratch_file("true.sol", "");
  g_autoptr(Outcome) ran =
      run_command("engine %s %s --save %s && check-proof %s", game, options, path, path);
  assert_contains(ran->out, "proved: ");
  return forgery_open(path);
}

static void expect_rejected(const Forgery *forgery, const char *cause) {
  forgery_write(forgery, scratch_file("false.sol", ""));
  expect_failure("check-proof $SCRATCH/false.sol", 1, "", cause);
}

static void a_large_strategy_gives_way_to_a_region(void **state G_GNUC_UNUSED) {
  expect_mention(PROVED("cops petersen:25,7 -p cops=3"),
                 "proved: robber can force a win (2210000 positions checked)");
  expect_output("(($(engine cops petersen:25,7 -p cops=3 --proof - | wc -c) < 1000000))", "");
  expect_mention(PROVED("cops plane:3 --least cops"), "proved: least cops=4 at which cops can");
  expect_mention(PROVED("cops grid:9x9 -p cops=3"), "proved: cops can force a win in exactly ");
  expect_mention("engine cops robertson -p cops=3 -e \"proof $SCRATCH/p\"", "a proof by regions");
  expect_output("engine cops robertson -p cops=3 --format json -e 'proof -' | cut -c 1-37",
                "{\"proof\": [{\"format\": \"pursuit-proof\"\n");
}

static void a_region_without_distances_opens_and_solves_for_more(void **state G_GNUC_UNUSED) {
  expect_output("engine cops robertson -p cops=3 --proof $SCRATCH/p -p speed=1 --format code &&"
                "diff <(engine $SCRATCH/p --stats --line) "
                "<(engine cops robertson -p cops=3 --stats --line)",
                "2\n");
}

static void costs_with_a_limit_are_proved(void **state G_GNUC_UNUSED) {
  expect_mention(PROVED("tests/saved/version-1-costs.sol"),
                 "in exactly 3 plies at a cost of exactly 2");
  expect_failure("engine tests/saved/version-1-costs.sol --format json -e 'proof -' >/dev/null", 1,
                 "", "both costs and a limit");
}

static void a_false_claim_is_rejected(void **state G_GNUC_UNUSED) {
  static const char *const claims[][2] = {
      {"{\"winner\":\"robber\"}", "the result is cops"},
      {"{\"winner\":\"draw\"}", "the result is cops"},
      {"{\"winner\":\"cops\",\"plies\":0}", "plies should be 1"},
      {"{\"winner\":\"cops\",\"plies\":2}", "plies should be 1"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(games) * G_N_ELEMENTS(claims); i++) {
    g_autoptr(Forgery) forgery = save(games[i % 2], "");
    forgery_replace(forgery, "{\"winner\":\"cops\",\"plies\":1}", claims[i / 2][0]);
    expect_rejected(forgery, claims[i / 2][1]);
  }
}

static void winners_alone_prove_no_forced_win(void **state G_GNUC_UNUSED) {
  expect_output("engine cops robertson -p cops=3 --proof $SCRATCH/region --format code", "2\n");
  g_autofree char *path = g_build_filename(g_getenv("SCRATCH"), "region", NULL);
  g_autoptr(Forgery) forgery = forgery_open(path);
  assert_false(forgery->has_distances);
  assert_true(forgery_flip(forgery, PLANE_WON, 1));
  expect_rejected(forgery, "does not follow");
  forgery_replace(forgery, "\"winner\":\"robber\"", "\"winner\":\"cops\"");
  expect_rejected(forgery, "needs distances");
}

static void a_flipped_bit_is_rejected(void **state G_GNUC_UNUSED) {
  const guint planes[] = {PLANE_SOLVED, PLANE_WON, PLANE_WON + 1, number_plane(NUMBER_PLIES, 0),
                          number_plane(NUMBER_PLIES, 1)};
  for (guint i = 0; i < G_N_ELEMENTS(games) * G_N_ELEMENTS(planes); i++) {
    g_autoptr(Forgery) forgery = save(games[i % 2], "");
    assert_true(forgery_flip(forgery, planes[i / 2], 2));
    expect_rejected(forgery, i >= 2 ? "does not follow" : i ? "the file lacks" : "is missing");
  }
  expect_output(
      "size=$(wc -c <$SCRATCH/true.sol); for ((at = 3; at < size; at += 97)); do"
      "  lua5.4 -e \"local s = io.read 'a' io.write(s:sub(1, $at - 1),"
      "    string.char(s:byte($at) ~ 1 << $at % 8), s:sub($at + 1))\" <$SCRATCH/true.sol |"
      "  check-proof - 2>/dev/null; done; true",
      "");
}

static void a_missing_block_is_rejected(void **state G_GNUC_UNUSED) {
  g_autoptr(Forgery) forgery = save("catmouse cycle:600", "");
  assert_true(forgery->blocks->len > 2);
  g_ptr_array_remove_index(forgery->blocks, 1);
  expect_rejected(forgery, "is missing");
  g_ptr_array_set_size(forgery->blocks, 0);
  expect_rejected(forgery, "the start is missing");
  g_autoptr(Forgery) plain = save(games[1], "");
  g_ptr_array_set_size(plain->blocks, 0);
  expect_rejected(plain, "the file lacks");
}

static void a_permutation_that_is_no_symmetry_is_rejected(void **state G_GNUC_UNUSED) {
  for (guint i = 0; i < G_N_ELEMENTS(games); i++) {
    g_autoptr(Forgery) forgery = save(games[i], "--symmetry on");
    forgery_replace(forgery, "\"symmetries\":[", "\"symmetries\":[[1,0,2,3,4],");
    expect_rejected(forgery, "permutation 1 is no symmetry of the graph");
    forgery_replace(forgery, "[1,0,2,3,4]", "[1,1,2,3,4]");
    expect_rejected(forgery, "no permutation");
  }
  /* This one suits the graph, but it moves the hole. */
  g_autoptr(Forgery) forgery = save("catmouse cycle:5", "--symmetry off");
  forgery_replace(forgery, "\"symmetries\":[", "\"symmetries\":[[1,2,3,4,0]");
  expect_rejected(forgery, "does not follow");
}

static void the_checker_says_if_its_c_part_is_missing(void **state G_GNUC_UNUSED) {
  expect_failure("sed 's/check-native.so\"/gone.so\"/' $(command -v check-proof) |"
                 "lua5.4 - tests/saved/version-1-orbits.sol",
                 1, "", "needs the checker's C part");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_large_strategy_gives_way_to_a_region),
      cmocka_unit_test(a_region_without_distances_opens_and_solves_for_more),
      cmocka_unit_test(costs_with_a_limit_are_proved),
      cmocka_unit_test(a_false_claim_is_rejected),
      cmocka_unit_test(winners_alone_prove_no_forced_win),
      cmocka_unit_test(a_flipped_bit_is_rejected),
      cmocka_unit_test(a_missing_block_is_rejected),
      cmocka_unit_test(a_permutation_that_is_no_symmetry_is_rejected),
      cmocka_unit_test(the_checker_says_if_its_c_part_is_missing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
