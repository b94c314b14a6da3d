#include "play.h"

PursuitGraph *read_graph(const char *graph) {
  g_autoptr(GError) error = NULL;
  const char *source = strchr(graph, '\n') ? scratch_file("graph.txt", graph) : graph;
  g_autoptr(PursuitReader) reader = pursuit_reader_open(source, NULL, 0, &error);
  PursuitGraph *first = reader ? pursuit_reader_next(reader, &error) : NULL;
  assert_no_error(error);
  return first;
}

Play *play_prepare(const char *ruleset, const char *graph, const char *settings) {
  Play *played = g_new0(Play, 1);
  g_auto(GStrv) split = g_strsplit(settings ? settings : "", " ", 0);
  const char *name = strchr(ruleset, ' ') ? scratch_file("game.lua", ruleset) : ruleset;
  played->context = pursuit_context_new();
  pursuit_context_set_memory(played->context, 256 << 20);
  played->graph = graph ? read_graph(graph) : NULL;
  played->ruleset = pursuit_ruleset_load(played->context, name, &played->error);
  if (played->ruleset)
    played->game = pursuit_game_new(played->ruleset, played->graph, (const char *const *)split,
                                    &played->error);
  return played;
}

Play *play(const char *ruleset, const char *graph, const char *settings) {
  Play *played = play_prepare(ruleset, graph, settings);
  if (played->game) played->solution = pursuit_solve(played->game, 0, &played->error);
  return played;
}

void play_free(Play *played) {
  g_clear_pointer(&played->context, pursuit_context_unref);
  g_clear_pointer(&played->ruleset, pursuit_ruleset_unref);
  g_clear_pointer(&played->graph, pursuit_graph_unref);
  g_clear_pointer(&played->game, pursuit_game_unref);
  g_clear_pointer(&played->solution, pursuit_solution_free);
  g_clear_error(&played->error);
  g_free(played);
}

const char *game_with(const char *body) {
  g_autofree char *text =
      g_strdup_printf("local P = require 'pursuit'\n"
                      "return P.game { players = { 'a', 'b' }, rules = function(graph, p)\n"
                      "%s\nend }\n",
                      body);
  return g_intern_string(text);
}

char *play_result(const Play *played) {
  if (played->error)
    return g_strdup_printf("error %d: %s", played->error->code, played->error->message);
  PursuitValue value = pursuit_solution_value(played->solution);
  const char *winner = pursuit_ruleset_winner_name(played->ruleset, value.winner);
  return value.plies < 0 ? g_strdup(winner) : g_strdup_printf("%s in %d", winner, (int)value.plies);
}

void assert_result(const char *ruleset, const char *graph, const char *settings,
                   const char *expected) {
  g_autoptr(Play) played = play(ruleset, graph, settings);
  g_autofree char *result = play_result(played);
  if (!g_str_equal(result, expected))
    fail_msg("expected \"%s\", not \"%s\", on %s with %s from\n%s", expected, result,
             graph ? graph : "the board", settings ? settings : "no settings", ruleset);
  pursuit_solution_verify(played->solution, &played->error);
  assert_no_error(played->error);
}

void assert_failure(const char *ruleset, const char *graph, const char *settings, PursuitError code,
                    const char *part) {
  g_autoptr(Play) played = play(ruleset, graph, settings);
  g_autofree char *result = play_result(played);
  if (!g_error_matches(played->error, PURSUIT_ERROR, code) || !strstr(result, part))
    fail_msg("expected error %d with \"%s\", not \"%s\", from\n%s", code, part, result, ruleset);
}
