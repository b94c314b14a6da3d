/* Saving and opening, as the command line and the API offer them. */
#include "../cli/expect.h"

#include <glib/gstdio.h>
#include <pursuit/pursuit.h>
#include <unistd.h>

#include "forgery.h"
#include "solve/solution.h"

static char *in_scratch(const char *name) {
  return g_build_filename(g_getenv("SCRATCH"), name, NULL);
}

static void expect_same_answers(const char *game, const char *questions) {
  g_autofree char *command =
      g_strdup_printf("engine %s --save $SCRATCH/s >/dev/null && engine %s %s >$SCRATCH/fresh &&"
                      "engine $SCRATCH/s %s | diff $SCRATCH/fresh -",
                      game, game, questions, questions);
  expect_output(command, "");
}

static void a_saved_solution_answers_as_a_fresh_one(void **state G_GNUC_UNUSED) {
  static const char *const games[] = {
      "petersen",
      "theseus examples/labyrinth.txt",
      "ticketchase examples/transit.csv",
      "examples/token.lua examples/tolls.csv --directed",
      "firefighter grid:3x3 -p fire=0",
      "drunk cycle:6",
      "dodgem",
      "baghchal -p goats=1 -p tigers=2",
  };
  for (guint i = 0; i < G_N_ELEMENTS(games); i++) {
    expect_same_answers(games[i], "--line --verify");
    expect_same_answers(games[i], "-e show -e moves -e why -e best -e line -e 'write -'");
  }
  expect_same_answers("dodgem -p size=4 --solver tile --stats", "--stats --line");
  expect_same_answers("tigers grid:3x4 -p goats=4 -p tigers=2 --stats", "--stats --verify");
  expect_same_answers("cops dodecahedron -p cops=2", "--stats --format csv");
  expect_same_answers("cops petersen -p cops=2", "-e stats -e 'export -' -e 'each robber'");
  expect_same_answers("catmouse grid:3x4", "--each mouse --format map");
  expect_same_answers("cops cycle:5", "--least cops");
  expect_same_answers("cops cycle:4", "-e 'edge add 0 2' -e 'set cops=2' -e show");
  expect_output(
      "cd $SCRATCH && engine cops heawood --save s >/dev/null && for end in dot html; do"
      "  engine cops heawood --draw a.$end >/dev/null && engine s --draw b.$end >/dev/null &&"
      "  cmp a.$end b.$end || exit; done",
      "");
}

static void it_needs_no_other_file(void **state G_GNUC_UNUSED) {
  scratch_file("title.lua", "return 'Mine'");
  scratch_file("mine.lua", "return require('pursuit').extend('cops', { name = require 'title' })");
  scratch_file("ring.g6", "Dhc\n");
  expect_output("cd $SCRATCH && engine mine.lua ring.g6 -p cops=2 --save s >fresh &&"
                "rm mine.lua ring.g6 && echo 'error()' >title.lua && engine s | diff fresh - &&"
                "engine s --help | head -n 1",
                "Mine\n");
}

static void it_keeps_its_own_copy_of_a_bundled_ruleset(void **state G_GNUC_UNUSED) {
  g_autoptr(Forgery) forgery = forgery_open("tests/saved/version-1-orbits.sol");
  forgery_replace(forgery, "name = \\\"Cops and Robbers", "name = \\\"As it was");
  forgery_write(forgery, scratch_file("s", ""));
  expect_output("engine $SCRATCH/s --help | head -n 1", "As it was\n");
}

static void a_list_that_fails_midway_still_ends_its_line(void **state G_GNUC_UNUSED) {
  expect_output("engine cycle:600 --save $SCRATCH/s --format code", "1\n");
  g_autofree char *path = in_scratch("s");
  g_autoptr(Forgery) forgery = forgery_open(path);
  GByteArray *second_turn = forgery->blocks->pdata[2];
  g_byte_array_set_size(second_turn, second_turn->len - 1);
  forgery_write(forgery, path);
  g_autoptr(Outcome) ran = run_command("engine $SCRATCH/s --format json -e 'export -' -e quit");
  assert_true(g_regex_match_simple(
      "^{\"export\": \\[{.*}], \"error\": .*damaged.*}\n{\"quit\": true}$", ran->out, 0, 0));
  assert_int_equal(ran->status, 1);
}

/* A changed reason shows which answers come from the file. */
static void the_file_serves_another_start_but_not_another_game(void **state G_GNUC_UNUSED) {
  expect_output("engine path:4 --save $SCRATCH/s --format code", "1\n");
  g_autofree char *path = in_scratch("s");
  g_autoptr(Forgery) forgery = forgery_open(path);
  forgery_replace(forgery, "every move fits a table", "from the file");
  forgery_write(forgery, scratch_file("forged", ""));
  expect_output("for p in mouse=1 mouse=3 hole=3; do engine $SCRATCH/forged -p $p --format json |"
                "grep -c 'from the file'; done; true",
                "1\n1\n0\n");
  expect_output(
      "engine $SCRATCH/s -p mouse=3 --save $SCRATCH/s >$SCRATCH/first &&"
      "engine $SCRATCH/s | diff $SCRATCH/first - && check-proof $SCRATCH/s | grep -c mouse=3",
      "1\n");
}

static void the_repl_saves_and_opens(void **state G_GNUC_UNUSED) {
  expect_mention("engine cops cycle:4 -e 'edge add 0 2' -e \"save $SCRATCH/s\"", "wrote ");
  expect_mention("engine cops cycle:9 -p cops=3 -e \"rules $SCRATCH/s\"", "4 vertices and 5 edges");
  expect_mention("engine cops cycle:9 -p cops=3 -e \"rules $SCRATCH/s\" -e set", "cops=1");
  expect_mention("engine $SCRATCH/s -e 'load cycle:7'", "7 vertices and 7 edges");
  expect_mention("engine $SCRATCH/s -e 'rules catmouse'", "4 vertices and 5 edges");
  expect_mention("engine cops petersen --proof /dev/stdout | check-proof -", "proved: ");
  expect_mention("engine firefighter grid:3x3 -p fire=0 -e \"save $SCRATCH/s\" --format json",
                 "{\"wrote\": ");
  expect_output(
      "engine cops petersen --least cops --save $SCRATCH/s >/dev/null && engine $SCRATCH/s |"
      "grep -c 'cops win in 1 ply'",
      "1\n");
}

/* A list of its positions would not fit. */
static void a_game_of_two_teams_is_saved_from_its_tables(void **state G_GNUC_UNUSED) {
  expect_mention("engine dodgem -p size=4 --memory 16M --threads 1 --save $SCRATCH/s", "draw");
  expect_output("test $(wc -c <$SCRATCH/s) -lt 400000", "");
}

/* Both methods of the tile solver, with runs that cross words. The hares keep to a few vertices so
 * that the checker has little to do, but a sweep's tables have them everywhere. */
static void a_wide_team_is_saved_by_its_multisets(void **state G_GNUC_UNUSED) {
  scratch_file(
      "hares.lua",
      "local P = require 'pursuit'\n"
      "return P.game { players = { 'hare', 'dog' },\n"
      "params = { speed = P.integer(1), apart = P.boolean(false) }, rules = function(graph, p)\n"
      "local far = {} for v = 3, graph.n - 1 do far[v - 2] = v end return { pieces = {\n"
      "  P.piece { 'hare', count = 2, start = 0, forbid = far, speed = p.speed, stay = true },\n"
      "  P.piece { 'dog', count = 2, start = { 30, 65 }, forbid = { 40 }, avoid = p.apart and "
      "'dog' or nil } },\n"
      "  turns = { P.one('hare'), P.one('dog') }, endless = 'hare',\n"
      "  endings = { P.win('dog', P.meet('dog', 'hare')) } } end }");
  static const char *const settings[] = {"speed=1", "speed=2", "apart=true"};
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
    g_autofree char *game =
        g_strdup_printf("$SCRATCH/hares.lua random:67,90 --solver tile -p %s", settings[i]);
    expect_same_answers(game, "-e 'export -'");
    g_autofree char *path = in_scratch("s");
    g_autoptr(Forgery) file = forgery_open(path);
    assert_int_equal(file->format.kind, COLUMNS_OF_MULTISETS);
    if (i < 2)
      expect_mention("LUA_INIT='package.loaded[ [[check.cells]] ] = error' check-proof $SCRATCH/s",
                     "proved: ");
  }
}

/* With its opponents gone, this team would have more sets than a row has cells. */
static void a_team_that_is_too_wide_is_no_column(void **state G_GNUC_UNUSED) {
  scratch_file(
      "jumps.lua",
      "local P = require 'pursuit'\n"
      "local function team(name, count, other) return P.piece { name, count = count,\n"
      "  start = P.choose(), avoid = { 'a', 'b' }, moves = { P.along(), P.jump(other) } } end\n"
      "return P.game { players = { 'a', 'b' }, rules = function() return {\n"
      "  pieces = { team('a', 22, 'b'), team('b', 2, 'a') }, turns = { P.one('a'), P.one('b') },\n"
      "  endings = { P.win('a', P.fewer('b', 2)), P.win('b', P.fewer('a', 22)) } } end }");
  expect_same_answers("$SCRATCH/jumps.lua grid:5x5 --symmetry off", "--line");
}

/* The ranks make a lone piece their last digit where it has little room, and may be taken. */
static void a_crowded_lone_piece_is_saved_by_its_vertex(void **state G_GNUC_UNUSED) {
  scratch_file("crowd.lua",
               "local P = require 'pursuit'\n"
               "return P.game { players = { 'herd', 'calf' }, rules = function() return {\n"
               "  pieces = {\n"
               "    P.piece { 'herd', count = 6, start = P.choose(), avoid = { 'herd', 'calf' },\n"
               "      moves = { P.along(), P.jump('calf') } },\n"
               "    P.piece { 'calf', start = P.choose(), avoid = { 'herd' } } },\n"
               "  turns = { P.one('herd'), 'calf' }, stuck = 'pass',\n"
               "  endings = { P.win('herd', P.fewer('calf', 1)) } } end }");
  expect_same_answers("$SCRATCH/crowd.lua grid:3x3 --solver explicit --symmetry on",
                      "--verify -e stats -e 'export -'");
  expect_mention("check-proof $SCRATCH/s", "proved");
}

static void what_cannot_be_saved_is_refused_and_the_old_file_kept(void **state G_GNUC_UNUSED) {
  scratch_file("kept", "old\n");
  expect_failure("engine hunters path:4 --save $SCRATCH/kept", 2, "", "rabbit is hidden");
  expect_failure("engine hunters path:4 -e \"save $SCRATCH/kept\"", 1, "", "rabbit is hidden");
  expect_failure("engine petersen --solver search --save $SCRATCH/kept", 2, "", "--solver search");
  expect_failure("engine petersen --each cat --save $SCRATCH/kept", 2, "", "not go with --each");
  expect_failure("engine petersen --estimate --save $SCRATCH/kept", 2, "", "not go with --save");
  expect_failure("engine cops examples/formats/three.g6 --save $SCRATCH/kept", 2, "", "one graph");
  expect_failure("engine petersen --save -", 2, "", "needs a file");
  expect_failure("engine petersen --save /dev/stdout", 2, "", "needs a file");
  expect_failure("cd $SCRATCH; engine petersen --save kept --proof ./kept", 2, "", "of their own");
  expect_failure("cat tests/saved/version-1-maze.sol | engine -", 1, "", "must be a regular file");
  expect_failure("engine cycle:900 --format code --save /dev/full", 1, "1\n", "No space left");
  expect_failure("trap '' XFSZ; ulimit -f 1; engine cycle:900 --format code --save $SCRATCH/kept",
                 1, "1\n", "too large");
  expect_output("cat $SCRATCH/kept*", "old\n");
  expect_failure("engine cops tests/saved/version-1-maze.sol", 2, "", "is no graph");
  expect_failure("engine tests/saved/version-1-maze.sol petersen", 2, "", "takes no graph");
  expect_failure("engine tests/proof/version-1.jsonl", 1, "", "check it with check-proof");
  expect_failure("engine tests/proof/version-2.proof", 1, "", "check it with check-proof");
}

static void expect_refused(PursuitContext *context, const char *bytes, gsize size,
                           const char *cause) {
  g_autofree char *path = in_scratch("damaged");
  unlink(path);
  assert_true(
      g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_autoptr(GError) error = NULL;
  assert_null(pursuit_solution_open(context, path, 0, &error));
  assert_int_equal(error->code, PURSUIT_ERROR_INPUT);
  assert_contains(error->message, cause);
}

static void any_damage_to_a_small_file_is_found_at_once(void **state G_GNUC_UNUSED) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autofree char *bytes = NULL;
  gsize size;
  assert_true(g_file_get_contents("tests/saved/version-1-orbits.sol", &bytes, &size, NULL));
  for (gsize at = 0; at < size; at++) {
    expect_refused(context, bytes, at, "/damaged: ");
    bytes[at] ^= (char)(1 << at % 8);
    expect_refused(context, bytes, size, "/damaged: ");
    bytes[at] ^= (char)(1 << at % 8);
  }
  expect_refused(context, bytes, size / 2, "truncated");
  *strchr(bytes, '1') = '2';
  expect_refused(context, bytes, size, "has version 2; use a later release");
}

static void a_query_that_meets_damage_fails(void **state G_GNUC_UNUSED) {
  expect_output("engine cycle:600 --save $SCRATCH/s --format code", "1\n");
  g_autofree char *path = in_scratch("s");
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autoptr(PursuitSolution) solution = pursuit_solution_open(context, path, 0, NULL);
  expect_output(
      "engine cycle:600 -p hole=7 --save $SCRATCH/t >/dev/null && cat $SCRATCH/t >$SCRATCH/s", "");
  g_autoptr(PursuitPosition) start = pursuit_position_new(pursuit_solution_game(solution));
  g_autoptr(GError) error = NULL;
  assert_null(pursuit_solution_moves(solution, start, &error));
  assert_contains(error->message, "the file is damaged");
  g_clear_error(&error);
  assert_false(pursuit_solution_verify(solution, &error));
  assert_contains(error->message, "the file is damaged");
}

static void expect_caught(const Forgery *forgery, const char *cause) {
  const char *path = scratch_file("forged", "");
  forgery_write(forgery, path);
  expect_failure("engine $SCRATCH/forged --verify", 4, "", cause);
  expect_failure("engine $SCRATCH/forged --verify --stats", 4, "", cause);
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autoptr(PursuitSolution) solution =
      pursuit_solution_open(context, path, PURSUIT_SOLVE_COUNTS, NULL);
  g_autoptr(GError) error = NULL;
  assert_false(pursuit_solution_verify(solution, &error));
  assert_contains(error->message, cause);
}

/* These lack, in turn, the distances, the bounds of chance, and some positions. */
static void a_file_that_is_solved_again_is_still_verified(void **state G_GNUC_UNUSED) {
  static const struct {
    const char *command, *claim, *false_claim;
  } files[] = {
      {"cops plane:3 -p cops=2 --proof", "\"winner\":\"robber\"", "\"winner\":\"draw\""},
      {"drunk cycle:6 --save", "\"expected\":\"", "\"expected\":\"1"},
      {"damage cycle:6 --save", "\"winner\":\"robber\"", "\"winner\":\"draw\""},
  };
  g_autofree char *path = in_scratch("s");
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *command = g_strdup_printf(
        "engine %s $SCRATCH/s >/dev/null && engine $SCRATCH/s --verify --stats", files[i].command);
    expect_mention(command, "verified");
    g_autoptr(Forgery) claimed = forgery_open(path), flipped = forgery_open(path);
    forgery_replace(claimed, files[i].claim, files[i].false_claim);
    expect_caught(claimed, "the start's value");
    assert_true(forgery_flip(flipped, PLANE_WON, 1));
    expect_caught(flipped, "verification failed");
  }
}

/* The sample's rows have 55 multisets, in 56 cells. Play goes on in the first cell of row 10. */
static void a_spare_cell_stands_for_no_position(void **state G_GNUC_UNUSED) {
  g_autoptr(Forgery) forgery = forgery_open("tests/saved/version-1-pairs.sol");
  forgery_swap_flags(forgery, 560, 560 + 55);
  expect_caught(forgery, "was not solved");
  g_autoptr(Outcome) checked = run_command("check-proof $SCRATCH/forged");
  assert_contains(checked->err, "the file lacks");
  assert_int_equal(checked->status, 1);
}

static void a_goal_that_the_game_lacks_is_damage(void **state G_GNUC_UNUSED) {
  g_autoptr(Forgery) forgery = forgery_open("tests/saved/version-1-orbits.sol");
  assert_true(forgery_flip(forgery, PLANE_WON + GOAL_ESCAPE, 0));
  forgery_write(forgery, scratch_file("s", ""));
  expect_failure("engine $SCRATCH/s --verify", 1, "", "the file is damaged");
}

static void the_saved_values_are_the_defaults(void **state G_GNUC_UNUSED) {
  expect_output("engine path:5 -p cat=3 --save $SCRATCH/s >/dev/null &&"
                "engine $SCRATCH/s --help | grep cat= | grep -o '(.*'",
                "(default: 3)\n");
}

static void no_output_replaces_an_input(void **state G_GNUC_UNUSED) {
  scratch_file("part.lua", "return 'Mine'\n");
  scratch_file("own.lua", "return require('pursuit').extend('cops', { name = require 'part' })\n");
  scratch_file("own.dot", "graph { a -- b }\n");
  expect_output("cd $SCRATCH && ln -s own.dot link && cat own.* part.lua >before", "");
  static const char *const outputs[] = {
      "--save own.lua",    "--save ./part.lua",  "--proof link",        "--draw own.dot",
      "-e 'save own.dot'", "-e 'proof own.lua'", "-e 'export own.dot'", "-e 'draw own.dot'"};
  for (guint i = 0; i < G_N_ELEMENTS(outputs); i++) {
    g_autofree char *command =
        g_strconcat("cd $SCRATCH; engine own.lua own.dot ", outputs[i], NULL);
    expect_failure(command, outputs[i][1] == 'e' ? 1 : 2, "", "cannot be replaced");
  }
  expect_output("cd $SCRATCH && cat own.* part.lua | diff before -", "");
}

/* These files must never change: they stand for the solutions that people have kept. */
static void solutions_of_version_1_still_open(void **state G_GNUC_UNUSED) {
  static const struct {
    const char *name;
    gint64 plies;
    guint64 counts[3];
  } samples[] = {
      {"orbits", 1, {4400, 0, 0}},   {"board", 14, {10290, 172, 122}},
      {"maze", 21, {555, 245, 0}},   {"chance", -1, {32, 0, 96}},
      {"costs", 3, {28, 0, 20}},     {"teams", 14, {10290, 172, 122}},
      {"pairs", 1, {3440, 2610, 0}},
  };
  g_autoptr(PursuitContext) context = pursuit_context_new();
  for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autofree char *path = g_strdup_printf("tests/saved/version-1-%s.sol", samples[i].name);
    gboolean has_chance = samples[i].plies < 0, is_whole = !g_str_equal(samples[i].name, "costs");
    g_autoptr(PursuitSolution) solution = pursuit_solution_open(
        context, path,
        (has_chance ? 0 : PURSUIT_SOLVE_VERIFIED) | (is_whole ? 0 : PURSUIT_SOLVE_REACHABLE), NULL);
    guint64 counts[3];
    g_assert(solution);
    assert_true(pursuit_solution_count(solution, counts, NULL));
    assert_int_equal(pursuit_solution_value(solution).plies, samples[i].plies);
    assert_memory_equal(counts, samples[i].counts, sizeof counts);
    assert_true(solution->store->kind->is_saved && !solution->side);
    g_autoptr(Outcome) checked = run_command("check-proof %s", path);
    assert_int_equal(checked->status, has_chance);
  }
  expect_output("diff <(engine tests/saved/version-1-chance.sol -e 'export -')"
                "  <(engine tests/saved/version-1-chance.sol -e 'export -' --verify)",
                "");
}

static void note_reading(const char *what, double done G_GNUC_UNUSED, double total G_GNUC_UNUSED,
                         gpointer has_read) {
  *(gboolean *)has_read |= g_str_equal(what, "reading the finished slices");
}

/* Tells whether it read any slice, and saves the solution as `name`. */
static gboolean solve_in_slices(const char *setting, const char *name) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autofree char *checkpoint = in_scratch("cli.slices"), *path = in_scratch(name);
  gboolean has_read = FALSE;
  pursuit_context_set_checkpoint(context, checkpoint);
  pursuit_context_set_progress(context, note_reading, &has_read);
  g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, "chess", NULL);
  g_autoptr(PursuitGame) game =
      pursuit_game_new(ruleset, NULL, (const char *[]){setting, NULL}, NULL);
  g_autoptr(PursuitSolution) solution = pursuit_solve(game, PURSUIT_SOLVE_TO_SAVE, NULL);
  assert_true(solution && pursuit_solution_save(solution, path, NULL));
  return has_read;
}

static void an_interrupted_solve_goes_on(void **state G_GNUC_UNUSED) {
  g_autofree char *checkpoint = in_scratch("cli.slices");
  assert_false(solve_in_slices("size=5", "other"));
  assert_false(solve_in_slices("size=6", "whole"));
  GStatBuf whole;
  assert_int_equal(g_stat(checkpoint, &whole), 0);
  for (guint eighths = 8; eighths > 0; eighths--) {
    assert_int_equal(truncate(checkpoint, whole.st_size * eighths / 8), 0);
    assert_true(solve_in_slices("size=6", "resumed") || eighths < 8);
    expect_output("cmp $SCRATCH/whole $SCRATCH/resumed", "");
  }
  expect_output(
      "cd $SCRATCH && engine chess -p size=6 --save cli >/dev/null && cmp whole cli && echo cli*",
      "cli\n");
}

static void another_file_is_not_taken_for_the_slices(void **state G_GNUC_UNUSED) {
  scratch_file("pie.slices", "apple\n");
  expect_failure("engine chess -p size=6 --save $SCRATCH/pie", 1, "", "something else has it");
  expect_output("engine tests/saved/version-1-maze.sol --save $SCRATCH/pie >/dev/null && cat "
                "$SCRATCH/pie.slices",
                "apple\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_saved_solution_answers_as_a_fresh_one),
      cmocka_unit_test(it_needs_no_other_file),
      cmocka_unit_test(a_list_that_fails_midway_still_ends_its_line),
      cmocka_unit_test(it_keeps_its_own_copy_of_a_bundled_ruleset),
      cmocka_unit_test(the_file_serves_another_start_but_not_another_game),
      cmocka_unit_test(the_repl_saves_and_opens),
      cmocka_unit_test(a_game_of_two_teams_is_saved_from_its_tables),
      cmocka_unit_test(a_wide_team_is_saved_by_its_multisets),
      cmocka_unit_test(a_team_that_is_too_wide_is_no_column),
      cmocka_unit_test(a_crowded_lone_piece_is_saved_by_its_vertex),
      cmocka_unit_test(what_cannot_be_saved_is_refused_and_the_old_file_kept),
      cmocka_unit_test(any_damage_to_a_small_file_is_found_at_once),
      cmocka_unit_test(a_query_that_meets_damage_fails),
      cmocka_unit_test(a_file_that_is_solved_again_is_still_verified),
      cmocka_unit_test(a_spare_cell_stands_for_no_position),
      cmocka_unit_test(a_goal_that_the_game_lacks_is_damage),
      cmocka_unit_test(the_saved_values_are_the_defaults),
      cmocka_unit_test(no_output_replaces_an_input),
      cmocka_unit_test(solutions_of_version_1_still_open),
      cmocka_unit_test(an_interrupted_solve_goes_on),
      cmocka_unit_test(another_file_is_not_taken_for_the_slices),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
