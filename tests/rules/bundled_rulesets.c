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
    if (is_too_slow_here(name)) continue;
    g_autoptr(Outcome) outcome = run_command("%s --verify --format json", example);
    if (outcome->status != 0) fail_msg("%s: %s", example, outcome->err);
    g_clear_pointer(&outcome, outcome_free);
    outcome = run_command("%s --verify --stats --format json", example);
    if (strstr(outcome->err, "is hidden, so the positions cannot be counted")) continue;
    if (outcome->status != 0) fail_msg("%s: %s", example, outcome->err);
    assert_contains(outcome->out, "\"winner\"");
  }
}

/* Without words, a reader would be told "theseus is on 4". */
static void each_ending_has_its_words(G_GNUC_UNUSED void **state) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  const char *name;
  for (guint i = 0; (name = pursuit_bundled_rulesets(i)); i++) {
    g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, name, NULL);
    g_autofree char *variant = g_strdup_printf(
        "return require('pursuit').extend('%s', { amend = function(rules)\n"
        "  for _, ending in ipairs(rules.endings) do assert(ending.words, 'no words') end end })",
        name);
    g_autofree char *example = example_of(name, ruleset);
    g_autoptr(Outcome) outcome = run_command("engine %s %s", scratch_file("variant.lua", variant),
                                             strstr(example, name) + strlen(name));
    if (outcome->status != 0) fail_msg("%s: %s", name, outcome->err);
  }
}

static void the_words_follow_names_and_parameters(G_GNUC_UNUSED void **state) {
  static const char *const cases[][2] = {
      {"rabbitfox path:3", "the rabbit reaches the burrow"},
      {"rabbitfox examples/graph.txt", "the fox catches the rabbit"},
      {"tomjerry examples/graph.txt", "Tom catches Jerry"},
      {"lazycops path:5", "a cop catches the robber"},
      {"cops path:5 -p radius=1", "a cop is within one step of the robber"},
      {"attackcops path:7 -p radius=2", "a cop is within 2 steps of the robber"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Outcome) outcome = run_command("engine %s -e line | tail -n 1", cases[i][0]);
    assert_string_equal(g_strchomp(outcome->out), cases[i][1]);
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
      cmocka_unit_test(each_ending_has_its_words),
      cmocka_unit_test(the_words_follow_names_and_parameters),
      cmocka_unit_test(the_bundle_is_the_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
