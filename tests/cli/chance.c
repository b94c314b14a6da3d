/* Games of chance, through the command line and the REPL. */
#include "expect.h"

#define ZOMBIES "engine randomzombies cycle:9 "
#define TIMED_GHOST "engine ghost examples/crypt.txt -p rounds=15 "

static void a_record_has_a_winner_only_for_certain(G_GNUC_UNUSED void **state) {
  expect_mention(ZOMBIES "-p zombies=2 --format json",
                 "\"winner\": null, \"plies\": null, \"rounds\": null, \"chance\": 0.4444444444, "
                 "\"expected\": null, \"code\": null, \"solver\"");
  expect_mention("engine drunk petersen --format json",
                 "\"winner\": \"cops\", \"plies\": null, \"rounds\": null, \"chance\": 1, "
                 "\"expected\": 2.1, \"code\": 1, \"placement\": {\"cop\": [0]}");
  expect_output(ZOMBIES "--format code", "2\n");
  expect_failure(ZOMBIES "-p zombies=2 --format code", 2, "", "nobody wins for certain");
  expect_output(ZOMBIES "--each zombies=1..3 --summary", "survivor: 1\nnone: 2\ntotal: 3\n");
  expect_failure("engine drunk petersen --solver tile", 2, "", "P.random");
}

/* Two zombies catch the survivor on the 10-cycle exactly half the time. */
static void least_and_where_compare_chances(G_GNUC_UNUSED void **state) {
  expect_mention("engine randomzombies cycle:10 --least zombies --at-least 1/2",
                 "least zombies=2:");
  expect_mention("engine randomzombies cycle:10 --least zombies --at-least 0.500001",
                 "least zombies=3:");
  expect_mention(ZOMBIES "--least zombies=1..3", "no certain win for zombies up to zombies=3");
  expect_mention(ZOMBIES "--least zombies=2..3 --for survivor --at-least 0.6",
                 "no chance of 0.6 for survivor");
  expect_mention("engine randomzombies path:9 --least zombies", "least zombies=1:");
  expect_failure(ZOMBIES "--at-least 0.5", 2, "", "--at-least needs --least");
  expect_failure(ZOMBIES "--least zombies --at-least 50", 2, "", "above 0 and at most 1");

  expect_output("engine randomzombies cycle:{8,9,10} -p zombies=2 --where 'chance>=1/2' "
                "--where winner=null --format csv | cut -d, -f2,8",
                "graph,chance\ncycle:8,0.625\ncycle:10,0.5\n");
  expect_output("engine drunk cycle:6 petersen --where expected=2.1 --format csv | cut -d, -f2",
                "graph\npetersen\n");
}

static void the_seed_decides_the_rolls(G_GNUC_UNUSED void **state) {
  expect_output(
      "for i in 1 2; do engine drunk grid:6x6 --line --seed 7 | cksum; done | uniq | wc -l", "1\n");
  expect_output("for seed in 1 2 3; do engine drunk grid:6x6 --line --seed $seed | cksum; done | "
                "sort -u | wc -l",
                "3\n");
  expect_output(
      "for seed in 5 5 6; do engine drunk grid:6x6 --seed $seed -e 'play robber' | cksum; "
      "done | uniq | wc -l",
      "2\n");
  expect_failure("engine drunk petersen --seed -1", 2, "", "--seed takes a number");
}

static void the_repl_shows_and_rolls_chances(G_GNUC_UNUSED void **state) {
  expect_mention(
      "engine randomzombies cycle:6 -p zombies=2 -e 'place zombie=0,0 survivor=3' -e moves",
      "zombie 0,0 -> 1,5 (probability 0.5): zombies win for certain, in 3 rounds on "
      "average\nzombie 0,0 -> 1,1 (probability 0.25): survivor wins for certain");
  expect_mention("engine randomzombies cycle:6 -p zombies=2 -e 'each survivor'", "after zombie=");
  expect_mention("engine drunk path:3 -e 'export -'",
                 "cop,robber,turn,winner,plies,chance,expected,best\n0,0,cops,cops,,1,0,\n");
  expect_mention("engine drunk path:3 -e 'export -'", "\n0,1,robber,cops,,1,1.5,\n");
  expect_mention("engine drunk petersen -e 'lua value().expected < 2.11'", "true");
  expect_mention(TIMED_GHOST "-e 'play hero' -e 'move right' -e undo",
                 "hero=10 ghost=51 turn=hero");
  expect_mention("engine drunk '[[1],[0],[]]' -e 'place cop=0 robber=2' -e 'play robber'",
                 "your side never gets a choice");
}

static void a_picture_shows_chances(G_GNUC_UNUSED void **state) {
  g_autofree char *command = g_strdup_printf(TIMED_GHOST "--draw %1$s >/dev/null && cat %1$s",
                                             scratch_file("ghost.dot", ""));
  expect_mention(command, "hero wins with probability 0.3038");
  expect_mention(command, ">.34</font>");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_record_has_a_winner_only_for_certain),
      cmocka_unit_test(least_and_where_compare_chances),
      cmocka_unit_test(the_seed_decides_the_rolls),
      cmocka_unit_test(the_repl_shows_and_rolls_chances),
      cmocka_unit_test(a_picture_shows_chances),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
