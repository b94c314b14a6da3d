/* Every file in rulesets/ is bundled, loads, solves and verifies. A comment in the file of the form
 * "-- Example: engine ..." says on what; otherwise it plays on Petersen's graph or its board. */
#include "../support/command.h"

#include <pursuit/pursuit.h>

static char *example_of(const char *name, const PursuitRuleset *ruleset) {
  g_autofree char *path = g_strdup_printf("rulesets/%s.lua", name);
  g_autofree char *text = NULL;
  assert_true(g_file_get_contents(path, &text, NULL, NULL));
  const char *example = strstr(text, "\n-- Example: ");
  if (!example)
    return g_strdup_printf("engine %s %s", name,
                           pursuit_ruleset_has_board(ruleset) ? "" : "petersen");
  example += strlen("\n-- Example: ");
  return g_strndup(example, strcspn(example, "\n"));
}

static void each_solves_and_verifies(G_GNUC_UNUSED void **state) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  const char *name;
  for (guint i = 0; (name = pursuit_bundled_rulesets(i)); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, name, &error);
    assert_no_error(error);
    assert_non_null(pursuit_ruleset_about(ruleset));
    const PursuitParam *param;
    for (guint p = 0; (param = pursuit_ruleset_param(ruleset, p)); p++) assert_true(*param->help);

    g_autofree char *example = example_of(name, ruleset);
    assert_contains(example, name);
    g_autoptr(Outcome) outcome = run_command("%s --verify --format json", example);
    if (outcome->status != 0) fail_msg("%s: %s", example, outcome->err);
    g_clear_pointer(&outcome, outcome_free);
    outcome = run_command("%s --verify --stats --format json", example);
    if (strstr(outcome->err, "is hidden, so the positions cannot be counted")) continue;
    if (outcome->status != 0) fail_msg("%s: %s", example, outcome->err);
    assert_contains(outcome->out, "\"winner\"");
  }
}

static void the_bundle_is_the_folder(G_GNUC_UNUSED void **state) {
  g_autoptr(GString) bundled = g_string_new(NULL);
  for (guint i = 0; pursuit_bundled_rulesets(i); i++)
    g_string_append_printf(bundled, "%s\n", pursuit_bundled_rulesets(i));
  g_autoptr(Outcome) listed = run_command("basename -s .lua rulesets/*.lua | LC_ALL=C sort");
  assert_string_equal(bundled->str, listed->out);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_solves_and_verifies),
      cmocka_unit_test(the_bundle_is_the_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
