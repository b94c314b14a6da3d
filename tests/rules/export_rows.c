/* What an export remembers of moves and of words must change no row. */
#include "base/phrases.h"
#include "export.h"
#include "play.h"

static void assert_plain_export(const char *ruleset, const char *graph, const char *settings) {
  g_autoptr(Play) played = play(ruleset, graph, settings);
  assert_non_null(played->solution);
  for (gboolean json = FALSE; json <= TRUE; json++) {
    g_autofree char *fault = export_fault(played->ruleset, played->solution, json);
    if (fault) fail_msg("%s: %s", ruleset, fault);
  }
}

static void bundled_games_export_as_the_long_way_does(G_GNUC_UNUSED void **state) {
  assert_plain_export("catmouse", "random:30,50", NULL);
  assert_plain_export("cops", "petersen", "cops=3");
  assert_plain_export(
      "cops", scratch_file("odd.dot", "graph { \"a,b\" -- \"=1\" -- off -- \"\\\"\" }"), "cops=2");
  assert_plain_export("zombies", "grid:3x3", "zombies=2");
  assert_plain_export("drunk", "cycle:6", NULL);
  assert_plain_export("bridgeburn", "cycle:4", NULL);
  assert_plain_export("dodgem", NULL, "size=3");
  assert_plain_export("examples/wages.lua", "cycle:5", NULL);
  assert_plain_export("tests/rules/crowd.lua", "grid:6x6", NULL);
}

static void a_move_that_is_illegal_in_one_position_is_made_in_another(G_GNUC_UNUSED void **state) {
  assert_plain_export("local P = require 'pursuit'\n"
                      "return P.extend('cops', { amend = function(rules)\n"
                      "rules.illegal = P.all(P.at('cop', 0), P.at('robber', 0)) end })",
                      "path:4", NULL);
}

/* Four cops on this graph have more moves than are remembered. */
static void a_best_move_is_found_among_too_many(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played = play("cops", "complete:24", "cops=4");
  g_autoptr(PursuitPosition) start = pursuit_position_new(played->game);
  static const char *const cases[][2] = {
      {"cop=0,0,0,0", "0,0,0,9"}, {"cop=1,2,3,4", "0,0,0,9"}, {"cop=0,0,0,0", "0,0,0,9"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PursuitPosition) after = NULL,
                               position = pursuit_position_with(
                                   start, (const char *[]){cases[i][0], "robber=9", NULL}, NULL);
    assert_true(pursuit_solution_best_move(played->solution, position, &after, NULL));
    g_autofree char *cops = pursuit_position_text(after, 0);
    assert_string_equal(cops, cases[i][1]);
  }
}

static void a_phrase_is_recalled_whole_or_not_at_all(G_GNUC_UNUSED void **state) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_auto(Region) memory = region_for(context, "phrases");
  Phrases *phrases = phrases_new(&memory);
  g_autoptr(GString) text = g_string_new(NULL), recalled = g_string_new(NULL);
  guint known = 0, count = 60000; /* more keys, and more text, than there is room for */
  for (guint i = 0; i < count; i++) {
    g_string_printf(text, "-%40u", i);
    phrases_keep(phrases, &(PhraseKey){1 + i % 2, i / 2 % 200, i / 400}, text, 1);
  }
  for (guint i = 0; i < count; i++) {
    g_string_assign(recalled, "-");
    if (!phrases_recall(phrases, &(PhraseKey){1 + i % 2, i / 2 % 200, i / 400}, recalled)) continue;
    g_string_printf(text, "-%40u", i);
    assert_string_equal(recalled->str, text->str);
    known++;
  }
  assert_in_range(known, 1000, count / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bundled_games_export_as_the_long_way_does),
      cmocka_unit_test(a_move_that_is_illegal_in_one_position_is_made_in_another),
      cmocka_unit_test(a_best_move_is_found_among_too_many),
      cmocka_unit_test(a_phrase_is_recalled_whole_or_not_at_all)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
