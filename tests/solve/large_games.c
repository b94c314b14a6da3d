/* Random rulesets on boards too large for the naive interpreter, which reach every path of the tile
 * solver. Every way of solving one must agree, and the verifier proves one of the solutions.
 * PURSUIT_SEEDS=FIRST..LAST tries other seeds, and PURSUIT_SLOW_TESTS=1 also the slowest games. */
#include "../support/command.h"

#include <lauxlib.h>
#include <lualib.h>
#include <pursuit/pursuit.h>
#include <stdio.h>

#include "base/context.h"
#include "game/moves.h"

/* The tile solver runs any game when it is told to, but some only with a word for each position. */
#define MEMORY (16 << 20)
#define MOST_POSITIONS 1000000

/* A few random games take as long as all the others together, so they are left out. */
#define FEW_CALLS 200000
#define FEW_MOVES 500000
#define FEW_MOVES_EACH 8 /* more, for each position */
#define SAMPLES 64       /* positions from which a game's moves are estimated */
#define MIX "local function mix(salt, value)"
#define TIRED "too many calls"

typedef struct {
  guint vertices, slots, seeds;
  guint values; /* the most that the variables have together; 0 for no variables */
} Size;

typedef struct {
  enum { COMPARE, MEASURE, PROVE } task;
  PursuitSolver solver;
  PursuitSolveFlags flags;
  Vectors vectors;
  guint threads;
  PursuitSymmetry symmetry;
} Way;

static void append_result(GString *text, PursuitSolution *solution) {
  PursuitValue value = pursuit_solution_value(solution);
  g_string_append_printf(text, "%u in %" G_GINT64_FORMAT, value.winner, value.plies);
  g_autoptr(PursuitPosition) placed = pursuit_solution_placement(solution);
  if (placed) g_string_append_printf(text, " from %u", pursuit_position_hash(placed));
}

static gboolean keep_longest(const PursuitPosition *position, PursuitValue value, gpointer data) {
  PursuitMove *longest = data;
  if (value.plies <= longest->value.plies) return TRUE;
  g_clear_pointer(&longest->position, pursuit_position_free);
  *longest = (PursuitMove){pursuit_position_copy(position), value};
  return TRUE;
}

static void check_longest(PursuitSolution *solution) {
  PursuitMove walked = {.value.plies = -1};
  g_autoptr(PursuitPosition) found = NULL;
  assert_true(pursuit_solution_foreach(solution, keep_longest, &walked, NULL));
  assert_true(pursuit_solution_longest(solution, &found, NULL));
  g_autoptr(PursuitPosition) expected = walked.position;
  assert_true(found && expected ? pursuit_position_equal(found, expected) : found == expected);
}

typedef struct {
  MoveFinder *finder;
  guint64 stride, seen, moves, most_moves;
} MoveSample;

static gboolean count_move(const State *state G_GNUC_UNUSED, gpointer data,
                           GError **error G_GNUC_UNUSED) {
  MoveSample *sample = data;
  sample->moves += sample->stride;
  return sample->moves <= sample->most_moves;
}

static gboolean sample_position(const PursuitPosition *position, PursuitValue value G_GNUC_UNUSED,
                                gpointer data) {
  MoveSample *sample = data;
  int result;
  return sample->seen++ % sample->stride ||
         move_finder_play(sample->finder, &position->state, &result, count_move, sample, NULL);
}

static guint64 effort(void) {
  return g_getenv("PURSUIT_SLOW_TESTS") ? 1000 : 1;
}

/* The verifier and the explicit solver make every move, and some games have thousands a position.
 */
static gboolean has_few_moves(PursuitGame *game, PursuitSolution *solution, guint64 positions) {
  g_autoptr(MoveFinder) finder = move_finder_new(game);
  MoveSample sample = {finder, positions / SAMPLES | 1,
                       .most_moves = effort() * (FEW_MOVES + FEW_MOVES_EACH * positions)};
  return pursuit_solution_foreach(solution, sample_position, &sample, NULL) &&
         sample.moves <= sample.most_moves;
}

/* The same game, but its functions fail once they have done much work. All of them call `mix`. */
static const char *with_few_calls(const char *source) {
  g_autofree char *counting = g_strdup_printf("local left = %" G_GUINT64_FORMAT "\n" MIX
                                              " left = left - 1 assert(left > 0, '" TIRED "')",
                                              effort() * FEW_CALLS);
  g_autoptr(GString) text = g_string_new(source);
  assert_int_equal(g_string_replace(text, MIX, counting, 1), 1);
  return scratch_file("few_calls.lua", text->str);
}

/* The start's value and the counts, or NULL if the game is too large, or not one for the solver. */
static char *solve(const char *path, Way way, GError **error) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  pursuit_context_set_solver(context, way.solver);
  pursuit_context_set_threads(context, way.threads);
  pursuit_context_set_symmetry(context, way.symmetry);
  if (way.task == MEASURE) pursuit_context_set_memory(context, MEMORY);
  context->widest = way.vectors;
  g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, path, error);
  if (!ruleset) return NULL;
  g_autoptr(PursuitGame) game = pursuit_game_new(ruleset, NULL, NULL, NULL);
  g_autoptr(PursuitSolution) solution = game ? pursuit_solve(game, way.flags, NULL) : NULL;
  guint64 counts[3];
  if (!solution || !pursuit_solution_count(solution, counts, error)) return NULL;
  GString *text = g_string_new(NULL);
  append_result(text, solution);
  for (guint i = 0; i < 3; i++) g_string_append_printf(text, ", %" G_GUINT64_FORMAT, counts[i]);

  guint64 positions = counts[0] + counts[1] + counts[2];
  gboolean ok = positions <= MOST_POSITIONS &&
                (way.task != MEASURE || has_few_moves(game, solution, positions)) &&
                (way.task != PROVE || pursuit_solution_verify(solution, error));
  if (ok && way.task == PROVE) check_longest(solution);
  return g_string_free(text, !ok);
}

static gboolean check_game(const char *source, guint seed) {
  const Way first = {MEASURE, PURSUIT_SOLVER_TILE, 0, (seed + 1) % 3, 1, PURSUIT_SYMMETRY_AUTO};
  const Way others[] = {
      {PROVE, PURSUIT_SOLVER_TILE, PURSUIT_SOLVE_DISTANCES, seed % 3, 3, PURSUIT_SYMMETRY_AUTO},
      {COMPARE, PURSUIT_SOLVER_TILE, 0, (seed + 2) % 3, 1, PURSUIT_SYMMETRY_AUTO},
      {COMPARE, PURSUIT_SOLVER_EXPLICIT, seed % 2 ? PURSUIT_SOLVE_DISTANCES : 0, seed % 3, 1,
       PURSUIT_SYMMETRY_AUTO},
  };
  g_autoptr(GError) error = NULL;
  g_autofree char *expected = solve(with_few_calls(source), first, &error);
  if (error && error->code != PURSUIT_ERROR_LIMIT && !strstr(error->message, TIRED) &&
      !strstr(error->message, "depends on earlier calls"))
    fail_msg("seed %u: %s", seed, error->message);
  if (!expected) return FALSE;
  const char *path = scratch_file("random.lua", source);
  for (guint i = 0; i < G_N_ELEMENTS(others); i++) {
    g_autofree char *found = solve(path, others[i], &error);
    if (g_strcmp0(found, expected) != 0)
      fail_msg("seed %u, way %u: %s, not %s", seed, i, error ? error->message : found, expected);
  }
  return TRUE;
}

static void check_size(void **state) {
  const Size *size = *state;
  Seeds seeds = seeds_to_try(size->seeds);
  guint solved = 0;
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  assert_false(luaL_dofile(lua, "tests/rules/random_ruleset.lua"));
  for (guint seed = seeds.first; seed <= seeds.last; seed++, lua_settop(lua, 1)) {
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, size->vertices * 100000 + seed);
    lua_pushinteger(lua, size->vertices + seed % 3);
    lua_pushinteger(lua, size->slots);
    lua_pushinteger(lua, MAX(size->values, 1));
    if (lua_pcall(lua, 4, 1, 0) != LUA_OK) fail_msg("%s", lua_tostring(lua, -1));
    solved += check_game(lua_tostring(lua, -1), seed);
  }
  lua_close(lua);
  print_message("# %u games\n", solved);
  assert_true(solved > (seeds.last - seeds.first) / 8);
}

static gboolean goes_by_ranks(const char *path) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  pursuit_context_set_solver(context, PURSUIT_SOLVER_EXPLICIT);
  g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, path, NULL);
  g_autoptr(PursuitGame) game = ruleset ? pursuit_game_new(ruleset, NULL, NULL, NULL) : NULL;
  PursuitEstimate estimate;
  return game && pursuit_estimate(game, PURSUIT_SOLVE_COUNTS, &estimate, NULL) &&
         strstr(estimate.method, "ranks");
}

/* The portable kernels take one position at a time, where the others take a column team's row. */
static void teams_on_a_board(void **state G_GNUC_UNUSED) {
  Seeds seeds = seeds_to_try(12);
  guint solved = 0;
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  assert_false(
      luaL_dostring(lua, "package.path = 'tests/rules/?.lua'\n"
                         "local write = require 'board_ruleset'\n"
                         "return function(seed, most) return write(seed, { teams = most }) end"));
  for (guint seed = seeds.first; seed <= seeds.last; seed++, lua_settop(lua, 1)) {
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, seed);
    lua_pushinteger(lua, SANITIZED ? 200000 : 1000000);
    if (lua_pcall(lua, 2, 1, 0) != LUA_OK) fail_msg("%s", lua_tostring(lua, -1));
    const char *path = scratch_file("teams.lua", lua_tostring(lua, -1));
    if (!goes_by_ranks(path)) continue;
    Way way = {COMPARE, PURSUIT_SOLVER_EXPLICIT, 0, VECTORS_PORTABLE, 1, PURSUIT_SYMMETRY_OFF};
    g_autofree char *expected = solve(path, way, NULL);
    for (guint i = 0; expected && i < 2; i++) {
      way = (Way){COMPARE,
                  PURSUIT_SOLVER_EXPLICIT,
                  (seed + i) % 2 ? PURSUIT_SOLVE_DISTANCES : 0,
                  VECTORS_AVX2,
                  1 + 2 * i,
                  i ? PURSUIT_SYMMETRY_ON : PURSUIT_SYMMETRY_OFF};
      g_autofree char *found = solve(path, way, NULL);
      if (g_strcmp0(found, expected) != 0) fail_msg("seed %u: %s, not %s", seed, found, expected);
    }
    solved += expected != NULL;
  }
  lua_close(lua);
  print_message("# %u games\n", solved);
  assert_true(solved > (seeds.last - seeds.first) / 8);
}

#define SIZE(name, ...)                                                                            \
  {                                                                                                \
    name, check_size, NULL, NULL, &(Size) {                                                        \
      __VA_ARGS__                                                                                  \
    }                                                                                              \
  }

int main(void) {
  const struct CMUnitTest tests[] = {
      SIZE("two_pieces_around_one_word", 63, 2, 45, 0),
      SIZE("two_pieces_around_two_words", 127, 2, 24, 0),
      SIZE("two_pieces_on_threads", 600, 2, 4, 0),
      SIZE("three_pieces_on_a_wide_table", 17, 3, 60, 0),
      SIZE("three_pieces_in_two_strips", 65, 3, 4, 0),
      SIZE("variables_around_one_word", 20, 2, 40, 4),
      SIZE("variables_around_two_words", 63, 2, 20, 4),
      SIZE("variables_around_one_tile", 170, 2, 7, 3),
      SIZE("many_values", 8, 2, 40, 72),
      SIZE("three_pieces_and_variables", 10, 3, 20, 6),
      SIZE("four_pieces", 11, 4, 30, 0),
      SIZE("six_pieces", 4, 6, 30, 0),
      cmocka_unit_test(teams_on_a_board),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
