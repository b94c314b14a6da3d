/* For every bundled ruleset, `line` is legal play of exactly the stated length. */
#include <jansson.h>
#include <pursuit/pursuit.h>

#include "expect.h"

/* Each ruleset plays on those of these that it accepts; one with a board accepts only the last. */
static const char *const arenas[] = {
    "grid:3x3 -p tigers=1",
    "grid:3x3 -p tigers=1 -p goats=6",
    CAT_IN_6,
    DRAWN,
    "path:7",
    "cycle:5",
    "$SCRATCH/map",
    "examples/labyrinth.txt",
    "cycle:6 -p cops=2",
    "path:5 -p guards=2",
    "examples/transit.csv",
    "examples/crypt.txt",
    "examples/warehouse.txt",
    "",
};

/* A list as "1,5", or one of edges as "0-1,2-3". Null is empty. */
static void append_value(GString *text, json_t *value, const char *separator) {
  g_autofree char *atom = json_dumps(value, JSON_ENCODE_ANY);
  if (!json_is_array(value) && !json_is_null(value)) g_string_append(text, atom);
  for (size_t i = 0; i < json_array_size(value); i++)
    append_value(g_string_append(text, i ? separator : ""), json_array_get(value, i), "-");
}

/* An empty list is a team that is wholly off the board, unless the game has flags or sets. */
static char *move_command(json_t *position, gboolean has_flags) {
  GString *command = g_string_new("move");
  const char *name;
  json_t *value;
  json_object_foreach(position, name, value) {
    if (g_str_equal(name, "turn")) continue;
    g_autoptr(GString) text = g_string_new(NULL);
    append_value(text, value, ",");
    g_string_append_printf(command, " %s=%s", name, text->len || has_flags ? text->str : "off");
  }
  return g_string_free(command, FALSE);
}

/* `move` accepts only legal moves, so the line is replayed through it. */
static void replay(const char *ruleset, const char *arena, json_t *answer) {
  json_t *line = json_object_get(answer, "line"), *plies = json_object_get(answer, "plies");
  g_autoptr(Outcome) flags = run_command("grep -qE 'P.(flags|set)' rulesets/%s.lua", ruleset);
  g_autoptr(GString) script = g_string_new(NULL);
  for (size_t i = 0; i < json_array_size(line); i++) {
    g_autofree char *command = move_command(json_array_get(line, i), flags->status == 0);
    g_string_append_printf(script, "%s%s\n", i ? "move" : "place", command + strlen("move"));
  }
  g_string_append(script, "moves\nvalue\n");
  g_autoptr(Outcome) outcome = run_command("engine %s %s -i --format json <%s", ruleset, arena,
                                           scratch_file("script", script->str));
  assert_string_equal(outcome->err, "");
  if (json_is_null(plies)) return;
  assert_int_equal(json_array_size(line), json_integer_value(plies) + 1);
  g_autofree char *ended = g_strdup_printf("{\"moves\": []}\n{\"winner\": \"%s\", \"plies\": 0,",
                                           json_string_value(json_object_get(answer, "winner")));
  assert_contains(outcome->out, ended);
}

static void check_ruleset(const char *ruleset) {
  /* A hidden piece's line leaves out the choices of observation, so tests/solve checks it. */
  g_autoptr(Outcome) hides = run_command("grep -q 'hidden = true' rulesets/%s.lua", ruleset);
  if (hides->status == 0) return;
  if (is_too_slow_here(ruleset)) return;
  guint wins = 0;
  for (guint i = 0; i < G_N_ELEMENTS(arenas); i++) {
    g_autoptr(Outcome) outcome =
        run_command("engine %s %s -e line --format json", ruleset, arenas[i]);
    if (outcome->status == 1 || outcome->status == 2) continue;
    assert_int_equal(outcome->status, 0);
    json_auto_t *answer = json_loads(outcome->out, 0, NULL);
    assert_non_null(answer);
    if (json_object_get(answer, "chance")) return; /* no line has a stated length */
    replay(ruleset, arenas[i], answer);
    wins += json_integer_value(json_object_get(answer, "plies")) > 0;
    if (!*arenas[i] || wins == 2) break;
  }
  if (!wins) fail_msg("no arena gives %s a line that ends in a win", ruleset);
}

static void every_line_is_legal_play_of_the_stated_length(void **state G_GNUC_UNUSED) {
  scratch_file("map", "####F\n#C...\nM....\n");
  assert_non_null(pursuit_bundled_rulesets(0));
  for (guint i = 0; pursuit_bundled_rulesets(i); i++) check_ruleset(pursuit_bundled_rulesets(i));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_line_is_legal_play_of_the_stated_length),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
