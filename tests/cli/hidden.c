/* A hidden piece on the command line. docs/hidden.md shows, and so tests, the everyday cases. */
#include "expect.h"

#define SIGHTED "engine blindcops grid:3x3 -p cops=2 -p sight=1 "
#define PENDING SIGHTED "-e 'place cop=0,1 robber=2,6,8' "

static void json_gives_the_places_as_a_list(void **state G_GNUC_UNUSED) {
  expect_mention("engine blindcops path:3 --line --format json",
                 "\"line\": [{\"cop\": [0], \"robber\": [1, 2], \"turn\": \"cops\"}, "
                 "{\"cop\": [1], \"robber\": [2], \"turn\": \"robber\"}");
  expect_mention("engine hunters path:3 --where solver=hidden --format json",
                 "\"solver\": \"hidden\"");
}

static void the_hider_picks_what_is_seen(void **state G_GNUC_UNUSED) {
  expect_output(
      PENDING "-e moves",
      "cop=0,1 robber=2,6,8 turn=1, for robber to pick what is seen: cops win in 5 plies\n"
      "robber turns out to be on one of 6,8: cops win in 5 plies\n"
      "robber turns out to be on 2: cops win in 1 ply\n");
  expect_mention(PENDING "-e 'move 8'", "\ncop=0,1 robber=6,8 turn=cops");
  expect_mention(PENDING "-e 'move robber=8,6'", "\ncop=0,1 robber=6,8 turn=cops");
  expect_mention(PENDING "-e line", "from cop=0,1 robber=6,8 turn=cops\n1. cop");
}

static void caught_places_drop_out(void **state G_GNUC_UNUSED) {
  expect_mention("engine blindcops path:5 -e 'place robber=4,1,1,0 cop=1'", "cop=1 robber=0,4 ");
  expect_failure("engine blindcops path:5 -e 'place robber=1,9'", 1, "", "9");
}

static void labels_with_commas_survive(void **state G_GNUC_UNUSED) {
  scratch_file("commas.csv", "from,to\n\"a,b\",c\nc,d\n");
  expect_mention("engine hunters $SCRATCH/commas.csv -e 'move c' -e 'move c' -e best",
                 "rabbit may be on \"a,b\",d\n");
}

static void a_hidden_piece_is_tried_on_each_vertex(void **state G_GNUC_UNUSED) {
  expect_output("engine blindcops path:3 -e 'each robber'",
                "0: cops win in 0 plies\n1: cops win in 1 ply\n2: cops win in 3 plies\n");
  expect_output("engine blindcops path:3 -e 'lua position.robber'", "nil\n");
  expect_mention("engine blindcops path:3 -e best -e best -e 'lua position.robber'", "{1, 2}\n");
}

static void marks_give_nothing_away(void **state G_GNUC_UNUSED) {
  scratch_file("marked.lua", "return require 'pursuit'.extend('blindcops', { amend = function(r)\n"
                             "r.marks = function(s) return { [0] = 'home', [s.robber] = 'x' } end\n"
                             "end })");
  expect_mention("engine $SCRATCH/marked.lua path:4 -e 'place cop=0 robber=2,3' -e show",
                 "marks: home on 0\n");
}

static void a_picture_shades_the_places(void **state G_GNUC_UNUSED) {
  expect_output("engine blindcops path:4 --draw $SCRATCH/a.dot >/dev/null && "
                "grep -o '^  v[0-9] .*fillcolor' $SCRATCH/a.dot | cut -c3-4 | xargs",
                "v1 v2 v3\n");
}

static void what_has_no_meaning_is_refused(void **state G_GNUC_UNUSED) {
  expect_failure("engine hunters path:4 --stats", 2, "", "rabbit is hidden");
  expect_failure("engine hunters path:4 -e stats", 1, "", "rabbit is hidden");
  expect_failure("engine hunters path:4 -e \"export $SCRATCH/a.csv\"", 1, "", "rabbit is hidden");
  expect_failure("engine hunters path:4 --solver explicit", 2, "", "rabbit is hidden");
}

static void limits_end_the_search(void **state G_GNUC_UNUSED) {
  expect_failure("engine blindcops grid:6x6 -p cops=4 --memory 8M", 3, "", "(--memory)");
  expect_failure("engine hunters grid:20x20 -p hunters=3 --timeout 0.2", 3, "", "--timeout");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(json_gives_the_places_as_a_list),
      cmocka_unit_test(the_hider_picks_what_is_seen),
      cmocka_unit_test(caught_places_drop_out),
      cmocka_unit_test(labels_with_commas_survive),
      cmocka_unit_test(a_hidden_piece_is_tried_on_each_vertex),
      cmocka_unit_test(marks_give_nothing_away),
      cmocka_unit_test(a_picture_shades_the_places),
      cmocka_unit_test(what_has_no_meaning_is_refused),
      cmocka_unit_test(limits_end_the_search),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
