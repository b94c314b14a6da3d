/* A ruleset cannot reach outside, run for ever, eat the memory, or vary from run to run. */
#include "play.h"

#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/context.h"

#define LOOP "while true do end"

static void assert_stopped(const char *ruleset, const char *cause) {
  assert_failure(ruleset, "path:2", NULL, PURSUIT_ERROR_LIMIT, cause);
}

/* The script runs to its end, where it raises `expected`. */
static void assert_shows(const char *expression, const char *expected) {
  g_autofree char *text = g_strdup_printf("error('<' .. tostring(%s) .. '>')", expression);
  g_autofree char *part = g_strdup_printf("game.lua:1: <%s>", expected);
  assert_failure(text, NULL, NULL, PURSUIT_ERROR_INPUT, part);
}

static void nothing_reaches_outside(G_GNUC_UNUSED void **state) {
  const char *const withheld[] = {"io",        "os",          "debug",  "package",
                                  "load",      "loadfile",    "dofile", "pcall",
                                  "xpcall",    "coroutine",   "warn",   "collectgarbage",
                                  "('').dump", "math.random", "_G.io",  "string.dump"};
  for (guint i = 0; i < G_N_ELEMENTS(withheld); i++) assert_shows(withheld[i], "nil");
  assert_failure("require 'io'", NULL, NULL, PURSUIT_ERROR_INPUT, "no bundled ruleset 'io'");
  assert_failure("require 'host'", NULL, NULL, PURSUIT_ERROR_INPUT, "no bundled ruleset 'host'");
  assert_failure("require '../x'", NULL, NULL, PURSUIT_ERROR_INPUT, "a file in this folder");
  assert_failure("\x1bLua bytecode", NULL, NULL, PURSUIT_ERROR_INPUT, "binary chunk");
  assert_failure("setmetatable({}, { __gc = function() " LOOP " end })", NULL, NULL,
                 PURSUIT_ERROR_INPUT, "game.lua:1: a ruleset may not use __gc");
}

static void memory_is_bounded(G_GNUC_UNUSED void **state) {
  assert_stopped("local s = 'x' while true do s = s .. s end", "the rules ran out of memory");
  assert_stopped(game_with("local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e5):sub(i) end"),
                 "the rules ran out of memory");
  assert_stopped("local _ = ('x'):rep(1 << 31)", "game.lua:1: the rules ran out of memory");
  assert_stopped("local _ = (''):rep(1 << 20, ('x'):rep(1 << 20))", "the rules ran out of memory");
}

static void honest_patterns_are_left_alone(G_GNUC_UNUSED void **state) {
  assert_shows("('abcdefghi,'):rep(100):match('(.-),(.-),(.-),(.-),')", "abcdefghi");
  assert_shows("select(2, ('row\\n'):rep(1e5):gsub('(.-)\\n', ''))", "100000");
  assert_shows("(''):rep(1 << 62)", "");
  assert_shows("('12, 34'):match('^(%d+)%s*,%s*(%d+)$')", "12");
  assert_shows("select(2, ('row\\n'):rep(1e5):gsub('[^\\n]+', ''))", "100000");
  assert_shows("select(2, ('10 21\\n'):rep(1e4):gsub('(%d+)%s+(%d+)%s', ''))", "10000");
}

static void cancel(G_GNUC_UNUSED const char *line, gpointer context) {
  pursuit_context_set_cancelled(context, TRUE);
}

static void loading_can_be_cancelled_or_timed_out(G_GNUC_UNUSED void **state) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autoptr(GError) cancelled = NULL;
  g_autoptr(GError) late = NULL;
  const char *path = scratch_file("game.lua", "local _ <close> = setmetatable({}, { __close = "
                                              "function() " LOOP " end }) print() " LOOP);
  pursuit_context_set_print(context, cancel, context);
  assert_null(pursuit_ruleset_load(context, path, &cancelled));
  assert_int_equal(cancelled->code, PURSUIT_ERROR_CANCELLED);

  pursuit_context_set_cancelled(context, FALSE);
  pursuit_context_set_print(context, NULL, NULL);
  pursuit_context_set_timeout(context, 0.01);
  assert_null(pursuit_ruleset_load(context, path, &late));
  assert_contains(late->message, "--timeout");
}

static void an_endless_callback_is_stopped(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played =
      play(game_with("return { turns = { 'a' }, pieces = { P.piece { 'a', start = 0,\n"
                     "moves = function(v) while v == 2 do end return {} end } } }"),
           "path:2", NULL);
  assert_no_error(played->error);
  g_autoptr(PursuitGraph) longer = read_graph("path:3");
  played->context->patience = 200 * G_TIME_SPAN_MILLISECOND;
  assert_null(pursuit_game_new(played->ruleset, longer, NULL, &played->error));
  assert_int_equal(played->error->code, PURSUIT_ERROR_LIMIT);
  assert_contains(played->error->message, "game.lua:4: the rules ran for over 0.2 s");

  played->context->patience = G_TIME_SPAN_MINUTE;
  g_autoptr(PursuitGame) again = pursuit_game_new(played->ruleset, played->graph, NULL, NULL);
  assert_non_null(again);
}

enum { STOPPED_BY_HOOK = 41, TOLD_OF_RUNAWAY };

static void tick(G_GNUC_UNUSED int signal_number) {
  /* NOLINTNEXTLINE(bugprone-signal-handler): it is made to be called there. */
  const char *runaway = pursuit_tick();
  if (runaway) _exit(strstr(runaway, "game.lua:4") ? TOLD_OF_RUNAWAY : EXIT_FAILURE);
}

static void start_ticks(G_GNUC_UNUSED const char *line, gpointer context) {
  ((PursuitContext *)context)->patience = G_TIME_SPAN_MILLISECOND;
  signal(SIGVTALRM, tick);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0, 5000}, {0, 5000}}, NULL);
}

/* How a process ends whose rules run `endless` after many short calls, under a timer as in the
 * engine. The timer starts only then, so that a slow machine changes nothing. */
static int end_under_ticks(const char *endless) {
  g_autofree char *body = g_strdup_printf(
      "return { turns = { 'a' }, pieces = { P.piece { 'a', start = 0,\n"
      "moves = function(v) if v == 2000 then print 'now' %s end return {} end } } }",
      endless);
  g_autoptr(Play) played = play(game_with(body), "path:2", NULL);
  g_autoptr(PursuitGraph) longer = read_graph("path:2001");
  pursuit_context_set_ticking(played->context, TRUE);
  pursuit_context_set_print(played->context, start_ticks, played->context);
  pid_t child = fork();
  if (child == 0) {
    gboolean stopped = !pursuit_game_new(played->ruleset, longer, NULL, &played->error) &&
                       strstr(played->error->message, "game.lua:4: the rules ran for over 0.001 s");
    _exit(stopped ? STOPPED_BY_HOOK : EXIT_FAILURE);
  }
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  return WEXITSTATUS(status);
}

static void ticks_stop_a_loop_and_tell_of_a_pattern(G_GNUC_UNUSED void **state) {
  assert_int_equal(end_under_ticks(LOOP), STOPPED_BY_HOOK);
  assert_int_equal(end_under_ticks("local _ = ('a'):rep(60):find(('a*'):rep(30) .. 'b')"),
                   TOLD_OF_RUNAWAY);
}

static void the_engine_ends_a_pattern_by_its_deadline(G_GNUC_UNUSED void **state) {
  const char *path =
      scratch_file("game.lua", game_with("local _ = ('a'):rep(60):find(('a*'):rep(30) .. 'b')"));
  g_autoptr(Outcome) outcome = run_command("engine %s path:3 --timeout 0.1", path);
  assert_int_equal(outcome->status, PURSUIT_ERROR_LIMIT);
  assert_contains(
      outcome->err,
      "engine: path:3: over the time limit of 0.1 s (--timeout) while running the rules");
}

static void order_is_fixed(G_GNUC_UNUSED void **state) {
  assert_shows("(function() local s = '' for k in pairs { z = 1, 'x', a = 1, [true] = 1, [-1] = 1, "
               "m = 1 } do s = s .. tostring(k) end return s end)()",
               "-11amztrue");
  assert_shows("next({ z = 1, a = 1, m = 1 }) .. next({ z = 1, a = 1, m = 1 }, 'a')", "am");
  assert_shows("(function() local t = {} for i = 1, 999 do t[i] = i end "
               "table.sort(t, function(a, b) return a % 2 < b % 2 end) "
               "return table.concat(t, ' ', 498, 501) end)()",
               "996 998 1 3");
  assert_failure("pairs { [{}] = 1, [{}] = 2 }", NULL, NULL, PURSUIT_ERROR_INPUT,
                 "a table key has no fixed order");
}

static void collect_line(const char *line, gpointer lines) {
  g_string_append_printf(lines, "[%s]", line);
}

static void print_goes_to_the_context(G_GNUC_UNUSED void **state) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autoptr(GString) lines = g_string_new(NULL);
  pursuit_context_set_print(context, collect_line, lines);
  g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(
      context, scratch_file("game.lua", "print(1, nil, 'a\\nb') return require 'cops'"), NULL);
  assert_non_null(ruleset);
  assert_string_equal(lines->str, "[1\tnil\ta][b]");
}

/* Each allocation gets its turn to fail; the sanitizers see what that leaks or breaks. */
static void running_out_of_memory_anywhere_is_clean(G_GNUC_UNUSED void **state) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autoptr(PursuitGraph) graph = read_graph("path:4");
  const char *path = scratch_file(
      "game.lua",
      "local known = {} return require 'pursuit'.extend('catmouse', { amend = function(rules, "
      "graph) "
      "rules.pieces.cat.moves = function(v) known[v] = graph.out(v) return known[v] end end })");
  guint failures = 0;
  for (context->lua_memory = 0;; context->lua_memory += 320, failures++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, path, &error);
    g_autoptr(PursuitGame) game = ruleset ? pursuit_game_new(ruleset, graph, NULL, &error) : NULL;
    if (game) break;
    assert_int_equal(error->code, PURSUIT_ERROR_LIMIT);
  }
  assert_true(failures > 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nothing_reaches_outside),
      cmocka_unit_test(memory_is_bounded),
      cmocka_unit_test(honest_patterns_are_left_alone),
      cmocka_unit_test(loading_can_be_cancelled_or_timed_out),
      cmocka_unit_test(an_endless_callback_is_stopped),
      cmocka_unit_test(ticks_stop_a_loop_and_tell_of_a_pattern),
      cmocka_unit_test(the_engine_ends_a_pattern_by_its_deadline),
      cmocka_unit_test(order_is_fixed),
      cmocka_unit_test(print_goes_to_the_context),
      cmocka_unit_test(running_out_of_memory_anywhere_is_clean),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
