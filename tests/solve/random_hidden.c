/* Random rulesets with a hidden piece must mean the same to both methods of the solver, to the
 * verifier, and to a naive solver that prunes nothing. PURSUIT_SEEDS=FIRST..LAST tries others. */
#include "../support/command.h"
#include "solve/hidden/hidden.h"
#include "solve/solution.h"

#include <lauxlib.h>
#include <lualib.h>

#define MOST_POSITIONS 60

typedef struct {
  lua_State *lua; /* the naive solver's function is on top of its stack */
  guint seed;
  const char *source, *method;
  PursuitRuleset *ruleset;
  PursuitSolution *solution;
} HiddenTrial;

static void compare_value(const HiddenTrial *trial, const PursuitPosition *position,
                          PursuitValue value) {
  g_autoptr(GString) key = g_string_new(NULL);
  g_string_printf(key, "%u", pursuit_position_turn(position) + 1);
  for (guint field = 0; field < position->game->rules->field_count; field++) {
    g_autofree char *text = pursuit_position_text(position, field);
    g_string_append_printf(key, " %s", text);
  }
  lua_pushvalue(trial->lua, -1);
  lua_pushstring(trial->lua, key->str);
  lua_pushinteger(trial->lua, pursuit_position_plies_left(position));
  lua_call(trial->lua, 2, 1);
  g_autoptr(GString) found =
      g_string_new(pursuit_ruleset_winner_name(trial->ruleset, value.winner));
  if (value.plies >= 0) g_string_append_printf(found, " in %d", (int)value.plies);
  expect(trial, g_str_equal(found->str, lua_tostring(trial->lua, -1)), "%s is %s, not %s", key->str,
         lua_tostring(trial->lua, -1), found->str);
  lua_pop(trial->lua, 1);
}

/* A random walk, which begins again whenever the game ends. */
static void compare_positions(const HiddenTrial *trial, const PursuitPosition *start) {
  g_autoptr(GRand) random = g_rand_new_with_seed(trial->seed);
  g_autoptr(PursuitPosition) now = pursuit_position_copy(start);
  for (guint i = 0; i < MOST_POSITIONS; i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) moves = pursuit_solution_moves(trial->solution, now, &error);
    g_autofree char *ending = NULL;
    PursuitValue value = {0};
    expect(trial,
           moves && pursuit_solution_probe(trial->solution, now, &value, &error) &&
               pursuit_position_ending(now, &ending, &error),
           "%s", error->message);
    compare_value(trial, now, value);
    expect(trial, !ending == (moves->len > 0), "%u moves, and the ending %s", moves->len, ending);
    const PursuitPosition *next = start;
    if (moves->len) {
      PursuitValue best = g_array_index(moves, PursuitMove, 0).value;
      expect(trial, best.winner == value.winner && best.plies == value.plies, "%s",
             "the best move changes the value");
      next = g_array_index(moves, PursuitMove, g_rand_int_range(random, 0, moves->len)).position;
      g_autoptr(GArray) hops = pursuit_position_hops(now, next, &error);
      expect(trial, hops, "%s", error->message);
    }
    pursuit_position_free(now);
    now = pursuit_position_copy(next);
  }
}

static void compare_line(const HiddenTrial *trial, const PursuitPosition *start) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) line = pursuit_solution_line(trial->solution, start, &error);
  expect(trial, line, "%s", error->message);
  gint64 plies = pursuit_solution_value(trial->solution).plies;
  const PursuitPosition *last = line->pdata[line->len - 1];
  expect(trial, plies < 0 || last->plies == plies, "the line has %d plies", (int)last->plies);
  g_autoptr(PursuitPosition) placed = pursuit_solution_placement(trial->solution);
  expect(trial,
         !placed || pursuit_position_is_pending(placed) ||
             pursuit_position_equal(placed, line->pdata[1]),
         "%s", "the line begins with another placement");
}

/* The verifier accepts the value, and no other. */
static void compare_verifier(const HiddenTrial *trial) {
  g_autoptr(GError) error = NULL;
  expect(trial, pursuit_solution_verify(trial->solution, &error), "%s", error->message);
  Value *claim = &trial->solution->start;
  const Value truth = *claim;
  gint64 plies = value_is_forced_win(truth) ? truth.plies : 3;
  const Value lies[] = {{0, .plies = plies + 1},
                        {1, .plies = plies + 1},
                        {truth.winner, .plies = MAX(plies - 1, 0)},
                        {0, .plies = NEVER},
                        {1, .plies = NEVER},
                        {PURSUIT_DRAW, .plies = NEVER},
                        {PURSUIT_DRAW, .plies = plies}};
  for (gsize i = 0; i < G_N_ELEMENTS(lies); i++) {
    *claim = lies[i];
    if (claim->winner == truth.winner &&
        (claim->plies == truth.plies || truth.winner == PURSUIT_DRAW))
      continue;
    trial->solution->store->start = *claim;
    expect(trial, !pursuit_solution_verify(trial->solution, &error), "lie %zu was verified", i);
    assert_int_equal(error->code, PURSUIT_ERROR_CHECK);
    g_clear_error(&error);
  }
  *claim = trial->solution->store->start = truth;
}

static void compare(HiddenTrial *trial, const char *method) {
  trial->method = method;
  g_autoptr(PursuitPosition) start = pursuit_position_new(trial->solution->game);
  compare_value(trial, start, pursuit_solution_value(trial->solution));
  compare_verifier(trial);
  compare_line(trial, start);
  compare_positions(trial, start);
}

/* Returns the plies of the start, or -1. */
static gint64 run_trial(HiddenTrial *trial) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitContext) context = pursuit_context_new();
  if (strstr(trial->source, "local group"))
    pursuit_context_set_symmetry(context, PURSUIT_SYMMETRY_ON);
  g_autoptr(PursuitRuleset) ruleset = trial->ruleset =
      pursuit_ruleset_load(context, scratch_file("random.lua", trial->source), &error);
  expect(trial, ruleset, "%s", error->message);
  g_autoptr(PursuitGame) game = pursuit_game_new(ruleset, NULL, NULL, &error);
  const char *refusal = lua_tostring(trial->lua, -1);
  if (refusal) {
    /* A placement that leaves no room is an error only if the search meets it. */
    expect(trial, g_str_equal(refusal, "no room") || (error && strstr(error->message, refusal)),
           "expected an error with '%s'", refusal);
    return -1;
  }
  g_autoptr(PursuitSolution) solution = trial->solution =
      game ? pursuit_solve(game, 0, &error) : NULL;
  expect(trial, solution, "%s", error->message);
  compare(trial, "the usual method");

  store_free(solution->store);
  pursuit_context_set_solver(game->context, PURSUIT_SOLVER_SEARCH);
  solution->store = hidden_solve(game, &error);
  expect(trial, solution->store, "%s", error->message);
  solution->start = solution->store->start;
  compare(trial, "the forward method");
  return pursuit_solution_value(solution).plies;
}

static void try_seeds(Seeds seeds, const char *generator, const char *options) {
  guint long_games = 0;
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  for (guint seed = seeds.first; seed <= seeds.last; seed++, lua_settop(lua, 0)) {
    g_autofree char *script = g_strdup_printf("package.path = 'tests/rules/?.lua'\n"
                                              "local source = require '%s' (%u, %s)\n"
                                              "return source, require 'naive_hidden' (source)",
                                              generator, seed, options);
    if (luaL_dostring(lua, script)) fail_msg("seed %u: %s", seed, lua_tostring(lua, -1));
    long_games +=
        run_trial(&(HiddenTrial){lua, seed, lua_tostring(lua, 1), .method = "loading"}) > 2;
  }
  lua_close(lua);
  print_message("# %u wins of over two plies\n", long_games);
  assert_true(long_games >= MIN((seeds.last - seeds.first) / 15, 4));
}

static void the_solver_agrees_with_a_naive_one(G_GNUC_UNUSED void **state) {
  try_seeds(seeds_to_try(60), "random_hidden", "nil");
}

static void so_it_does_on_board_games(G_GNUC_UNUSED void **state) {
  try_seeds(seeds_to_try(30), "board_ruleset", "{ hidden = true }");
}

static void so_it_does_with_symmetry(G_GNUC_UNUSED void **state) {
  try_seeds(seeds_to_try(30), "random_hidden", "true");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_solver_agrees_with_a_naive_one),
                                     cmocka_unit_test(so_it_does_on_board_games),
                                     cmocka_unit_test(so_it_does_with_symmetry)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
