/* A random game is saved by each solver. The file must answer as a fresh solve does, the verifier
 * and the checker must accept it, and both must reject it once a bit is flipped.
 * PURSUIT_SEEDS=FIRST..LAST tries other seeds. */
#include "../support/command.h"

#include <lauxlib.h>
#include <lualib.h>
#include <pursuit/pursuit.h>

#include "forgery.h"
#include "solve/solution.h"

#define MOST_POSITIONS 20000
#define MOST_CHECKED_PLAINLY 700 /* positions */

typedef struct {
  const char *generator, *arguments; /* the latter after the seed */
  guint seeds;
  gboolean suits_tables;
  ColumnKind aimed_at; /* unless it is NO_COLUMNS, some of its files must have these */
  guint unsuited;      /* how many of its games did not suit tables, after all */
  guint as_aimed;
} Family;

typedef struct {
  PursuitSolution *solution;
  GString *text;
  guint visited;
} Transcript;

static void note_position(GString *text, const PursuitPosition *position) {
  g_string_append_printf(text, " at %u", position ? pursuit_position_hash(position) : 0);
}

static gboolean note_value(const PursuitPosition *position, PursuitValue value, gpointer data) {
  Transcript *transcript = data;
  PursuitOdds odds;
  gint64 cost;
  assert_true(pursuit_solution_odds(transcript->solution, position, &odds, NULL));
  assert_true(pursuit_solution_cost(transcript->solution, position, &cost, NULL));
  g_string_append_printf(transcript->text, "\n%u %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %a %a",
                         value.winner, value.plies, cost, odds.chance, odds.expected);
  if (transcript->visited++ % 97) return TRUE;
  g_autoptr(GPtrArray) line = pursuit_solution_line(transcript->solution, position, NULL);
  for (guint i = 0; line && i < line->len; i++) note_position(transcript->text, line->pdata[i]);
  return TRUE;
}

/* NULL if the game is too large, or its rules fail somewhere. */
static char *transcribe(PursuitSolution *solution, guint64 *positions) {
  g_autoptr(GString) text = g_string_new(NULL);
  Transcript transcript = {solution, text, 0};
  g_autoptr(PursuitPosition) start = pursuit_position_new(pursuit_solution_game(solution));
  g_autoptr(PursuitPosition) placed = pursuit_solution_placement(solution);
  g_autoptr(PursuitPosition) longest = NULL;
  guint64 counts[3];
  note_value(start, pursuit_solution_value(solution), &transcript);
  if (!pursuit_solution_count(solution, counts, NULL) ||
      (*positions = counts[0] + counts[1] + counts[2]) > MOST_POSITIONS ||
      !pursuit_solution_longest(solution, &longest, NULL) ||
      !pursuit_solution_foreach(solution, note_value, &transcript, NULL))
    return NULL;
  note_position(text, placed);
  note_position(text, longest);
  for (guint i = 0; i < 3; i++) g_string_append_printf(text, " %" G_GUINT64_FORMAT, counts[i]);
  return g_strdup(text->str);
}

static gboolean is_accepted(gboolean in_tables, const char *path, char **complaint) {
  g_autoptr(Outcome) ran =
      run_command("%s check-proof %s",
                  in_tables ? "LUA_INIT='package.loaded[ [[check.cells]] ] = error'" : "", path);
  g_free(*complaint);
  *complaint = g_strdup(ran->err);
  return ran->status == 0;
}

static void check_file(Family *family, PursuitContext *context, const char *path, guint seed,
                       gboolean runs_checker) {
  g_autofree char *complaint = NULL, *objection = NULL;
  gboolean in_tables = family->suits_tables && is_accepted(TRUE, path, &complaint);
  family->unsuited += family->suits_tables && !in_tables;
  if (runs_checker && !in_tables && !is_accepted(FALSE, path, &complaint))
    fail_msg("seed %u: %s", seed, complaint);
  g_autoptr(Forgery) forgery = forgery_open(path);
  family->as_aimed += forgery->format.kind == family->aimed_at;
  if (!forgery_flip(forgery, PLANE_WON + seed / 2 % 2, seed)) return;
  const char *forged = scratch_file("forged", "");
  forgery_write(forgery, forged);
  g_autoptr(GError) error = NULL;
  assert_null(pursuit_solution_open(context, forged, PURSUIT_SOLVE_VERIFIED, &error));
  assert_int_equal(error->code, PURSUIT_ERROR_CHECK);
  if (runs_checker &&
      (is_accepted(in_tables, forged, &objection) || !strstr(objection, "not follow")))
    fail_msg("seed %u: the checker says of a flipped bit: %s", seed, objection);
}

static gboolean try_game(Family *family, const char *source, guint seed) {
  static const PursuitSolver solvers[] = {PURSUIT_SOLVER_AUTO, PURSUIT_SOLVER_EXPLICIT,
                                          PURSUIT_SOLVER_TILE};
  PursuitSolveFlags scope = seed % 5 == 0 ? PURSUIT_SOLVE_REACHABLE : PURSUIT_SOLVE_COUNTS;
  g_autoptr(PursuitContext) context = pursuit_context_new();
  pursuit_context_set_threads(context, 1);
  pursuit_context_set_memory(context, 64 << 20);
  pursuit_context_set_solver(context, solvers[seed % 3]);
  if (seed % 3 != 2 && seed % 4) pursuit_context_set_symmetry(context, PURSUIT_SYMMETRY_ON);
  g_autoptr(PursuitRuleset) ruleset =
      pursuit_ruleset_load(context, scratch_file("game.lua", source), NULL);
  g_autoptr(PursuitGame) game = ruleset ? pursuit_game_new(ruleset, NULL, NULL, NULL) : NULL;
  g_autoptr(PursuitSolution) fresh =
      game ? pursuit_solve(game, scope | PURSUIT_SOLVE_TO_SAVE, NULL) : NULL;
  guint64 positions = 0;
  g_autofree char *expected = fresh ? transcribe(fresh, &positions) : NULL;
  if (!expected) return FALSE;

  const char *path = scratch_file("saved", "");
  gboolean has_chance = pursuit_game_has_chance(game);
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitSolution) opened =
      pursuit_solution_save(fresh, path, &error)
          ? pursuit_solution_open(context, path, scope | (has_chance ? 0 : PURSUIT_SOLVE_VERIFIED),
                                  &error)
          : NULL;
  if (!opened) fail_msg("seed %u: %s\n%s", seed, error->message, source);
  g_assert(opened);
  g_autofree char *found = transcribe(opened, &positions);
  if (g_strcmp0(found, expected) != 0) fail_msg("seed %u: the answers differ\n%s", seed, source);
  if (!opened->store->kind->is_saved || (opened->side && !fresh->side))
    fail_msg("seed %u: the game was solved again\n%s", seed, source);
  if (has_chance && !pursuit_solution_verify(opened, &error))
    fail_msg("seed %u: %s\n%s", seed, error->message, source);
  if (!has_chance)
    check_file(family, context, path, seed,
               family->suits_tables ||
                   (scope == PURSUIT_SOLVE_COUNTS && positions <= MOST_CHECKED_PLAINLY));
  return TRUE;
}

static void try_family(void **state) {
  Family *family = *state;
  Seeds seeds = seeds_to_try(family->seeds);
  guint saved = 0;
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  for (guint seed = seeds.first; seed <= seeds.last; seed++, lua_settop(lua, 0)) {
    g_autofree char *code =
        g_strdup_printf("package.path = 'tests/rules/?.lua' return (require '%s'(%u%s))",
                        family->generator, seed, family->arguments);
    if (luaL_dostring(lua, code)) fail_msg("%s", lua_tostring(lua, -1));
    saved += try_game(family, lua_tostring(lua, -1), seed);
  }
  lua_close(lua);
  print_message("# %u games\n", saved);
  assert_true(saved > (seeds.last - seeds.first) / 4);
  assert_true(family->unsuited <= saved / 30);
  assert_true(family->aimed_at == NO_COLUMNS || family->as_aimed > 0);
}

#define FAMILY(name, ...)                                                                          \
  {                                                                                                \
    name, try_family, NULL, NULL, &(Family) {                                                      \
      __VA_ARGS__, .unsuited = 0                                                                   \
    }                                                                                              \
  }

int main(void) {
  const struct CMUnitTest tests[] = {
      FAMILY("any_rules", "random_ruleset", "", 60, FALSE),
      FAMILY("symmetric_rules", "symmetric_ruleset", "", 36, FALSE),
      FAMILY("rows_of_two_words", "random_ruleset", ", 66, 2, 2", 9, FALSE),
      FAMILY("board_games", "board_ruleset", "", 24, FALSE),
      FAMILY("boards_of_teams", "board_ruleset", ", { teams = 18000 }", 24, FALSE),
      FAMILY("teams_as_sides", "simple_ruleset", ", true", 18, FALSE, COLUMNS_OF_SETS),
      FAMILY("teams_that_share_vertices", "simple_ruleset", ", true, true", 24, FALSE,
             COLUMNS_OF_MULTISETS),
      FAMILY("games_of_chance", "random_ruleset", ", 8, 2, 2, true", 24, FALSE),
      FAMILY("symmetric_games_of_chance", "symmetric_ruleset", ", 8, 2, 1, true", 12, FALSE),
      FAMILY("games_in_the_checkers_tables", "simple_ruleset", "", 60, TRUE),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
