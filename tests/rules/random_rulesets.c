/* Random rulesets must mean the same to both solvers and to a naive interpreter written in Lua.
 * PURSUIT_SEEDS=FIRST..LAST tries other seeds. */
#include "../support/command.h"

#include <lauxlib.h>
#include <lualib.h>
#include <pursuit/pursuit.h>

#include "export.h"
#include "naive_key.h"
#include "solve/attract/attract.h"
#include "solve/solution.h"

typedef struct {
  lua_State *lua; /* the naive values are on top of its stack */
  guint seed;
  const char *source;
  const char *method;
  PursuitRuleset *ruleset;
  PursuitGame *game;
  PursuitSolution *solution;
  guint64 counts[3];
  PursuitSymmetry symmetry;
  gboolean is_portable;      /* it keeps to the kernels that serve every processor */
  gboolean explores;         /* it takes exploring for the counts, where the planner would not */
  guint on_orbits, on_ranks; /* how many solvers used symmetry, or ranks with it */
} Trial;

static void check_value(const Trial *trial, const char *key, const PursuitPosition *position,
                        PursuitValue value) {
  lua_State *lua = trial->lua;
  expect(trial, lua_getfield(lua, -1, key) == LUA_TTABLE, "%s is no position", key);
  lua_getfield(lua, -1, "winner");
  lua_getfield(lua, -2, "plies");
  const char *winner = pursuit_ruleset_winner_name(trial->ruleset, value.winner);
  expect(trial, g_str_equal(winner, lua_tostring(lua, -2)) && value.plies == lua_tointeger(lua, -1),
         "%s is %s in %d, not %s in %d", key, lua_tostring(lua, -2), (int)lua_tointeger(lua, -1),
         winner, (int)value.plies);
  gint64 cost, naive_cost = lua_getfield(lua, -3, "cost") == LUA_TNIL ? -1 : lua_tointeger(lua, -1);
  assert_true(pursuit_solution_cost(trial->solution, position, &cost, NULL));
  expect(trial, cost == naive_cost, "%s costs %" G_GINT64_FORMAT ", not %" G_GINT64_FORMAT, key,
         naive_cost, cost);
  lua_pop(lua, 4);
}

static gboolean check_position(const PursuitPosition *position, PursuitValue value, gpointer data) {
  Trial *trial = data;
  g_autofree char *key = naive_key(trial->game, position);
  check_value(trial, key, position, value);
  trial->counts[value.winner]++;
  return TRUE;
}

static guint64 count_naive_positions(lua_State *lua) {
  guint64 keys = 0;
  for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) keys++;
  return keys - 1; /* the start */
}

/* Best play costs what the start is said to cost, and the library can tell each of its moves. */
static void check_line(const Trial *trial, const PursuitPosition *start) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) line = pursuit_solution_line(trial->solution, start, &error);
  expect(trial, line, "%s", error->message);
  for (guint i = 1; i < line->len; i++) {
    g_autoptr(GArray) hops = pursuit_position_hops(line->pdata[i - 1], line->pdata[i], &error);
    expect(trial, hops, "%s", error->message);
  }
  gint64 cost, paid = pursuit_position_cost(line->pdata[line->len - 1]);
  assert_true(pursuit_solution_cost(trial->solution, start, &cost, NULL));
  expect(trial, cost < 0 || cost == paid, "the line costs %" G_GINT64_FORMAT, paid);
}

static void check_solution(Trial *trial, PursuitSolution *solution) {
  g_autoptr(GError) error = NULL;
  guint64 counts[3];
  memset(trial->counts, 0, sizeof trial->counts);
  trial->solution = solution;
  g_autoptr(PursuitPosition) start = pursuit_position_new(trial->game);
  check_value(trial, "start", start, pursuit_solution_value(solution));
  check_line(trial, start);
  gboolean done = pursuit_solution_count(solution, counts, &error) &&
                  pursuit_solution_foreach(solution, check_position, trial, &error) &&
                  pursuit_solution_verify(solution, &error);
  expect(trial, done, "%s", error->message);
  expect(trial, memcmp(counts, trial->counts, sizeof counts) == 0, "%s", "the counts differ");
  expect(trial, counts[0] + counts[1] + counts[2] == count_naive_positions(trial->lua), "%s",
         "positions are missing");
  g_autofree char *fault = export_fault(trial->ruleset, solution, trial->seed % 2);
  expect(trial, !fault, "%s", fault);
}

/* An explored game has counted what play can reach. Any other is explored again for that. */
static void check_reachable_counts(Trial *trial) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitSolution) solution =
      pursuit_solve(trial->game, PURSUIT_SOLVE_REACHABLE | PURSUIT_SOLVE_COUNTS, &error);
  guint64 counts[3];
  memset(trial->counts, 0, sizeof trial->counts);
  trial->solution = solution;
  gboolean done = solution && pursuit_solution_count(solution, counts, &error) &&
                  pursuit_solution_foreach(solution, check_position, trial, &error);
  expect(trial, done, "%s", error->message);
  expect(trial, memcmp(counts, trial->counts, sizeof counts) == 0, "%s",
         "the reachable counts differ");
}

/* The tables say which positions there are. The search must give each the same value and moves. */
static gboolean check_searched_position(const PursuitPosition *position,
                                        G_GNUC_UNUSED PursuitValue value, gpointer data) {
  Trial *trial = data;
  g_autoptr(GError) error = NULL;
  PursuitValue searched;
  expect(trial, pursuit_solution_probe(trial->solution, position, &searched, &error), "%s",
         error->message);
  return check_position(position, searched, trial);
}

static void assert_same_line(const Trial *trial, PursuitSolution *expected,
                             const PursuitPosition *from) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) line = pursuit_solution_line(trial->solution, from, &error);
  expect(trial, line, "%s", error->message);
  g_autoptr(GPtrArray) full = pursuit_solution_line(expected, from, NULL);
  gboolean is_same = line->len == full->len;
  for (guint i = 0; is_same && i < line->len; i++)
    is_same = pursuit_position_equal(line->pdata[i], full->pdata[i]) &&
              pursuit_position_cost(line->pdata[i]) == pursuit_position_cost(full->pdata[i]);
  expect(trial, is_same, "%s", "the line differs from that of a full solve");
}

static void check_search(Trial trial, PursuitSolution *tables) {
  g_autoptr(GError) error = NULL;
  PursuitContext *context = trial.game->context;
  PursuitSolver usual = context->solver;
  trial.method = "search";
  pursuit_context_set_solver(context, PURSUIT_SOLVER_SEARCH);
  g_autoptr(PursuitSolution) search = trial.solution =
      pursuit_solve(trial.game, trial.seed % 2 ? PURSUIT_SOLVE_VERIFIED : 0, &error);
  pursuit_context_set_solver(context, usual);
  expect(&trial, search, "%s", error->message);
  expect(&trial,
         values_agree(&search->start, &tables->start) &&
             !state_compare(trial.game->rules, &search->placed, &tables->placed),
         "%s", "the start or its placement differs from that of a full solve");
  g_autoptr(PursuitPosition) start = pursuit_position_new(trial.game);
  assert_same_line(&trial, tables, start);
  expect(&trial,
         pursuit_solution_foreach(tables, check_searched_position, &trial, &error) &&
             pursuit_solution_verify(search, &error),
         "%s", error->message);
}

static void explore_every_position(const Trial *trial, PursuitSolution *solution) {
  g_autoptr(GError) error = NULL;
  Store *store = NULL;
  for (guint findings = 0; !store;) {
    expect(trial, !error || game_should_retry(trial->game, findings, &error), "%s", error->message);
    findings = game_findings(trial->game);
    Tables tables;
    assert_true(tables_lower(&tables, trial->game, NULL));
    store = explored_solve(&tables, &(Problem){NULL, TRUE, G_MAXSIZE, .column = NO_PIECE}, &error);
    tables_clear(&tables);
  }
  store_free(solution->store);
  solution->store = store;
}

/* FALSE if the ruleset has no valid start, or this solver cannot run it. */
static gboolean check_solver(Trial *trial, const char *path, PursuitSolver solver) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitContext) context = pursuit_context_new();
  pursuit_context_set_solver(context, solver);
  pursuit_context_set_threads(context, 1);
  pursuit_context_set_symmetry(context, trial->symmetry);
  if (trial->is_portable) context->widest = VECTORS_PORTABLE;
  trial->method = solver == PURSUIT_SOLVER_TILE ? "tile" : solver ? "explicit" : "automatic";
  g_autoptr(PursuitRuleset) ruleset = trial->ruleset = pursuit_ruleset_load(context, path, &error);
  expect(trial, ruleset, "%s", error->message);
  g_autoptr(PursuitGame) game = trial->game = pursuit_game_new(ruleset, NULL, NULL, &error);
  PursuitSolveFlags flags = trial->seed % 4; /* each way to ask for more later */
  g_autoptr(PursuitSolution) solution = game ? pursuit_solve(game, flags, &error) : NULL;

  if (lua_isnil(trial->lua, -1)) {
    expect(trial, !solution, "%s", "a game with no valid start was solved");
    return FALSE;
  }
  const char *problem = error ? error->message : "";
  if (solver == PURSUIT_SOLVER_TILE && game && strstr(problem, "tile solver")) return FALSE;
  expect(trial, solution, "%s", problem);
  g_assert(game);
  if (trial->explores) explore_every_position(trial, solution);
  check_solution(trial, solution);
  if (solver == PURSUIT_SOLVER_EXPLICIT) check_search(*trial, solution);
  if (trial->seed % 3 == 0) check_reachable_counts(trial);
  const char *reason;
  trial->on_orbits += pursuit_solution_solver(solution, &reason) == PURSUIT_SOLVER_SYMMETRY;
  trial->on_ranks += strstr(reason, "on the board, which has") != NULL;
  return TRUE;
}

static void call_module(lua_State *lua, const char *name) {
  lua_getglobal(lua, name);
  lua_pushvalue(lua, -2);
  if (lua_pcall(lua, 1, 1, 0) != LUA_OK) fail_msg("%s", lua_tostring(lua, -1));
}

static lua_State *load_modules(const char *generator) {
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  g_autofree char *setup = g_strdup_printf("package.path = 'tests/rules/?.lua'\n"
                                           "generate, solve = require '%s', require 'naive_solver'",
                                           generator);
  if (luaL_dostring(lua, setup)) fail_msg("%s", lua_tostring(lua, -1));
  return lua;
}

static Trial begin_trial(lua_State *lua, guint seed) {
  lua_settop(lua, 0);
  lua_pushinteger(lua, seed);
  call_module(lua, "generate");
  Trial trial = {.lua = lua, .seed = seed, .source = lua_tostring(lua, -1)};
  call_module(lua, "solve");
  return trial;
}

static void solvers_agree_with_the_naive_interpreter(G_GNUC_UNUSED void **state) {
  Seeds seeds = seeds_to_try(150);
  guint on_explicit = 0, on_tile = 0;
  lua_State *lua = load_modules("random_ruleset");
  for (guint seed = seeds.first; seed <= seeds.last; seed++) {
    Trial trial = begin_trial(lua, seed);
    const char *path = scratch_file("random.lua", trial.source);
    on_explicit += check_solver(&trial, path, PURSUIT_SOLVER_EXPLICIT);
    on_tile += check_solver(&trial, path, PURSUIT_SOLVER_TILE);
  }
  lua_close(lua);
  print_message("# %u games on the explicit solver, %u on the tile solver\n", on_explicit, on_tile);
  assert_true(on_explicit > (seeds.last - seeds.first) / 2);
  assert_true(on_tile > (seeds.last - seeds.first) / 2);
}

static void so_do_the_solvers_on_orbits(G_GNUC_UNUSED void **state) {
  Seeds seeds = seeds_to_try(45);
  guint on_orbits = 0;
  lua_State *lua = load_modules("symmetric_ruleset");
  for (guint seed = seeds.first; seed <= seeds.last; seed++) {
    Trial trial = begin_trial(lua, seed);
    const char *path = scratch_file("random.lua", trial.source);
    trial.symmetry = PURSUIT_SYMMETRY_ON;
    check_solver(&trial, path, PURSUIT_SOLVER_AUTO);
    check_solver(&trial, path, PURSUIT_SOLVER_EXPLICIT);
    on_orbits += trial.on_orbits;
  }
  lua_close(lua);
  print_message("# %u solves on orbits\n", on_orbits);
  assert_true(on_orbits > (seeds.last - seeds.first) / 2);
}

static void so_they_do_on_board_games(G_GNUC_UNUSED void **state) {
  Seeds seeds = seeds_to_try(48);
  guint on_tile = 0, on_ranks = 0;
  lua_State *lua = load_modules("board_ruleset");
  for (guint seed = seeds.first; seed <= seeds.last; seed++) {
    Trial trial = begin_trial(lua, seed);
    const char *path = scratch_file("random.lua", trial.source);
    on_tile += check_solver(&trial, path, PURSUIT_SOLVER_TILE);
    trial.is_portable = seed % 2;
    check_solver(&trial, path, PURSUIT_SOLVER_EXPLICIT);
    trial.is_portable = !trial.is_portable;
    trial.symmetry = PURSUIT_SYMMETRY_ON;
    check_solver(&trial, path, PURSUIT_SOLVER_AUTO);
    on_ranks += trial.on_ranks;
    trial.symmetry = PURSUIT_SYMMETRY_OFF;
    trial.explores = TRUE;
    check_solver(&trial, path, PURSUIT_SOLVER_AUTO);
  }
  lua_close(lua);
  print_message("# %u games on the tile solver, %u on ranks with symmetry\n", on_tile, on_ranks);
  assert_true(on_tile > (seeds.last - seeds.first) / 5);
  assert_true(on_ranks > (seeds.last - seeds.first) / 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(solvers_agree_with_the_naive_interpreter),
                                     cmocka_unit_test(so_do_the_solvers_on_orbits),
                                     cmocka_unit_test(so_they_do_on_board_games)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
