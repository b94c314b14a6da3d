/* The REPL through -e and pipes. docs/repl.md holds more transcripts, which docs.c runs. */
#include "expect.h"

#include <jansson.h>

static void value_asks_without_moving(void **state G_GNUC_UNUSED) {
  expect_output("engine " MOUSE_IN_3 " -e 'value cat=3 turn=cat' -e value",
                "cat wins in 1 ply\nmouse wins in 3 plies\n");
}

static void json_gives_one_line_a_command(void **state G_GNUC_UNUSED) {
  expect_output("engine " MOUSE_IN_3 " --format json -e 'place mouse=3' -e value | uniq -c",
                "      2 {\"winner\": \"mouse\", \"plies\": 1, \"rounds\": 1, "
                "\"position\": {\"mouse\": 3, \"cat\": 2, \"turn\": \"mouse\"}}\n");
}

/* One session. Each command comes with all the keys of its answer, in order. */
#define VALUE "winner plies rounds "
#define FAILURE "error status"
static const char *const json_session[][2] = {
    {"value", FAILURE},
    {"reload", "position"},
    {"load [[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]", VALUE "position"},
    {"load absent.txt", FAILURE},
    {"value", VALUE "position"},
    {"value cat=9", FAILURE},
    {"show", VALUE "position"},
    {"show more", FAILURE},
    {"moves", "moves"},
    {"why", VALUE "why"},
    {"line", VALUE "line ending"},
    {"solutions", VALUE "solutions fork"},
    {"each cat", "each"},
    {"each dog", FAILURE},
    {"stats", "positions longest"},
    {"try edges", "edges tried refused before"},
    {"try walls", FAILURE},
    {"lua 'two\\nlines'", "result"},
    {"lua print('two\\nlines')", "result"},
    {"lua error('two\\nlines')", FAILURE},
    {"set", "settings"},
    {"estimate mouse=3", "estimate"},
    {"estimate mouse=9", FAILURE},
    {"help why", "why"},
    {"help", NULL},
    {"help nonsense", FAILURE},
    {"undo", FAILURE},
    {"best", "move " VALUE "position"},
    {"undo", VALUE "position"},
    {"move 3", "move " VALUE "position"},
    {"reset", VALUE "position"},
    {"play dog", FAILURE},
    {"play mouse", VALUE "position replies"},
    {"9", FAILURE},
    {"3", "move " VALUE "position replies"},
    {"4", "move " VALUE "position replies"},
    {"3", "move " VALUE "position replies over"},
    {"place mouse=0", VALUE "position"},
    {"moves", "moves"},
    {"best", FAILURE},
    {"edge add 1 2", "edge from to " VALUE "before"},
    {"edge add 1 2", FAILURE},
    {"set mouse=3", VALUE "position"},
    {"set mouse=9", FAILURE},
    {"load grid:3x3", VALUE "position"},
    {"try walls", "edges tried refused before"},
    {"rules cops", VALUE "position"},
    {"rules nonsense", FAILURE},
    {"reload", VALUE "position"},
    {"draw a.dot", "wrote"},
    {"draw a.html", "wrote"},
    {"draw -", FAILURE},
    {"export a.csv", "wrote rows"},
    {"export -", "export rows"},
    {"export absent/a.csv", FAILURE},
    {"write a.txt", "wrote"},
    {"write -", "text"},
    {"write a.csv", FAILURE},
    {"proof a.jsonl", "wrote winner plies rounds"},
    {"proof -", "proof winner plies rounds"},
    {"save a.sol", "wrote"},
    {"save -", FAILURE},
    {"rules drunk", VALUE "chance expected position"},
    {"proof -", FAILURE},
    {"rules hunters path:3", VALUE "position"},
    {"export -", FAILURE},
    {"nonsense", FAILURE},
    {"move 'open", FAILURE},
    {"quit", "quit"},
};

static char *keys_of(const char *line) {
  json_auto_t *answer = json_loads(line, JSON_REJECT_DUPLICATES, NULL);
  if (!json_is_object(answer)) fail_msg("not an object: %s", line);
  GString *keys = g_string_new(NULL);
  for (void *at = json_object_iter(answer); at; at = json_object_iter_next(answer, at))
    g_string_append_printf(keys, "%s%s", keys->len ? " " : "", json_object_iter_key(at));
  return g_string_free(keys, FALSE);
}

static void every_command_answers_with_its_keys(void **state G_GNUC_UNUSED) {
  g_autoptr(GString) commands = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(json_session); i++)
    g_string_append_printf(commands, "%s\n\n# no answer\n", json_session[i][0]);
  scratch_file("commands", commands->str);
  expect_output("cd $SCRATCH; comm -23 <(engine -e help </dev/null | grep -o '^[a-z]*' | sort) "
                "<(cut -d' ' -f1 commands | sort -u)",
                "");
  g_autoptr(Outcome) ran = run_command("cd $SCRATCH; engine -i --format json <commands");
  g_auto(GStrv) lines = g_strsplit(ran->out, "\n", 0);
  assert_int_equal(g_strv_length(lines), G_N_ELEMENTS(json_session) + 1);
  for (guint i = 0; i < G_N_ELEMENTS(json_session); i++) {
    g_autofree char *keys = keys_of(lines[i]);
    if (json_session[i][1] && !g_str_equal(keys, json_session[i][1]))
      fail_msg("%s: %s", json_session[i][0], lines[i]);
  }
}

static void a_printed_file_is_a_list_of_its_lines(void **state G_GNUC_UNUSED) {
  scratch_file("odd.json", "{\"edges\": [[\"a\\nb\", \"\\\"], \\u00e9\"], [\"a\\nb\", \"07\"]]}");
  for (const char *const *command = (const char *[]){"export", "proof", NULL}; *command;
       command++) {
    g_autoptr(Outcome) ran = run_command("cd $SCRATCH; engine cops odd.json --format json -e '%s -'"
                                         " -e '%s all.jsonl' | sed -n 1p; cat all.jsonl",
                                         *command, *command);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(ran->out), "\n", 0);
    json_auto_t *answer = json_loads(lines[0], 0, NULL), *file = json_array();
    for (char **line = lines + 1; *line; line++)
      json_array_append_new(file, json_loads(*line, 0, NULL));
    assert_true(json_array_size(file) > 3);
    assert_true(json_equal(json_object_get(answer, *command), file));
  }
}

static void both_solvers_give_one_transcript(void **state G_GNUC_UNUSED) {
  expect_output("run() { printf '%s\\n' why moves line stats 'each cat' 'place mouse=4 cat=3' why "
                "'export -' | engine " DRAWN " -i --solver $1; };"
                "run tile >$SCRATCH/tile && run explicit | diff - $SCRATCH/tile",
                "");
}

static void stepping_includes_placement(void **state G_GNUC_UNUSED) {
  expect_output("engine cops cycle:5 -p cops=2 -e 'move 3,0' -e 'move 1' -e 'move 0 1' -e undo "
                "-e 'move cop=4,2' -e reset | grep -v :",
                "cop starts on 0,3\nrobber starts on 1\ncop 0,3 -> 1,3\ncop 0,3 -> 2,4\n");
  expect_mention("engine lazycops cycle:6 -p cops=2 -e 'place cop=0,3 robber=5' -e 'move 4'",
                 "cop 0,3 -> 0,4\n");
  expect_mention("engine harehounds -e 'move 9 6'", "hound 1,4,9 -> 1,4,6\n");
  expect_mention("engine cops cycle:4 -e 'place cop=0 robber=2' -e 'move 0'", "cops stay\n");
  expect_failure(
      "engine lazycops path:5 -p cops=2 -e 'place cop=0,2 robber=4' -e 'move 1' >/dev/null", 1, "",
      "fits several moves");
  expect_failure("engine " MOUSE_IN_3 " -e 'move 0'", 1, "", "mouse 1 -> 3; mouse 1 -> 4");
  expect_failure("engine " MOUSE_IN_3 " -e undo", 1, "", "nothing to undo");
}

static void play_says_when_a_win_is_thrown_away(void **state G_GNUC_UNUSED) {
  expect_mention("engine " MOUSE_IN_3 " -e 'play mouse' -e 4",
                 "That throws away the win, which mouse 1 -> 3 would have kept.\ncat 2 -> 4\n"
                 "Play is over");
  expect_mention("engine " DRAWN " -e 'play cat' -e best -e undo | tail -1",
                 "mouse=3 cat=2 turn=cat");
}

static void play_ends_on_a_repetition(void **state G_GNUC_UNUSED) {
  expect_mention("printf '%s\\n' 'play mouse' best{,,,,,,,} | engine " DRAWN " -i",
                 "the position has repeated");
}

static void edges_change_the_game(void **state G_GNUC_UNUSED) {
  expect_output(
      "engine " CAT_IN_6 " -e 'edge add 1 0' -e value -e 'edge del 0 1'",
      "edge add 1 0: mouse wins in 1 ply (was: cat wins in 6 plies)\nmouse wins in 1 ply\n"
      "edge del 0 1: cat wins in 6 plies (was: mouse wins in 1 ply)\n");
  expect_mention("engine " CAT_IN_6 " -e 'place mouse=3' -e 'edge add 3 0' -e show",
                 "\nmouse=3 cat=2 turn=mouse: mouse wins in 1 ply\n");
  expect_mention("engine cops cycle:4 -e 'try edges'", "6 of 6 edits change the winner");
  expect_mention("engine harehounds -e 'edge del 6 2'", "(was: hounds win in 23 plies)");
  expect_failure("engine petersen -e 'edge del 0 0'", 1, "", "no edge");
}

static void the_game_changes_without_leaving(void **state G_GNUC_UNUSED) {
  expect_output("engine -i <<'END' | grep -v :\n"
                "load graph = [[1, 3], [0], [3], [0, 2]] mouse=3\nvalue\n"
                "# a comment\n\n"
                "rules cops petersen\nvalue\nset cops=3\nvalue\nset cops=\nvalue\n"
                "rules harehounds first=hare\nvalue\nquit\nvalue\nEND\n",
                "Cat and Mouse on 4 vertices and 3 edges, read as a JSON adjacency list\n"
                "mouse wins in 1 ply\n"
                "Cops and Robbers on 10 vertices and 15 edges\nrobber wins by endless play\n"
                "Cops and Robbers on 10 vertices and 15 edges\ncops win in 1 ply\n"
                "Cops and Robbers on 10 vertices and 15 edges\nrobber wins by endless play\n"
                "Hare and Hounds on 11 vertices and 22 edges\nhounds win in 24 plies\n");
}

static void a_pasted_graph_is_loaded(void **state G_GNUC_UNUSED) {
  expect_mention("echo 'graph = [[1, 3], [0], [3], [0, 2]]' | engine -i", "mouse wins in 1 ply\n");
}

static void reload_reads_the_edited_ruleset(void **state G_GNUC_UNUSED) {
  scratch_file("mine.lua", "return require('pursuit').extend('catmouse', {})");
  scratch_file("next.lua",
               "return require('pursuit').extend('catmouse', {defaults = {mouse = 3}})");
  expect_output("cd $SCRATCH; coproc engine mine.lua " MOUSE_IN_3 " -i --format json;"
                "ask() { echo -e $1 >&${COPROC[1]}; read -u ${COPROC[0]}; echo ${REPLY:20:10}; };"
                "ask value; mv next.lua mine.lua; ask reload",
                "\"plies\": 3\n\"plies\": 1\n");
}

static void no_failure_loses_the_last_good_game(void **state G_GNUC_UNUSED) {
  static const char *const failures[] = {
      "load absent.txt", "load [[1],[0]]",  "rules absent",   "set hole=99",   "set colour=red",
      "place cat=0",     "value rat=1",     "lua error('x')", "each rat",      "play dog",
      "move 'open",      "edge add 0 nook", "show more",      "rules theseus", "draw a.gif",
  };
  for (guint i = 0; i < G_N_ELEMENTS(failures); i++) {
    g_autofree char *command =
        g_strdup_printf("printf '%%s\\n' \"%s\" value | engine " MOUSE_IN_3 " -i", failures[i]);
    expect_failure(command, 1, "mouse wins in 3 plies\n", "line 1: ");
  }
  expect_failure("engine " MOUSE_IN_3 " --memory 8M --solver tile -e 'load grid:200x200' -e value",
                 3, "mouse wins in 3 plies\n", "--memory");
}

static void a_typo_suggests_the_nearest_command(void **state G_GNUC_UNUSED) {
  expect_failure("engine petersen -e mvoes", 1, "", "did you mean 'moves'?");
  expect_failure("engine petersen -e 'help exprot'", 1, "", "did you mean 'export'?");
}

static void commands_may_take_the_graph_from_standard_input(void **state G_GNUC_UNUSED) {
  expect_output("echo " MOUSE_IN_3 " | engine -e value", "mouse wins in 3 plies\n");
  expect_failure("echo value | engine -i", 1, "", "load GRAPH");
  expect_failure("echo value | engine - -i", 2, "", "standard input");
}

static void lua_sees_the_game(void **state G_GNUC_UNUSED) {
  expect_output("engine " MOUSE_IN_3 " -e 'lua graph.n + position.cat'", "7\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(value_asks_without_moving),
      cmocka_unit_test(json_gives_one_line_a_command),
      cmocka_unit_test(every_command_answers_with_its_keys),
      cmocka_unit_test(a_printed_file_is_a_list_of_its_lines),
      cmocka_unit_test(both_solvers_give_one_transcript),
      cmocka_unit_test(stepping_includes_placement),
      cmocka_unit_test(play_says_when_a_win_is_thrown_away),
      cmocka_unit_test(play_ends_on_a_repetition),
      cmocka_unit_test(edges_change_the_game),
      cmocka_unit_test(the_game_changes_without_leaving),
      cmocka_unit_test(a_pasted_graph_is_loaded),
      cmocka_unit_test(reload_reads_the_edited_ruleset),
      cmocka_unit_test(no_failure_loses_the_last_good_game),
      cmocka_unit_test(a_typo_suggests_the_nearest_command),
      cmocka_unit_test(commands_may_take_the_graph_from_standard_input),
      cmocka_unit_test(lua_sees_the_game),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
