/* What --proof writes, check-proof accepts. PURSUIT_SEEDS=FIRST..LAST tries other random games. */
#include "../cli/expect.h"

#include <stdio.h>

#define PROVED(arguments) "engine " arguments " --proof - | check-proof -"

static void each_kind_of_result_is_proved(void **state G_GNUC_UNUSED) {
  expect_mention(PROVED(CAT_IN_6), "proved: cat can force a win within 6 plies (");
  expect_mention(PROVED(DRAWN), "proved: a draw, since neither player can force a win (");
  expect_mention(PROVED("cops cycle:4"), "Robbers\" with cops=1 radius=0 speed=1, on 4 "
                                         "vertices and 4 edges\nproved: robber can force a win (");
  expect_mention(PROVED("examples/token.lua examples/tolls.csv --directed"),
                 "at a cost of at most");
  expect_mention(PROVED("'[[1],[0,2],[1]]' -p mouse=0"), "within 0 plies (0 moves checked)");
}

static void the_bundled_games_and_the_examples_are_proved(void **state G_GNUC_UNUSED) {
  static const char *const games[] = {
      "attackcops cycle:7 -p cops=2",
      "baghchal -p goats=1",
      "bridgeburn path:6",
      "catherding complete:4",
      "catmouse-2n examples/graph.txt",
      "catmouse2 examples/pantry.txt -p mouse_jump=2",
      "chess -p size=5",
      "cops grid:3x4 -p radius=1 -p speed=2",
      "damage cycle:6 --least damage",
      "dodgem",
      "eternal grid:2x3 --least guards",
      "firefighter grid:3x4 -p fire=5",
      "foxhounds -p size=4",
      "fuel examples/graph.txt -p fuel=2",
      "harehounds",
      "lazycops rook:3x3 -p cops=2",
      "rabbitfox examples/graph.txt",
      "sokoban grid:3x4 -p keeper=4 -p boxes=5 -p goals=7 -p chaser=3",
      "surround cycle:5 -p cops=2",
      "theseus examples/labyrinth.txt",
      "ticketchase examples/transit.csv",
      "tigers grid:3x3",
      "tomjerry examples/graph.txt",
      "treetag path:6 -p alice=5 -p bob=0 -p alice_jump=2 -p bob_jump=5",
      "zombies hypercube:3",
      "examples/keydoor.lua examples/dungeon.txt",
      "examples/kingrook.lua -p size=4",
      "examples/noreturn.lua examples/graph.txt",
      "examples/patient.lua examples/graph.txt",
      "examples/patrol.lua examples/museum.txt",
      "examples/sheepdog.lua examples/field.txt",
      "examples/simultaneous.lua cycle:6",
      "examples/tickets.lua examples/town.csv",
  };
  for (guint i = 0; i < G_N_ELEMENTS(games); i++) {
    g_autoptr(Outcome) ran = run_command("set -o pipefail; " PROVED("%s"), games[i]);
    if (ran->status != 0) fail_msg("%s: %s", games[i], ran->err);
    assert_contains(ran->out, "proved: ");
  }
}

static void prove_random_games(const char *generator, guint count, guint least_percent) {
  Seeds seeds = seeds_to_try(count);
  guint proofs = 0;
  g_autoptr(Outcome) ran = run_command("lua5.4 tests/proof/random_proofs.lua %s %u %u", generator,
                                       seeds.first, seeds.last);
  assert_string_equal(ran->err, "");
  print_message("# %s", ran->out);
  assert_int_equal(sscanf(ran->out, "%u proofs", &proofs), 1);
  assert_true(100 * proofs > least_percent * (seeds.last - seeds.first));
}

static void random_games_are_proved_and_no_false_claim_is(void **state G_GNUC_UNUSED) {
  prove_random_games("random_ruleset", 120, 50);
  prove_random_games("random_hidden", 40, 50);
  prove_random_games("board_ruleset", 60, 50);
}

static void the_checker_knows_the_words_of_board_games(void **state G_GNUC_UNUSED) {
  expect_output("lua5.4 tests/rules/board_words.lua && echo passed", "passed\n");
}

static void a_seekers_win_is_proved(void **state G_GNUC_UNUSED) {
  expect_mention(PROVED("hunters path:5"), "proved: hunters can force a win within ");
  expect_mention(PROVED("localization cycle:7"), "proved: cops can force a win within ");
  expect_mention(PROVED("blindcops grid:3x4 -p cops=2"), "proved: cops can force a win within ");
}

static void a_hiders_escape_is_proved(void **state G_GNUC_UNUSED) {
  expect_mention(PROVED("blindcops cycle:5"), "proved: robber can force a win (16 sets checked)");
  expect_mention(PROVED("hunters cycle:5 --least hunters"), "proved: least hunters=2 at which");
}

static void a_family_must_be_closed(void **state G_GNUC_UNUSED) {
#define CHANGED(edit) "engine hunters cycle:3 --proof - | sed '" edit "' | check-proof -"
  expect_mention(CHANGED(""), "proved: rabbit can force a win");
  expect_failure(CHANGED("s/\\[0, 2\\], //"), 1, "",
                 "cannot be sure of a position that the family");
  expect_failure(CHANGED("$!{/^{\"at\"/d}"), 1, "", "the family does not cover the start");
  expect_failure(CHANGED("s/\"version\": 2/\"version\": 1/"), 1, "", "only the seeker's win");
}

static void a_draw_under_a_limit_may_need_a_second_line(void **state G_GNUC_UNUSED) {
  expect_mention(PROVED("tests/proof/late_draw.lua"), "proved: a draw");
  expect_output("engine tests/proof/late_draw.lua --proof - | grep '\"p\"},\"move' | cut -d, -f3-",
                "\"move\":{\"token\":\"w1\"},\"rank\":3}\n"
                "\"move\":{\"token\":\"drawn\"},\"rank\":1}\n");
}

/* These files must never change: they stand for the proofs that people have kept. The second
 * has variables called cost, weight and when, and the less usual results of --least. */
static void earlier_proofs_are_still_checked(void **state G_GNUC_UNUSED) {
#define AS_RECORDED(name) "check-proof tests/proof/" name ".jsonl | diff tests/proof/" name ".txt -"
  expect_output("scripts/" AS_RECORDED("version-1"), "");
  expect_output(AS_RECORDED("version-1-rare"), "");
  expect_output("check-proof tests/proof/version-2.proof | diff tests/proof/version-2.txt -", "");
}

/* A failure prints the lines to add. */
static void the_checker_knows_each_bundled_ruleset(void **state G_GNUC_UNUSED) {
  expect_output("cd rulesets && sha256sum *.lua | awk 'NR == FNR { known[$0]; next } "
                "!($0 in known)' ../src/check/bundled.lua -",
                "");
}

static void digests_are_those_of_sha256sum(void **state G_GNUC_UNUSED) {
  /* These lengths end on each side of the padding's and the blocks' boundaries. */
  expect_output("for size in 0 1 55 56 63 64 65 119 120 128 40000; do"
                "  head -c $size $(command -v engine) >$SCRATCH/bytes;"
                "  lua5.4 -e 'print(dofile \"src/check/sha256.lua\"(io.read \"a\") .. \"  -\")'"
                "    <$SCRATCH/bytes | diff - <(sha256sum <$SCRATCH/bytes) || exit; done",
                "");
  expect_output(
      PROVED(
          "cops path:3") " | head -n 2 | diff - <("
                         "echo \"rules: bundled, sha256 $(cd rulesets && sha256sum cops.lua)\" |"
                         "tr -s ' '; echo graph: sha256 $(printf '%s\\n' undirected"
                         "  'vertex '{0,1,2} 'edge 0 -- 1' 'edge 1 -- 2' | sha256sum | tr -d -))",
      "");
  expect_output("engine ticketchase examples/transit.csv --proof - | check-proof --show - >"
                "$SCRATCH/shown && grep -E '^((un)?directed|vertex|edge)' $SCRATCH/shown |"
                "sha256sum | tr -d ' -' | grep -cf - $SCRATCH/shown",
                "1\n");
}

static void a_proof_holds_its_rulesets_and_needs_no_other_file(void **state G_GNUC_UNUSED) {
  scratch_file("helper.lua",
               "function string.twice(s) return s .. s end\n"
               "local list = {}\n"
               "for key in pairs { z = 1, b = 1, y = 1 } do list[#list + 1] = key end\n"
               "table.sort(list, function() return false end)\n"
               "return table.concat(list):twice()");
  scratch_file("cops.lua", "return require('pursuit').extend('cops', { name = require 'helper',\n"
                           "  rename = { cop = 'robber', robber = 'paid' } })");
  scratch_file("top.lua", "\xef\xbb\xbflocal P = require 'pursuit'\r\n"
                          "return P.extend('./cops.lua', { defaults = { cops = 2 } })");
  expect_mention("cd $SCRATCH && engine $SCRATCH/top.lua cycle:5 --proof p >/dev/null &&"
                 "! grep -F $SCRATCH p && rm helper.lua cops.lua top.lua &&"
                 "cp $(command -v check-proof) alone && ./alone p",
                 "byzbyz\" with cops=2 radius=0 speed=1, on 5 vertices and 5 edges\nproved: cops");
}

static void any_label_stays_itself(void **state G_GNUC_UNUSED) {
  scratch_file("odd.csv", "from,to\n\"a,b\",off\noff,\"say \"\"x\"\"\"\n\"say \"\"x\"\"\",09\n"
                          "09,7\n7,\xf0\x9f\x90\xad\n\xf0\x9f\x90\xad,a\na,b\nb,\"a,b\"\n");
  scratch_file("traps.lua",
               "local P = require 'pursuit'\n"
               "return P.extend('cops', { params = { traps = P.vertices({ 'a,b', 7, '09' }) },\n"
               "  amend = function(rules, _, p) rules.pieces.robber.forbid = p.traps end })");
  expect_mention(PROVED("cops $SCRATCH/odd.csv --least cops"), "proved: cops can");
  expect_mention("engine $SCRATCH/traps.lua $SCRATCH/odd.csv --proof - | tee $SCRATCH/p |"
                 "check-proof - && cat $SCRATCH/p",
                 "\"traps\": [\"a,b\", 7, \"09\"]");
}

static void least_proves_every_value_that_it_tried(void **state G_GNUC_UNUSED) {
#define RUN(arguments) PROVED(arguments) " | sed '/^rules/d; /^graph/d; s/ (.*//; s/ radius.*//'"
  expect_output(
      RUN("cops petersen --least cops"),
      "game: \"Cops and Robbers\" with cops=1\nproved: robber can force a win\n"
      "game: \"Cops and Robbers\" with cops=2\nproved: robber can force a win\n"
      "game: \"Cops and Robbers\" with cops=3\nproved: cops can force a win within 1 ply\n"
      "proved: least cops=3 at which cops can force a win\n");
  expect_output(RUN("cops petersen --least cops=1..2") " | tail -n 2",
                "proved: robber can force a win\n"
                "proved: cops cannot force a win with cops from 1 to 2\n");
  expect_output(RUN("cops cycle:4 --least cops=2..3 --for robber") " | tail -n 2",
                "proved: cops can force a win within 1 ply\n"
                "proved: robber cannot force a win with cops from 2 to 3\n");
}

static void a_file_that_only_one_value_loads_is_in_the_whole_run(void **state G_GNUC_UNUSED) {
  scratch_file("late.lua", "return 'Late'");
  scratch_file("early.lua",
               "return require('pursuit').extend('cops', {\n"
               "  amend = function(_, _, p) if p.cops == 2 then require 'late' end end })");
  expect_mention(PROVED("$SCRATCH/early.lua cycle:4 --least cops"), "proved: least cops=2");
}

static void the_repl_proves_the_start_of_the_game_as_edited(void **state G_GNUC_UNUSED) {
  expect_mention("engine cops cycle:4 -e 'edge add 0 2' -e 'move 1' -e \"proof $SCRATCH/p\"",
                 "from the start: cops win in 1 ply; wrote a proof of 4 moves to ");
  expect_mention("check-proof $SCRATCH/p", "on 4 vertices and 5 edges\nproved: cops");
  expect_mention("engine harehounds -e 'edge del 1 2' -e \"proof $SCRATCH/p\" >/dev/null &&"
                 "check-proof $SCRATCH/p",
                 "in place of its own board\nproved: ");
}

static void a_proof_lists_few_of_the_positions(void **state G_GNUC_UNUSED) {
  /* The winners have 133,120 and 10,000 positions to move in. */
  expect_output("(($(engine cops grid:8x8 -p cops=2 --proof - | wc -l) < 1000))", "");
  expect_output("(($(engine cops grid:10x10 --proof - | wc -l) < 500))", "");
}

static void what_has_no_proof_is_refused_and_the_old_file_kept(void **state G_GNUC_UNUSED) {
  scratch_file("kept", "old\n");
  expect_failure("engine drunk petersen --proof $SCRATCH/kept", 2, "", "has chance");
  expect_failure("engine drunk petersen -e \"proof $SCRATCH/kept\"", 1, "", "has chance");
  expect_failure("engine petersen --each cat --proof $SCRATCH/kept", 2, "", "not go with --each");
  expect_failure("engine cops examples/formats/three.g6 --proof $SCRATCH/kept", 2, "", "one graph");
  expect_failure("engine petersen -e stats --proof $SCRATCH/kept", 2, "", "--proof");
  expect_failure("engine petersen --line --proof -", 2, "", "prints only the proof");
  expect_failure("engine cops cycle:60 -p cops=2 -p speed=1 -p radius=0 --format code "
                 "--proof /dev/full",
                 1, "1\n", "No space left");
  expect_failure("engine cops torus:12x12 -p cops=2 --memory 8M --format code --solver search "
                 "--proof $SCRATCH/kept",
                 3, "2\n", "the proof reaches over");
  expect_output("cat $SCRATCH/kept*", "old\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_kind_of_result_is_proved),
      cmocka_unit_test(the_bundled_games_and_the_examples_are_proved),
      cmocka_unit_test(random_games_are_proved_and_no_false_claim_is),
      cmocka_unit_test(the_checker_knows_the_words_of_board_games),
      cmocka_unit_test(a_seekers_win_is_proved),
      cmocka_unit_test(a_hiders_escape_is_proved),
      cmocka_unit_test(a_family_must_be_closed),
      cmocka_unit_test(a_draw_under_a_limit_may_need_a_second_line),
      cmocka_unit_test(earlier_proofs_are_still_checked),
      cmocka_unit_test(the_checker_knows_each_bundled_ruleset),
      cmocka_unit_test(digests_are_those_of_sha256sum),
      cmocka_unit_test(a_proof_holds_its_rulesets_and_needs_no_other_file),
      cmocka_unit_test(any_label_stays_itself),
      cmocka_unit_test(least_proves_every_value_that_it_tried),
      cmocka_unit_test(a_file_that_only_one_value_loads_is_in_the_whole_run),
      cmocka_unit_test(the_repl_proves_the_start_of_the_game_as_edited),
      cmocka_unit_test(a_proof_lists_few_of_the_positions),
      cmocka_unit_test(what_has_no_proof_is_refused_and_the_old_file_kept),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
