/* Loads, compiles and solves in one step, and words the result so that a test is one comparison. */
#pragma once

#include "../support/command.h"

#include <pursuit/pursuit.h>

/* Holds as much as was made before any error. */
typedef struct {
  PursuitContext *context;
  PursuitRuleset *ruleset;
  PursuitGraph *graph;
  PursuitGame *game;
  PursuitSolution *solution;
  GError *error;
} Play;

/* `ruleset` is a name, or the text of a ruleset, which is saved as game.lua. `graph` is NULL, a
 * source, or lines of text. `settings` is NULL, or separated by spaces. */
Play *play(const char *ruleset, const char *graph, const char *settings);
/* The same, short of solving. */
Play *play_prepare(const char *ruleset, const char *graph, const char *settings);
void play_free(Play *played);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)

PursuitGraph *read_graph(const char *graph);

/* The text of a game between "a" and "b" whose rules(graph, p) has this body, from line 3 on. */
const char *game_with(const char *body);

/* "cat in 24"; "draw" or "robber" without plies; or "error 1: MESSAGE". */
char *play_result(const Play *played);

/* The result is `expected`, and the solution verifies. */
void assert_result(const char *ruleset, const char *graph, const char *settings,
                   const char *expected);
/* It fails with `code`, and a message that holds `part`. */
void assert_failure(const char *ruleset, const char *graph, const char *settings, PursuitError code,
                    const char *part);
