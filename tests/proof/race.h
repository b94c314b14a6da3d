/* The parts of a small proof, for tests that write their own. */
#pragma once

#include "../cli/expect.h"

/* The runner goes from 0 to the goal, 3, along 0-1-2-3. The idler only waits. */
#define RULES(more)                                                                                \
  "local P = require 'pursuit' return P.game { name = 'Race', players = { 'runner', 'idler' }, "   \
  "board = { edges = { { 0, 1 }, { 1, 2 }, { 2, 3 } } }, rules = function(graph) local rules = { " \
  "pieces = { P.piece { 'runner', start = 0 } }, turns = { 'runner', "                             \
  "P.act('idler', {}, function() return { {} } end) }, "                                           \
  "endings = { P.win('runner', P.at('runner', 3)) } } " more " return rules end }"
#define TOLLS                                                                                      \
  "rules.score = 'cost' rules.turns[2] = P.act('idler', {}, function() "                           \
  "return { { cost = 1 }, { cost = 4 } } end)"

#define STATEMENT(claim, more)                                                                     \
  "{\"format\":\"pursuit-proof\",\"version\":1,\"params\":{},\"claim\":{" claim "},"               \
  "\"files\":[{\"name\":\"race.lua\",\"text\":\"" RULES(more) "\"}]}\n"
#define WINNER(name) "\"winner\":\"" name "\""
#define STRATEGY(name) "{\"strategy\":\"" name "\"}\n"
#define STEP(from, to, promise)                                                                    \
  "{\"at\":{\"turn\":1,\"runner\":" #from "},\"move\":{\"runner\":" #to "}" promise "}\n"
#define WAIT(at, promise) "{\"at\":{\"turn\":2,\"runner\":" #at "},\"move\":{}" promise "}\n"
#define RANK(n) ",\"rank\":" #n
#define COST(n) ",\"cost\":" #n
#define LEFT(n) ",\"left\":" #n
#define END "{\"end\":true}\n"

#define IN_5 WINNER("runner") ",\"plies\":5"
#define RUN STRATEGY("runner") STEP(0, 1, RANK(5)) STEP(1, 2, RANK(3)) STEP(2, 3, RANK(1)) END
#define GOOD STATEMENT(IN_5, "") RUN

#define CHECK "cd $SCRATCH && check-proof p"
#define expect_proved(proof, words)                                                                \
  do {                                                                                             \
    scratch_file("p", proof);                                                                      \
    expect_mention(CHECK, words);                                                                  \
  } while (0)

static inline void expect_rejected(const char *proof, const char *cause) {
  scratch_file("p", proof);
  expect_failure(CHECK, 1, "", cause);
}
