/* Random rulesets on boards too large for the naive interpreter, which reach every path of the tile
 * solver. The verifier proves one solution of each; every other way of solving must then agree.
 * PURSUIT_SEEDS=FIRST..LAST tries other seeds. */
#include "../support/command.h"

#include <lauxlib.h>
#include <lualib.h>
#include <pursuit/pursuit.h>
#include <stdio.h>

#include "base/context.h"

/* The tile solver runs any game when it is told to, but some only with a word for each position. */
#define MEMORY (8 << 20)
#define MOST_POSITIONS 1000000

typedef struct {
  guint vertices, slots, seeds;
  guint values; /* the most that the variables have together; 0 for no variables */
} Size;

typedef struct {
  PursuitSolveFlags flags;
  Vectors vectors;
  guint threads;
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

/* The start's value and the counts, or NULL if the game is too large, or not one for the tile
 * solver. */
static char *solve(const char *path, Way way, GError **error) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  pursuit_context_set_solver(context, PURSUIT_SOLVER_TILE);
  pursuit_context_set_threads(context, way.threads);
  pursuit_context_set_memory(context, MEMORY);
  context->widest = way.vectors;
  g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, path, error);
  if (!ruleset) return NULL;
  g_autoptr(PursuitGame) game = pursuit_game_new(ruleset, NULL, NULL, NULL);
  g_autoptr(PursuitSolution) solution = game ? pursuit_solve(game, way.flags, NULL) : NULL;
  guint64 counts[3];
  if (!solution || !pursuit_solution_count(solution, counts, error) ||
      counts[0] + counts[1] + counts[2] > MOST_POSITIONS)
    return NULL;
  if (way.flags & PURSUIT_SOLVE_DISTANCES && !pursuit_solution_verify(solution, error)) return NULL;
  if (way.flags & PURSUIT_SOLVE_DISTANCES) check_longest(solution);
  GString *text = g_string_new(NULL);
  append_result(text, solution);
  for (guint i = 0; i < 3; i++) g_string_append_printf(text, ", %" G_GUINT64_FORMAT, counts[i]);
  return g_string_free(text, FALSE);
}

static gboolean check_game(const char *source, guint seed) {
  const char *path = scratch_file("random.lua", source);
  const Way ways[] = {
      {PURSUIT_SOLVE_DISTANCES, seed % 3, 3}, {0, (seed + 1) % 3, 1}, {0, (seed + 2) % 3, 1}};
  g_autoptr(GError) error = NULL;
  g_autofree char *proved = solve(path, ways[0], &error);
  if (error && error->code != PURSUIT_ERROR_LIMIT) fail_msg("seed %u: %s", seed, error->message);
  if (!proved) return FALSE;
  for (guint i = 1; i < G_N_ELEMENTS(ways); i++) {
    g_autofree char *other = solve(path, ways[i], &error);
    if (g_strcmp0(other, proved) != 0) fail_msg("seed %u: %s, not %s", seed, other, proved);
  }
  return TRUE;
}

static void check_size(void **state) {
  const Size *size = *state;
  guint first = 1, last = size->seeds, solved = 0;
  const char *seeds = g_getenv("PURSUIT_SEEDS");
  if (seeds) assert_int_equal(sscanf(seeds, "%u..%u", &first, &last), 2);
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  assert_false(luaL_dofile(lua, "tests/rules/random_ruleset.lua"));
  for (guint seed = first; seed <= last; seed++, lua_settop(lua, 1)) {
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, size->vertices * 100000 + seed);
    lua_pushinteger(lua, size->vertices + seed % 3);
    lua_pushinteger(lua, size->slots);
    lua_pushinteger(lua, MAX(size->values, 1));
    if (lua_pcall(lua, 4, 1, 0) != LUA_OK) fail_msg("%s", lua_tostring(lua, -1));
    solved += check_game(lua_tostring(lua, -1), seed);
  }
  lua_close(lua);
  assert_true(solved > (last - first) / 8);
}

#define SIZE(name, ...)                                                                            \
  {                                                                                                \
    name, check_size, NULL, NULL, &(Size) {                                                        \
      __VA_ARGS__                                                                                  \
    }                                                                                              \
  }

int main(void) {
  const struct CMUnitTest tests[] = {
      SIZE("two_pieces_around_one_word", 63, 2, 60, 0),
      SIZE("two_pieces_around_two_words", 127, 2, 60, 0),
      SIZE("two_pieces_on_threads", 600, 2, 4, 0),
      SIZE("three_pieces_on_a_wide_axis", 17, 3, 60, 0),
      SIZE("three_pieces_in_two_strips", 65, 3, 4, 0),
      SIZE("variables_around_one_word", 20, 2, 40, 4),
      SIZE("variables_around_two_words", 63, 2, 20, 4),
      SIZE("variables_around_one_tile", 170, 2, 4, 3),
      SIZE("many_values", 8, 2, 40, 72),
      SIZE("three_pieces_and_variables", 10, 3, 20, 6),
      SIZE("four_pieces", 11, 4, 30, 0),
      SIZE("six_pieces", 4, 6, 30, 0),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
