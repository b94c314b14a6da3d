/* The Lua in the docs is quoted from rulesets that the docs' commands, and so the tests, run. */
#include "../support/command.h"

/* Without indentation, so that a quotation may be shifted left. */
static char *flatten(const char *text) {
  g_autoptr(GRegex) indentation = g_regex_new("^ +", G_REGEX_MULTILINE, 0, NULL);
  return g_regex_replace_literal(indentation, text, -1, 0, "", 0, NULL);
}

static void each_lua_block_is_quoted_from_a_file(G_GNUC_UNUSED void **state) {
  g_autoptr(Outcome) files = run_command("cat rulesets/*.lua examples/*.lua");
  g_autoptr(Outcome) docs =
      run_command("cat README.md docs/{tutorial,rulesets,games,hidden,recipes}.md");
  g_autofree char *code = flatten(files->out);
  g_auto(GStrv) parts = g_strsplit(docs->out, "```lua\n", 0);
  assert_true(g_strv_length(parts) > 1);
  for (char **part = parts + 1; *part; part++) {
    *strstr(*part, "```") = '\0';
    g_autofree char *block = flatten(*part);
    if (!strstr(code, block)) fail_msg("no ruleset or example holds:\n%s", *part);
  }
}

static void each_example_is_run(G_GNUC_UNUSED void **state) {
  g_autoptr(Outcome) unused = run_command("for f in examples/*.lua; do grep -q \"^\\$ engine $f\" "
                                          "README.md docs/*.md || echo $f; done");
  assert_string_equal(unused->out, "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_lua_block_is_quoted_from_a_file),
      cmocka_unit_test(each_example_is_run),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
