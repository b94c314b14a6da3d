/* Random games of chance, against a naive solver that works in exact fractions.
 * PURSUIT_SEEDS=FIRST..LAST tries other seeds. */
#include "../support/command.h"

#include <lauxlib.h>
#include <lualib.h>
#include <math.h>
#include <pursuit/pursuit.h>

#include "fraction.h"
#include "naive_key.h"

/* Every fourth board is large enough for a column piece. */
#define SETUP                                                                                      \
  "package.path = 'tests/rules/?.lua'\n"                                                           \
  "local generate, solve = require(GENERATOR), require 'naive_chance'\n"                           \
  "local shapes = { { 8, 2, 1 }, { 4, 3, 1 }, { 5, 2, 3 }, { 3, 4, 1 } }\n"                        \
  "function try(seed)\n"                                                                           \
  "  local size, slots, values = table.unpack(shapes[seed % 4 + 1])\n"                             \
  "  if GENERATOR == 'board_ruleset' then size = { chance = true } end\n"                          \
  "  local source = generate(seed, size, slots, values, true)\n"                                   \
  "  return source, solve(source)\n"                                                               \
  "end"

typedef struct {
  lua_State *lua; /* the exact values are on top of its stack */
  guint seed;
  const char *source, *method;
  PursuitRuleset *ruleset;
  PursuitGame *game;
  PursuitSolution *solution;
  guint64 counts[3], uncertain, timed; /* the last two add up over the seeds */
  PursuitSymmetry symmetry;
  guint on_orbits;
} ChanceTrial;

static gboolean are_close(PursuitOdds a, PursuitOdds b, double tolerance) {
  return fabs(a.chance - b.chance) <= tolerance &&
         fabs(a.expected - b.expected) <= tolerance * MAX(1, a.expected / 100);
}

/* The best move must keep the value, and the outcomes of a roll must average to it. */
static void check_moves(const ChanceTrial *trial, const char *key, const PursuitPosition *position,
                        PursuitOdds odds) {
  g_autoptr(GArray) moves = pursuit_solution_moves(trial->solution, position, NULL);
  expect(trial, moves, "%s has no list of moves", key);
  PursuitOdds sum = {0, 0};
  for (guint i = 0; i < moves->len && (i == 0 || pursuit_position_is_random(position)); i++) {
    const PursuitMove *move = &g_array_index(moves, PursuitMove, i);
    PursuitOdds own;
    assert_true(pursuit_solution_move_odds(trial->solution, position, move, &own, NULL));
    sum.chance += pursuit_position_probability(move->position) * own.chance;
    sum.expected += pursuit_position_probability(move->position) * own.expected;
  }
  if (odds.expected < 0) sum.expected = -1;
  expect(trial, !moves->len || are_close(odds, sum, 2e-9), "the moves of %s give %.12g and %.12g",
         key, sum.chance, sum.expected);
}

static void check_value(ChanceTrial *trial, const char *key, const PursuitPosition *position,
                        PursuitValue value) {
  lua_State *lua = trial->lua;
  expect(trial, lua_getfield(lua, -1, key) == LUA_TTABLE, "%s is no position", key);
  lua_getfield(lua, -1, "winner");
  lua_getfield(lua, -2, "chance");
  lua_getfield(lua, -3, "expected");
  PursuitOdds exact = {lua_tonumber(lua, -2), lua_tonumber(lua, -1)}, odds;
  const char *winner = pursuit_ruleset_winner_name(trial->ruleset, value.winner);
  assert_true(pursuit_solution_odds(trial->solution, position, &odds, NULL));
  expect(trial, g_str_equal(winner, lua_tostring(lua, -3)) && are_close(exact, odds, 1e-9),
         "%s is %s, %.12g, %.12g, not %s, %.12g, %.12g", key, lua_tostring(lua, -3), exact.chance,
         exact.expected, winner, odds.chance, odds.expected);
  lua_pop(lua, 4);
  trial->uncertain += value.winner == PURSUIT_DRAW && exact.chance != 0.5;
  trial->timed += exact.expected != floor(exact.expected);
  check_moves(trial, key, position, odds);
}

static gboolean check_position(const PursuitPosition *position, PursuitValue value, gpointer data) {
  ChanceTrial *trial = data;
  g_autofree char *key = naive_key(trial->game, position);
  check_value(trial, key, position, value);
  trial->counts[value.winner]++;
  return TRUE;
}

static void check_game(ChanceTrial *trial) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitContext) context = pursuit_context_new();
  pursuit_context_set_symmetry(context, trial->symmetry);
  g_autoptr(PursuitRuleset) ruleset = trial->ruleset =
      pursuit_ruleset_load(context, scratch_file("random.lua", trial->source), &error);
  expect(trial, ruleset, "%s", error->message);
  g_autoptr(PursuitGame) game = trial->game = pursuit_game_new(ruleset, NULL, NULL, &error);
  g_autoptr(PursuitSolution) solution = trial->solution =
      game ? pursuit_solve(game, 0, &error) : NULL;
  expect(trial, !solution == lua_isnil(trial->lua, -1), "%s",
         error ? error->message : "a game with no valid start was solved");
  if (!solution) return;
  const char *reason;
  assert_int_equal(pursuit_solution_solver(solution, &reason), PURSUIT_SOLVER_CHANCE);
  trial->on_orbits += g_str_has_suffix(reason, " symmetries");

  g_autoptr(PursuitPosition) start = pursuit_position_new(game);
  check_value(trial, "start", start, pursuit_solution_value(solution));
  guint64 counts[3] = {0}, keys = 0;
  memset(trial->counts, 0, sizeof trial->counts);
  gboolean done = pursuit_solution_verify(solution, &error) &&
                  pursuit_solution_count(solution, counts, &error) &&
                  pursuit_solution_foreach(solution, check_position, trial, &error) &&
                  pursuit_solution_verify(solution, &error);
  expect(trial, done, "%s", error->message);
  for (lua_pushnil(trial->lua); lua_next(trial->lua, -2); lua_pop(trial->lua, 1)) keys++;
  expect(trial,
         !memcmp(counts, trial->counts, sizeof counts) &&
             counts[0] + counts[1] + counts[2] == keys - 1,
         "%s", "the counts differ");
}

static ChanceTrial try_seeds(Seeds seeds, const char *generator, PursuitSymmetry symmetry) {
  ChanceTrial trial = {.lua = luaL_newstate(), .method = "chance", .symmetry = symmetry};
  lua_State *lua = trial.lua;
  luaL_openlibs(lua);
  fraction_install(lua);
  lua_pushstring(lua, generator);
  lua_setglobal(lua, "GENERATOR");
  if (luaL_dostring(lua, SETUP)) fail_msg("%s", lua_tostring(lua, -1));

  for (trial.seed = seeds.first; trial.seed <= seeds.last; trial.seed++, lua_settop(lua, 0)) {
    lua_getglobal(lua, "try");
    lua_pushinteger(lua, trial.seed);
    if (lua_pcall(lua, 1, 2, 0) != LUA_OK)
      fail_msg("seed %u: %s", trial.seed, lua_tostring(lua, -1));
    trial.source = lua_tostring(lua, -2);
    check_game(&trial);
  }
  lua_close(lua);
  print_message("# %u uncertain positions, and %u whose expected length is a fraction\n",
                (guint)trial.uncertain, (guint)trial.timed);
  return trial;
}

static void the_solver_agrees_with_exact_fractions(G_GNUC_UNUSED void **state) {
  Seeds seeds = seeds_to_try(24);
  ChanceTrial trial = try_seeds(seeds, "random_ruleset", PURSUIT_SYMMETRY_AUTO);
  assert_true(trial.uncertain >= 2 * (guint64)(seeds.last - seeds.first));
  assert_true(trial.timed >= 2 * (guint64)(seeds.last - seeds.first));
}

static void so_it_does_on_orbits(G_GNUC_UNUSED void **state) {
  Seeds seeds = seeds_to_try(24);
  assert_true(try_seeds(seeds, "symmetric_ruleset", PURSUIT_SYMMETRY_ON).on_orbits >
              (seeds.last - seeds.first) / 4);
}

static void so_it_does_on_board_games(G_GNUC_UNUSED void **state) {
  assert_true(try_seeds(seeds_to_try(18), "board_ruleset", PURSUIT_SYMMETRY_AUTO).uncertain > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_solver_agrees_with_exact_fractions),
                                     cmocka_unit_test(so_it_does_on_orbits),
                                     cmocka_unit_test(so_it_does_on_board_games)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
