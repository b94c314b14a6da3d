/* --each, --least and the REPL's `set` reuse a solution where they can. Wherever a parameter stands
 * in a random ruleset, they must say what a fresh run says. PURSUIT_SEEDS=FIRST..LAST tries others.
 */
#include "../support/command.h"

#include <lauxlib.h>
#include <lualib.h>
#include <pursuit/pursuit.h>

#define VALUES 3 /* of the parameter k, from 1 */

/* As "red wins in 3 plies" starts, or NULL if the game has no valid start. */
static char *solve_afresh(const char *path, guint k) {
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autoptr(PursuitRuleset) ruleset = pursuit_ruleset_load(context, path, NULL);
  assert_non_null(ruleset);
  g_autofree char *setting = g_strdup_printf("k=%u", k);
  g_autoptr(PursuitGame) game =
      pursuit_game_new(ruleset, NULL, (const char *[]){setting, NULL}, NULL);
  g_autoptr(PursuitSolution) solution = game ? pursuit_solve(game, 0, NULL) : NULL;
  if (!solution) return NULL;
  PursuitValue value = pursuit_solution_value(solution);
  const char *winner = pursuit_ruleset_winner_name(ruleset, value.winner);
  if (value.winner == PURSUIT_DRAW) return g_strdup(winner);
  return value.plies < 0 ? g_strdup_printf("%s wins by endless play", winner)
                         : g_strdup_printf("%s wins in %d pl", winner, (int)value.plies);
}

/* The results come in order in what the command prints. */
static void assert_says(const char *path, const char *options, char **results, guint seed) {
  g_autoptr(Outcome) outcome = run_command("engine %s %s", path, options);
  const char *rest = outcome->out;
  for (char **result = results; *result; result++) {
    const char *found = strstr(rest, *result);
    if (found)
      rest = found + strlen(*result);
    else
      fail_msg("seed %u: %s lacks \"%s\":\n%s%s", seed, options, *result, outcome->out,
               outcome->err);
  }
}

/* Whether the parameter made a difference. */
static gboolean check_ruleset(const char *path, guint seed) {
  g_auto(GStrv) fresh = g_new0(char *, VALUES + 1);
  g_auto(GStrv) each = g_new0(char *, VALUES + 1);
  g_auto(GStrv) least = g_new0(char *, 2);
  gboolean differs = FALSE;
  for (guint i = 0; i < VALUES; i++) {
    if (!(fresh[i] = solve_afresh(path, i + 1))) return FALSE;
    each[i] = g_strdup_printf("k=%u: %s", i + 1, fresh[i]);
    if (!least[0] && g_str_has_prefix(fresh[i], "red"))
      least[0] = g_strconcat("least ", each[i], NULL);
    differs |= !g_str_equal(fresh[i], fresh[0]);
  }
  if (!differs) return FALSE;
  assert_says(path, "--each k", each, seed);
  assert_says(path, "--least k --for red", least, seed);
  assert_says(path, "-e value -e 'set k=2' -e value -e 'set k=3' -e value", fresh, seed);
  return TRUE;
}

static void reuse_agrees_with_a_fresh_run(G_GNUC_UNUSED void **state) {
  Seeds seeds = seeds_to_try(250);
  guint telling = 0;
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  assert_false(luaL_dofile(lua, "tests/rules/random_parameter.lua"));
  for (guint seed = seeds.first; seed <= seeds.last; seed++, lua_settop(lua, 1)) {
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, seed);
    if (lua_pcall(lua, 1, 1, 0) != LUA_OK) fail_msg("%s", lua_tostring(lua, -1));
    telling += check_ruleset(scratch_file("random.lua", lua_tostring(lua, -1)), seed);
  }
  lua_close(lua);
  assert_true(telling > (seeds.last - seeds.first) / 20);
}

static void the_choices_of_a_start_are_part_of_the_game(G_GNUC_UNUSED void **state) {
  const char *path = scratch_file(
      "station.lua",
      "local P = require 'pursuit' return P.game { players = { 'cop', 'robber' }, params = { "
      "station = P.vertex(0) }, rules = function(graph, p) return { turns = { 'cop', 'robber' }, "
      "pieces = { P.piece { 'cop', start = P.choose(graph.ball(p.station, 1)), stay = true }, "
      "P.piece { 'robber', start = 6, stay = true } }, endings = { P.win('cop', P.meet('cop', "
      "'robber')), P.win('robber', P.at('robber', 8)) } } end }");
  assert_says(path, "path:9 --each station",
              (char *[]){"station=0: robber wins", "station=5: cop wins in 0 plies", NULL}, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reuse_agrees_with_a_fresh_run),
      cmocka_unit_test(the_choices_of_a_start_are_part_of_the_game),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
