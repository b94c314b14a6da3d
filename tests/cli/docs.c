/* Runs every ```console block of README.md and the pages under docs. In a block, a line that starts
 * with "$ " is a command, which a final backslash continues; the lines after it are its output. */
#include "expect.h"

typedef struct {
  guint run, failed;
} Score;

static gboolean ends_output(const char *line) {
  return !line || g_str_has_prefix(line, "$ ") || g_str_has_prefix(line, "```");
}

/* Returns the line after the example. */
static guint run_example(const char *path, char **lines, guint at, Score *score) {
  guint first = at;
  g_autoptr(GString) command = g_string_new(lines[at++] + 2);
  while (g_str_has_suffix(command->str, "\\") && lines[at])
    g_string_append_printf(command, "\n%s", lines[at++]);
  g_autoptr(GString) expected = g_string_new(NULL);
  while (!ends_output(lines[at])) g_string_append_printf(expected, "%s\n", lines[at++]);

  g_autoptr(Outcome) outcome = run_command("exec 2>&1; %s", command->str);
  score->run++;
  gboolean crashed = outcome->status > 4;
  if (crashed || !g_str_equal(outcome->out, expected->str)) {
    score->failed++;
    print_error("%s:%u: $ %s\nshould print:\n%sbut ends with status %d after:\n%s\n", path,
                first + 1, command->str, expected->str, outcome->status, outcome->out);
  }
  return at;
}

static void run_page(const char *path, Score *score) {
  g_autofree char *text = NULL;
  assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  for (guint at = 0; lines[at];) {
    if (!g_str_equal(lines[at++], "```console")) continue;
    if (!lines[at] || !g_str_has_prefix(lines[at], "$ "))
      fail_msg("%s:%u: a console block starts with a command", path, at + 1);
    while (lines[at] && g_str_has_prefix(lines[at], "$ ")) at = run_example(path, lines, at, score);
  }
}

static void every_example_prints_what_the_docs_show(void **state G_GNUC_UNUSED) {
  g_autoptr(Outcome) listing = run_command("ls README.md docs/*.md");
  g_auto(GStrv) paths = g_strsplit(g_strchomp(listing->out), "\n", 0);
  Score score = {0};
  for (char **path = paths; *path; path++) run_page(*path, &score);
  assert_int_not_equal(score.run, 0);
  assert_int_equal(score.failed, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_example_prints_what_the_docs_show),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
