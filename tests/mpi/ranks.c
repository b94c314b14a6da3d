/* engine-mpi, under a real launcher. PURSUIT_SEEDS=FIRST..LAST tries other random games. */
#include "../cli/expect.h"

#define ON(ranks) "timeout 250 tests/mpi/launch " #ranks " "

static void random_games_agree(void **state) {
  guint ranks = GPOINTER_TO_UINT(*state);
  Seeds seeds = seeds_to_try(ranks == 1 ? 11 : 22);
  guint offset = 1000 * ranks;
  g_autoptr(Outcome) ran = run_command("timeout 3000 tests/mpi/launch %u on-ranks games %u %u",
                                       ranks, offset + seeds.first, offset + seeds.last);
  assert_string_equal(ran->err, "");
  assert_int_equal(ran->status, 0);
  print_message("# games: %s", ran->out);
  assert_true(g_ascii_strtoull(ran->out, NULL, 10) > (seeds.last - seeds.first) / 5);
}

static void it_prints_what_engine_prints(void **state G_GNUC_UNUSED) {
  static const char *const requests[] = {
      "catmouse random:1500,4000 --stats --line --threads 2",
      "catmouse cycle:200 --each mouse=1..3 --format csv",
      "cops random:140,280 -p cops=2 --stats --format json",
      "cops grid:5x5 dodecahedron --least cops",
      "cops grid:9x9 -p speed=2 -p cops=2 --line",
  };
  for (guint i = 0; i < G_N_ELEMENTS(requests); i++) {
    g_autofree char *command = g_strdup_printf(
        "diff <(engine %s --solver tile) <(timeout 100 tests/mpi/launch %u engine-mpi %s)",
        requests[i], 2 + i % 3, requests[i]);
    expect_output(command, "");
  }
}

static void engine_opens_and_proves_what_it_saves(void **state G_GNUC_UNUSED) {
  expect_mention(ON(3) "engine-mpi cops grid:7x7 --least cops --save $SCRATCH/s >/dev/null &&"
                       "diff <(engine $SCRATCH/s --verify --stats --line) "
                       "     <(engine cops grid:7x7 -p cops=2 --verify --stats --line) &&"
                       "check-proof $SCRATCH/s",
                 "proved: cops can force a win in exactly 11 plies");
  expect_mention(
      ON(3) "engine-mpi random:1200,3000 --save $SCRATCH/s >/dev/null && check-proof $SCRATCH/s",
      "proved: ");
  expect_output(ON(3) "engine-mpi dodgem -p size=4 --stats --save $SCRATCH/s >$SCRATCH/shared &&"
                      "engine $SCRATCH/s --stats --verify | grep -v erif | diff $SCRATCH/shared -",
                "");
}

static void an_estimate_counts_the_ranks(void **state G_GNUC_UNUSED) {
  expect_mention(ON(1) "engine-mpi cycle:20000 --memory 100M --estimate", "needs at least 4 ranks");
  expect_mention(ON(4) "engine-mpi cycle:20000 --memory 100M --estimate --format json",
                 "\"fits\": true}, \"ranks\": 4");
  /* The tables alone would fit on four ranks. */
  expect_mention(ON(1) "engine-mpi random:20000,60000 --memory 90M --estimate", "at least 5 ranks");
  expect_mention(ON(5) "engine-mpi random:20000,60000 --memory 90M", "mouse wins");
  expect_mention(ON(1) "engine-mpi cops cycle:300 -p cops=5 --memory 1G --estimate",
                 "no number of ranks");
}

/* There is one line on standard error, and it holds the cause. */
static void expect_one_message(const char *command, int status, const char *cause) {
  g_autoptr(Outcome) ran = run_command("%s", command);
  assert_contains(ran->err, cause);
  assert_string_equal(strchr(ran->err, '\n'), "\n");
  assert_string_equal(ran->out, "");
  assert_int_equal(ran->status, status);
}

static void what_it_cannot_run_is_refused_by_name(void **state G_GNUC_UNUSED) {
  expect_one_message(ON(2) "engine-mpi drunk cycle:5", 2,
                     "P.scatter, so engine-mpi cannot run this game; use engine");
  expect_one_message(ON(2) "engine-mpi hunters path:4", 2, "is hidden, so engine-mpi cannot");
  expect_one_message(ON(2) "engine-mpi petersen --proof -", 2, "no --proof; use --save FILE");
  expect_one_message(ON(1) "engine-mpi petersen --symmetry on", 2, "cannot run --symmetry on");
  expect_one_message("echo 0 1 | " ON(2) "engine-mpi", 2, "cannot come from standard input");
}

/* With MPICH's launcher, a colon begins the command of further ranks. */
static void a_failure_on_one_rank_ends_all(void **state G_GNUC_UNUSED) {
  expect_one_message(ON(2) "engine-mpi cycle:200 : -n 1 engine-mpi absent.txt", 1,
                     "on rank 2: absent.txt");
  expect_one_message(ON(1) "engine-mpi cycle:200 : -n 1 engine-mpi path:200", 1,
                     "not solving the same game");
  expect_one_message(ON(1) "engine-mpi cycle:9000 : -n 1 engine-mpi cycle:9000 --memory 8M", 3,
                     "on rank 1: ");
  expect_one_message(ON(2) "engine-mpi cops cycle:300 -p cops=3 --timeout 0.3", 3,
                     "over the time limit");
  expect_one_message(ON(2) "engine-mpi cycle:200 --save $SCRATCH/absent/s", 1, "cannot write");
  scratch_file(
      "late.lua",
      "local P = require 'pursuit' return P.game { players = { 'a', 'b' }, rules = function()\n"
      "return { pieces = { P.piece { 'a', start = 0 }, P.piece { 'b', start = 1 } },\n"
      "turns = { 'a', 'b' }, endings = { P.win('a', P.test({ 'a', 'b' }, function(s)\n"
      "  assert(s.a ~= 70 or s.b ~= 70, 'just here') return false end)) } } end }");
  expect_one_message(ON(3) "engine-mpi $SCRATCH/late.lua cycle:200", 1, "just here");
}

/* A rank that waits for a pipe never comes to a meeting, as if one step took very long. */
static void a_time_limit_ends_ranks_that_do_not_meet(void **state G_GNUC_UNUSED) {
  expect_output("mkfifo $SCRATCH/never", "");
  expect_one_message(ON(1) "engine-mpi cycle:200 --timeout 0.1 : "
                           "-n 2 engine-mpi $SCRATCH/never --timeout 0.1",
                     3, "over the time limit of 0.1 s");
  expect_one_message(ON(1) "engine-mpi $SCRATCH/never --timeout 0.1 : "
                           "-n 1 engine-mpi cycle:200 --timeout 0.1",
                     3, "over the time limit of 0.1 s");
  expect_one_message(ON(1) "engine-mpi cycle:200 : -n 2 engine-mpi $SCRATCH/never --timeout 0.1", 3,
                     "over the time limit of 0.1 s");
}

static void a_killed_rank_leaves_no_file(void **state G_GNUC_UNUSED) {
  /* The record is printed just before the file is begun. */
  g_autoptr(Outcome) ran =
      run_command("mkdir $SCRATCH/out; echo old >$SCRATCH/out/s; set -o pipefail;" ON(
          1) "engine-mpi random:15000,45000 --save $SCRATCH/out/s : -n 1 "
             "sh -c 'echo $$ >$SCRATCH/pid; exec engine-mpi random:15000,45000 --save /dev/null' "
             "2>&1 |"
             "{ read -r; kill -KILL $(<$SCRATCH/pid); cat >/dev/null; } || echo failed; cd "
             "$SCRATCH/out; ls; cat s");
  assert_string_equal(ran->out, "failed\ns\nold\n");
}

#if !SANITIZED /* which would take long over it */
static void a_message_may_be_over_2_gib(void **state G_GNUC_UNUSED) {
  expect_output(ON(2) "on-ranks parcel 2200000000", "64\n");
}
#endif

static void engine_does_not_link_mpi(void **state G_GNUC_UNUSED) {
  expect_output("for e in engine engine-mpi; do ldd $(which $e) | grep -c libmpi; done", "0\n1\n");
}

#define ON_RANKS(name, ranks)                                                                      \
  { name, random_games_agree, NULL, NULL, GUINT_TO_POINTER(ranks) }

int main(void) {
  g_autoptr(Outcome) probe = run_command("tests/mpi/launch");
  if (probe->status != 0) {
    print_message("1..0 # SKIP it needs iproute2 and network namespaces: %s", probe->err);
    return 0;
  }
  const struct CMUnitTest tests[] = {
    ON_RANKS("random_games_on_1_rank", 1),
    ON_RANKS("random_games_on_2_ranks", 2),
    ON_RANKS("random_games_on_3_ranks", 3),
    ON_RANKS("random_games_on_5_ranks", 5),
    cmocka_unit_test(it_prints_what_engine_prints),
    cmocka_unit_test(engine_opens_and_proves_what_it_saves),
    cmocka_unit_test(an_estimate_counts_the_ranks),
    cmocka_unit_test(what_it_cannot_run_is_refused_by_name),
    cmocka_unit_test(a_failure_on_one_rank_ends_all),
    cmocka_unit_test(a_time_limit_ends_ranks_that_do_not_meet),
    cmocka_unit_test(a_killed_rank_leaves_no_file),
#if !SANITIZED
    cmocka_unit_test(a_message_may_be_over_2_gib),
#endif
    cmocka_unit_test(engine_does_not_link_mpi),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
