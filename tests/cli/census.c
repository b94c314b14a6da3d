/* scripts/census, with local workers. */
#include "expect.h"

#define CENSUS "HOME=$SCRATCH scripts/census --geng '-c 7' --shards 4 "
#define COP_NUMBERS " -- cops --least cops --summary"
#define OF_CHILD " -- $SCRATCH/child.lua --summary"
#define TALLY "{\"tally\": {\"1\": 403, \"2\": 450}}\n"

/* A geng that notes each shard it is asked for, and runs `mishap` halfway through shard 2 for as
 * long as the file `armed` exists. */
static void write_faulty_geng(const char *mishap) {
  g_autofree char *script = g_strdup_printf("#!/bin/bash\n"
                                            "echo ${!#} >>$SCRATCH/asked\n"
                                            "if [[ ${!#} == 2/4 && -e $SCRATCH/armed ]]; then\n"
                                            "  nauty-geng \"$@\" | head -20\n"
                                            "  %s\n"
                                            "fi\n"
                                            "exec nauty-geng \"$@\"\n",
                                            mishap);
  scratch_file("geng", script);
  expect_output("cd $SCRATCH; chmod +x geng; touch armed; rm -f asked", "");
}

static void tallies_are_merged(void **state G_GNUC_UNUSED) {
  expect_output(CENSUS "--dir \"$SCRATCH/a b{.}{}\" --sshlogin 2/:" COP_NUMBERS, TALLY);
  expect_output("grep -c ^[0-9] \"$SCRATCH/a b{.}{}/joblog\"", "4\n");
  expect_failure(CENSUS "--dir \"$SCRATCH/a b{.}{}\" -- cops --summary", 2, "", "another census");
}

static void kept_graphs_are_merged(void **state G_GNUC_UNUSED) {
  expect_output("diff <(" CENSUS "--dir $SCRATCH/kept -- cops --where winner=robber --format graph6"
                "| sort) <(nauty-geng -cq 7 | engine cops --where winner=robber --format graph6"
                "| sort) && cat $SCRATCH/kept/shards/? | grep -c '^[^#]'",
                "450\n");
}

static void an_empty_shard_is_no_failure(void **state G_GNUC_UNUSED) {
  expect_output(
      "HOME=$SCRATCH scripts/census --geng '-c 4' --shards 8 --dir $SCRATCH/few" COP_NUMBERS,
      "{\"tally\": {\"1\": 5, \"2\": 1}}\n");
}

static void a_failed_shard_fails_the_run_and_is_retried_alone(void **state G_GNUC_UNUSED) {
  write_faulty_geng("exit 1");
  expect_failure("GENG=$SCRATCH/geng " CENSUS "--dir $SCRATCH/failed" COP_NUMBERS, 1, "", "failed");
  expect_output("rm $SCRATCH/{armed,asked}; GENG=$SCRATCH/geng " CENSUS
                "--dir $SCRATCH/failed" COP_NUMBERS "; cat $SCRATCH/asked",
                TALLY "2/4\n");
}

static void a_killed_run_resumes(void **state G_GNUC_UNUSED) {
  write_faulty_geng("echo $$ >$SCRATCH/halfway; exec sleep 100");
  expect_output("mkfifo $SCRATCH/halfway; export GENG=$SCRATCH/geng;"
                "worker=$(exec 2>/dev/null; set -m;" CENSUS "-j1 --dir $SCRATCH/killed" COP_NUMBERS
                " >/dev/null & cat $SCRATCH/halfway;"
                "  kill -KILL -- -$!; wait); rm $SCRATCH/{armed,asked};" CENSUS
                "-j1 --dir $SCRATCH/killed" COP_NUMBERS "; kill $worker; cat $SCRATCH/asked",
                TALLY "2/4\n3/4\n");
}

static void a_job_array_runs_the_same_shards(void **state G_GNUC_UNUSED) {
  expect_output("for i in 0 1 3; do " CENSUS "--dir $SCRATCH/array --shard $i" COP_NUMBERS "; done",
                "");
  expect_failure(CENSUS "--dir $SCRATCH/array --merge" COP_NUMBERS, 1, "", "unfinished: 2");
  expect_output(CENSUS "--dir $SCRATCH/array --shard 2" COP_NUMBERS " && " CENSUS
                       "--dir $SCRATCH/array --merge" COP_NUMBERS,
                TALLY);
}

static void an_edited_ruleset_is_another_census(void **state G_GNUC_UNUSED) {
  scratch_file("child.lua", "return require('pursuit').extend('parent', {})");
  scratch_file("parent.lua", "return require('pursuit').extend('cops', {})");
  scratch_file("unrelated.lua", "");
  expect_output(CENSUS "--dir $SCRATCH/edited --shard 0" OF_CHILD
                       "; echo >$SCRATCH/unrelated.lua;" CENSUS
                       "--dir $SCRATCH/edited --shard 1" OF_CHILD,
                "");
  scratch_file("parent.lua", "return require('pursuit').extend('lazycops', {})");
  expect_failure(CENSUS "--dir $SCRATCH/edited" OF_CHILD, 2, "",
                 "the ruleset or the engine has changed");
}

static void an_edit_during_a_run_fails_the_shard(void **state G_GNUC_UNUSED) {
  scratch_file("child.lua", "return require('pursuit').extend('cops', {})");
  write_faulty_geng("echo >>$SCRATCH/child.lua; exit");
  expect_failure("GENG=$SCRATCH/geng " CENSUS "--dir $SCRATCH/midway --shard 2" OF_CHILD, 1, "",
                 "lacks the engine or the ruleset");
}

static void another_version_is_another_census(void **state G_GNUC_UNUSED) {
  scratch_file("newer", "#!/bin/sh\nengine \"$@\" | sed 's/(Pursuit) /&9/'\n");
  expect_failure("chmod +x $SCRATCH/newer;" CENSUS "--dir $SCRATCH/old --shard 0" COP_NUMBERS
                 "; ENGINE=$SCRATCH/newer " CENSUS "--dir $SCRATCH/old --shard 1" COP_NUMBERS,
                 2, "", "has changed");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tallies_are_merged),
      cmocka_unit_test(kept_graphs_are_merged),
      cmocka_unit_test(an_empty_shard_is_no_failure),
      cmocka_unit_test(a_failed_shard_fails_the_run_and_is_retried_alone),
      cmocka_unit_test(a_killed_run_resumes),
      cmocka_unit_test(a_job_array_runs_the_same_shards),
      cmocka_unit_test(an_edited_ruleset_is_another_census),
      cmocka_unit_test(an_edit_during_a_run_fails_the_shard),
      cmocka_unit_test(another_version_is_another_census),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
