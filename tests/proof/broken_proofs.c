/* check-proof rejects what proves nothing, and says where. These proofs are written by hand. */
#include "race.h"

static void a_good_proof_is_accepted_however_it_was_saved(void **state G_GNUC_UNUSED) {
  expect_proved(GOOD, "game: \"Race\", on 4 vertices and 3 edges\n"
                      "proved: runner can force a win within 5 plies (3 moves checked)\n");
  expect_mention(
      "(printf '\\xef\\xbb\\xbf'; sed 's/$/\\r\\n/; s/:/ : /g' $SCRATCH/p) | check-proof -",
      "proved: runner");
  expect_mention("head -c -1 $SCRATCH/p | check-proof -", "proved: runner");
  expect_output("cat $SCRATCH/p $SCRATCH/p | check-proof - | grep -c proved", "2\n");
  expect_mention(CHECK " --show",
                 "claim: runner can force a win within 5 plies\nundirected\nvertex 0\n");
  expect_mention(CHECK " --show", "edge 2 -- 3\nfile race.lua\n  local P = require");
}

static void a_truncated_file_is_rejected(void **state G_GNUC_UNUSED) {
  expect_rejected("", "p:1: the file is empty");
  for (gsize length = 1; length < strlen(GOOD) - 1; length++) {
    if (length % 37 && GOOD[length] != '\n') continue;
    g_autofree char *start = g_strndup(GOOD, length);
    expect_rejected(start, "truncated");
  }
  expect_failure("engine cops cycle:4 --least cops --proof - | sed '/\"more\"/q' | check-proof -",
                 1, "", "truncated");
}

static void an_illegal_move_is_rejected(void **state G_GNUC_UNUSED) {
  expect_rejected(STATEMENT(IN_5, "") STRATEGY("runner") STEP(0, 3, RANK(1)) END,
                  "p:3: at runner=0 turn=1: no move leads to runner=3 turn=2");
  expect_rejected(STATEMENT(IN_5, "rules.pieces[1].forbid = 2") RUN, "p:4: at runner=1 turn=1: no");
  expect_rejected(STATEMENT(IN_5, "") STRATEGY("runner") STEP(0, 9, RANK(1)) END, "no vertex 9");
  expect_rejected(STATEMENT(IN_5, "") STRATEGY("runner") WAIT(0, RANK(1)) END,
                  "choice is for idler");
  expect_rejected(STATEMENT(IN_5, "") STRATEGY("runner") STEP(3, 2, RANK(1)) END, "game is over");
}

static void a_missing_reply_is_rejected(void **state G_GNUC_UNUSED) {
  expect_rejected(STATEMENT(IN_5, "") STRATEGY("runner") STEP(0, 1, RANK(5)) END,
                  "p:3: at runner=1 turn=1: no line gives the move of runner");
  expect_rejected(STATEMENT(IN_5, "") STRATEGY("runner") END, "p:1: at runner=0 turn=1: no line");
  expect_failure("engine cops cycle:4 --proof - | sed 3d | check-proof -", 1, "",
                 "at cop=0 robber=? turn=1: no line gives the move of robber");
}

static void a_cycle_forces_nothing(void **state G_GNUC_UNUSED) {
#define SHUTTLE(a, b) STRATEGY("runner") STEP(0, 1, a) STEP(1, 0, b) END
  expect_rejected(STATEMENT(IN_5, "") SHUTTLE(RANK(5), RANK(3)),
                  "p:4: at runner=0 turn=1: its line has rank 5, but needs rank 1");
  expect_rejected(STATEMENT(IN_5, "") SHUTTLE(RANK(-1), RANK(-3)),
                  "rank must be an integer from 0");
  expect_rejected(STATEMENT(WINNER("runner"), "") SHUTTLE("", ""), "rank must be");
  expect_proved(STATEMENT(WINNER("runner"), "rules.endless = 'runner'") SHUTTLE("", ""), "proved");
  expect_rejected(STATEMENT(WINNER("runner"), "table.remove(rules.turns, 1)") STRATEGY("runner")
                      END,
                  "the opponent can keep play going for ever");
}

static void a_false_claim_is_rejected(void **state G_GNUC_UNUSED) {
#define IDLE(a, b) STRATEGY("idler") WAIT(0, b) WAIT(1, a) WAIT(2, b) END
  expect_rejected(STATEMENT(WINNER("runner") ",\"plies\":4", "") RUN,
                  "p:1: at runner=0 turn=1: its line has rank 5, but needs rank 4");
  expect_rejected(STATEMENT(WINNER("idler"), "") RUN, "needs a strategy for idler");
  expect_rejected(STATEMENT(WINNER("draw"), "") RUN, "needs a strategy for idler");
  expect_rejected(STATEMENT(WINNER("idler"), "rules.endless = 'idler'") IDLE("", ""),
                  "at runner=3 turn=2: the result is runner");
  expect_rejected(STATEMENT(IN_5, "rules.endings = { P.draw(P.at('runner', 3)) }") RUN,
                  "the result is draw");
  expect_rejected(STATEMENT(IN_5 ",\"rounds\":1", "") RUN, "unknown key 'rounds'");
  expect_rejected(STATEMENT(WINNER("idler") "," IN_5, "") RUN, "not valid JSON");
  expect_rejected(STATEMENT(IN_5 ",\"cost\":0", "") RUN, "no costs");
}

static void a_limit_binds_both_players(void **state G_GNUC_UNUSED) {
#define LIMIT(n) "rules.endless = 'idler' rules.limit = { plies = " #n " }"
  expect_proved(STATEMENT(IN_5, LIMIT(5)) RUN, "proved");
  expect_rejected(STATEMENT(IN_5, LIMIT(4)) RUN, "needs rank 4");
  expect_proved(STATEMENT(WINNER("idler"), LIMIT(4)) IDLE(LEFT(3), LEFT(1)), "proved");
  expect_rejected(STATEMENT(WINNER("idler"), LIMIT(5)) IDLE(LEFT(3), LEFT(1)), "needs left 4");
  expect_rejected(STATEMENT(WINNER("idler"), LIMIT(5)) IDLE(LEFT(4), LEFT(2)), "result is runner");
}

static void the_opponent_pays_the_most_it_can(void **state G_GNUC_UNUSED) {
#define PAY(total, a, b)                                                                           \
  STATEMENT(WINNER("runner") ",\"cost\":" #total, TOLLS)                                           \
  STRATEGY("runner")                                                                               \
  STEP(0, 1, RANK(5) COST(a)) STEP(1, 2, RANK(3) COST(b)) STEP(2, 3, RANK(1) COST(0)) END
  expect_proved(PAY(8, 8, 4), "at a cost of at most 8");
  expect_rejected(PAY(7, 8, 4), "needs cost 7");
  expect_rejected(PAY(2, 2, 1), "costs more than promised");
}

/* The strategy from vertex 2, in a game with a set. */
#define LEAVE(members)                                                                             \
  STRATEGY("runner")                                                                               \
  "{\"at\":{\"turn\":1,\"runner\":2,\"s\":" members "},\"move\":{\"runner\":3},\"rank\":1}\n" END

static void a_set_must_list_members_of_the_graph(void **state G_GNUC_UNUSED) {
#define WITH_SET(of, members)                                                                      \
  STATEMENT(IN_5, "rules.pieces[1].start = 2 rules.pieces[2] = P.set { 's', of = '" of "', "       \
                  "start = { 0, 1 } }")                                                            \
  LEAVE(members)
  expect_proved(WITH_SET("vertices", "[1,0]"), "proved");
  expect_proved(WITH_SET("edges", "[[1,0]]"), "proved");
  expect_rejected(WITH_SET("vertices", "[0]"), "at runner=2 s=0,1 turn=1: no line");
  expect_rejected(WITH_SET("edges", "[]"), "at runner=2 s=0-1 turn=1: no line");
  expect_rejected(WITH_SET("vertices", "0"), "p:3: s needs a list of vertices");
  expect_rejected(WITH_SET("vertices", "null"), "s needs a list of vertices");
  expect_rejected(WITH_SET("vertices", "{\"a\":0}"), "s needs a list of vertices");
  expect_rejected(WITH_SET("vertices", "[0,1,1]"), "s needs a list of different vertices");
  expect_rejected(WITH_SET("vertices", "[0,null]"), "null is not a vertex");
  expect_rejected(WITH_SET("vertices", "[0,9]"), "no vertex 9");
  expect_rejected(WITH_SET("edges", "[0,1]"), "s needs a list of different edges");
  expect_rejected(WITH_SET("edges", "[[0,1],[1,0]]"), "s needs a list of different edges");
  expect_rejected(WITH_SET("edges", "[[0,1,2]]"), "an edge of s needs two ends");
  expect_rejected(WITH_SET("edges", "[[0,2]]"), "no edge from 0 to 2");
  expect_rejected(WITH_SET("faces", "[]"), "a set is of vertices or of edges");
}

static void a_step_that_a_set_bars_is_rejected(void **state G_GNUC_UNUSED) {
#define PAST(set)                                                                                  \
  STATEMENT(IN_5, "rules.pieces[1].avoid = 's' rules.pieces[1].start = 2 "                         \
                  "rules.pieces[2] = P.set { 's', " set " }")
  expect_proved(PAST("start = 2") LEAVE("[2]"), "proved");
  expect_rejected(PAST("start = 3") LEAVE("[3]"), "no move leads to runner=3");
  expect_rejected(PAST("of = 'edges', start = { 3, 2 }") LEAVE("[[2,3]]"), "no move leads to");
}

static void a_seeker_may_not_use_what_is_hidden(void **state G_GNUC_UNUSED) {
  /* With sight, the cop on the middle of a path catches the robber at once. */
#define SIGHTED "engine blindcops path:3 -p sight=1 --proof - | sed '1s/"
  expect_mention(SIGHTED "x/x/' | check-proof -", "proved: cops can force a win within 1 ply");
  expect_failure(SIGHTED "\"sight\": 1/\"sight\": 0/' | check-proof -", 1, "",
                 "at cop=1 robber=0,2 turn=1: no line gives the move of cops");
  expect_failure(SIGHTED "\"winner\": \"cops\"/\"winner\": \"robber\"/' | check-proof -", 1, "",
                 "only the seeker's win");
  expect_rejected(STATEMENT(IN_5,
                            "rules.pieces[1].moves = P.toward 'idler' rules.pieces[1].start = 1 "
                            "rules.pieces[2] = P.piece { 'idler', hidden = true, "
                            "start = P.choose { 0, 3 } }") STRATEGY("runner") END,
                  "the seeker's moves depend on the hidden piece");
}

static void rules_reach_neither_files_nor_the_checker(void **state G_GNUC_UNUSED) {
  expect_rejected(STATEMENT(IN_5, "io.open('made', 'w')") RUN,
                  "race.lua:1: attempt to index a nil");
  expect_rejected(STATEMENT(IN_5, "os.exit(0)") RUN, "global 'os'");
  expect_rejected(STATEMENT(IN_5, "dofile 'p'") RUN, "global 'dofile'");
  expect_rejected(STATEMENT(IN_5, "load 'return'") RUN, "global 'load'");
  scratch_file("beside.lua", "return 1");
  expect_rejected(STATEMENT(IN_5, "require 'beside'") RUN, "beside.lua cannot be loaded");
  expect_rejected(STATEMENT(IN_5, "getmetatable('').__index = nil") RUN, "attempt to index a nil");
  expect_proved(
      STATEMENT(IN_5, "print 'noise' table.concat, string.format = nil graph.out(0)[1] = 3") RUN,
      "proved");
  expect_rejected(STATEMENT(IN_5, "error('a\\\\nproved\\\\27', 0)") RUN,
                  "p:1: a\\010proved\\027\n");
}

static void other_files_and_games_are_refused(void **state G_GNUC_UNUSED) {
  expect_rejected("[[1],[0]]\n", "p:1: not valid JSON at column 1");
  expect_rejected("{\"winner\": \"cat\"}\n", "not the first line of a proof");
  expect_rejected("{\"format\": \"pursuit-proof\", \"version\": 3}\n", "reads versions 1 and 2");
  expect_rejected(GOOD "{}\n", "p:7: this is not the first line");
  expect_rejected(STATEMENT(IN_5, "rules.turns[1] = P.random('runner')") RUN, "chance");
  expect_rejected(STATEMENT(IN_5, "rules.pieces[1].wings = 2") RUN, "unknown key 'wings'");
  expect_failure("check-proof $SCRATCH/absent", 1, "", "absent: No such file");
  expect_failure("check-proof tests", 1, "", "Is a directory");
  expect_failure("check-proof", 2, "", "usage:");
  expect_failure("check-proof --fast p", 2, "", "unknown option --fast");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_good_proof_is_accepted_however_it_was_saved),
      cmocka_unit_test(a_truncated_file_is_rejected),
      cmocka_unit_test(an_illegal_move_is_rejected),
      cmocka_unit_test(a_missing_reply_is_rejected),
      cmocka_unit_test(a_cycle_forces_nothing),
      cmocka_unit_test(a_false_claim_is_rejected),
      cmocka_unit_test(a_limit_binds_both_players),
      cmocka_unit_test(the_opponent_pays_the_most_it_can),
      cmocka_unit_test(a_set_must_list_members_of_the_graph),
      cmocka_unit_test(a_step_that_a_set_bars_is_rejected),
      cmocka_unit_test(a_seeker_may_not_use_what_is_hidden),
      cmocka_unit_test(rules_reach_neither_files_nor_the_checker),
      cmocka_unit_test(other_files_and_games_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
