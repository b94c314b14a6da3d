/* Runs under mpiexec, for ranks.c.
 *
 *   on-ranks games FIRST LAST   solves random games together, and compares with rank 0 alone
 *   on-ranks parcel BYTES       sends so many from rank 0 to rank 1 */
#include <lauxlib.h>
#include <lualib.h>
#include <pursuit/pursuit.h>

#include "../saved/forgery.h"
#include "world.h"

#define COLUMN "\ncolumn "
#define MEMORY (16 << 20)
#define SECONDS_ALONE 0.25 /* a slower game is left out */

/* The generator, and its arguments after the seed. The seed picks one. */
static const char *const families[][2] = {
    {"random_ruleset", ""},           /* one strip */
    {"random_ruleset", ", 130, 2"},   /* a frontier */
    {"random_ruleset", ", 66, 2, 3"}, /* ... with layers */
    {"random_ruleset", ", 18, 3"},    /* sweeps of slim strips */
    {"random_ruleset", ", 23, 3"},
    {"random_ruleset", ", 17, 4"},
    {"random_ruleset", ", 34, 3"},
    {"random_ruleset", ", 66, 3"},
    {"random_ruleset", ", 13, 3, 3"}, /* a frontier of teams */
    {"random_ruleset", ", 200, 2"},
    {"simple_ruleset", ""},             /* placements */
    {"simple_ruleset", ", true"},       /* a column team */
    {"simple_ruleset", ", true, true"}, /* ... of multisets */
};

/* Returns the column piece. */
static int add_rows(GChecksum *sum, const char *path) {
  g_autoptr(Forgery) file = forgery_open(path);
  const RowFormat *format = &file->format;
  for (guint i = 0; i < file->blocks->len; i++) {
    g_auto(Region) memory = region_for(file->game->context, "a block");
    const GByteArray *bytes = file->blocks->pdata[i];
    SavedBlock block;
    if (!block_parse(&block, format, TRUE, (Bytes){bytes->data, bytes->data + bytes->len}, &memory,
                     NULL))
      g_error("no block");
    for (gsize row = 0; row < block.rows; row++) {
      guint64 hash = 0;
      for (gsize cell = block.first_cells[row]; cell < block.first_cells[row + 1]; cell++) {
        Depths depths = block_depths(&block, cell);
        hash = hash * 31 + block_has(&block, PLANE_SOLVED, cell);
        for (guint goal = 0; goal < GOAL_COUNT; goal++) hash = hash * 1000003 + depths.of[goal];
      }
      g_checksum_update(sum, (guchar *)(block.keys + row * format->length), format->length * 4L);
      g_checksum_update(sum, (guchar *)&hash, sizeof hash);
    }
  }
  return format->column;
}

static gboolean describe(GString *text, PursuitGame *game, PursuitSolveFlags flags,
                         const char *saved, GError **error) {
  g_autoptr(PursuitSolution) solution = pursuit_solve(game, flags, error);
  guint64 counts[3] = {0};
  if (!solution ||
      (flags == PURSUIT_SOLVE_COUNTS && !pursuit_solution_count(solution, counts, error)))
    return FALSE;
  PursuitValue value = pursuit_solution_value(solution);
  g_autoptr(PursuitPosition) placed = pursuit_solution_placement(solution);
  g_string_append_printf(text, "%u in %" G_GINT64_FORMAT " from %u;", value.winner, value.plies,
                         placed ? pursuit_position_hash(placed) : 0);
  for (guint i = 0; i < 3; i++) g_string_append_printf(text, " %" G_GUINT64_FORMAT, counts[i]);
  if (flags != PURSUIT_SOLVE_TO_SAVE) return TRUE;
  g_autoptr(PursuitPosition) start = pursuit_position_new(game);
  g_autoptr(GPtrArray) line = pursuit_solution_line(solution, start, error);
  for (guint i = 0; line && i < line->len; i++)
    g_string_append_printf(text, " %u", pursuit_position_hash(line->pdata[i]));
  return line && pursuit_solution_save(solution, saved, error);
}

/* All that is known of the game, or NULL. `saved` is "/dev/null" on the other ranks. */
static char *solve(const char *source, Peers *peers, guint seed, const char *saved,
                   GError **error) {
  static const PursuitSolveFlags ways[] = {0, PURSUIT_SOLVE_COUNTS, PURSUIT_SOLVE_TO_SAVE};
  g_autoptr(PursuitContext) context = pursuit_context_new();
  pursuit_context_set_solver(context, PURSUIT_SOLVER_TILE);
  pursuit_context_set_threads(context, peers && seed % 4 == 0 ? 2 : 1);
  if (!peers) pursuit_context_set_memory(context, MEMORY);
  if (!peers) pursuit_context_set_timeout(context, SECONDS_ALONE);
  if ((context->peers = peers)) context->deal = peers->deal;
  context->widest = seed % 3;
  g_autoptr(PursuitRuleset) ruleset =
      pursuit_ruleset_from_text(context, "random.lua", source, error);
  g_autoptr(PursuitGame) game = ruleset ? pursuit_game_new(ruleset, NULL, NULL, error) : NULL;
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(ways); i++)
    if (!game || !describe(g_string_append_c(text, '\n'), game, ways[i], saved, error)) return NULL;
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
  int column = context->deal.self == 0 ? add_rows(sum, saved) : NO_PIECE;
  return g_strdup_printf("%s" COLUMN "%d %s", text->str, column, g_checksum_get_string(sum));
}

/* Alone, the solver may change its method and so the file's column piece. The verifier then has to
 * judge the file. */
static gboolean agree(const char *found, const char *expected, const char *saved) {
  if (!found || !expected) return FALSE;
  gsize before_column = strstr(expected, COLUMN) + strlen(COLUMN) - expected;
  if (strncmp(found, expected, before_column) != 0) return FALSE;
  if (found[before_column] == expected[before_column]) return g_str_equal(found, expected);
  g_autoptr(PursuitContext) context = pursuit_context_new();
  g_autoptr(PursuitSolution) opened =
      pursuit_solution_open(context, saved, PURSUIT_SOLVE_VERIFIED, NULL);
  return opened != NULL;
}

static gboolean compare(Peers *peers, const char *source, guint seed) {
  gboolean leads = peers->deal.self == 0;
  g_autofree char *saved =
      leads ? g_build_filename(g_getenv("SCRATCH"), "saved", NULL) : g_strdup("/dev/null");
  g_autoptr(GError) error = NULL;
  g_autofree char *expected = leads ? solve(source, NULL, seed, saved, &error) : NULL;
  Word suits = expected != NULL;
  peers->combine(&suits, 1, COMBINE_BITS);
  if (!suits) return FALSE;
  g_autofree char *found = solve(source, peers, seed, saved, &error);
  if (!peers_meet(peers, MEET_AT_END, NULL, 0, &error))
    g_error("seed %u: %s", seed, error->message);
  if (leads && !agree(found, expected, saved)) g_error("seed %u: %s\nnot%s", seed, found, expected);
  return TRUE;
}

static guint compare_games(Peers *peers, guint first, guint last) {
  guint compared = 0;
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  for (guint seed = first; seed <= last; seed++, lua_settop(lua, 0)) {
    const char *const *family = families[seed % G_N_ELEMENTS(families)];
    g_autofree char *code =
        g_strdup_printf("package.path = 'tests/rules/?.lua' return (require '%s'(%u%s))", family[0],
                        seed, family[1]);
    if (luaL_dostring(lua, code)) g_error("%s", lua_tostring(lua, -1));
    compared += compare(peers, lua_tostring(lua, -1), seed);
  }
  lua_close(lua);
  return compared;
}

/* Returns how many of its marks arrive. Memory that is never written takes no room. */
static guint send_parcel(Peers *peers, gsize size) {
  enum { MARKS = 64 };
  gboolean sends = peers->deal.self == 0;
  g_autofree guint8 *bytes = g_malloc0(size);
  for (gsize mark = 1; sends && mark <= MARKS; mark++) bytes[size * mark / MARKS - 1] = mark;
  Parcel parcel = {sends, bytes, size};
  peers->swap(&parcel, sends, &parcel, !sends);
  Word arrived = 0;
  for (gsize mark = 1; !sends && mark <= MARKS; mark++)
    arrived += bytes[size * mark / MARKS - 1] == mark;
  peers->combine(&arrived, 1, COMBINE_SUMS);
  return arrived;
}

int main(int argc, char **argv) {
  World world;
  world_join(&world, &argc, &argv);
  guint64 number = g_ascii_strtoull(argv[2], NULL, 10);
  guint result = g_str_equal(argv[1], "parcel")
                     ? send_parcel(&world.peers, number)
                     : compare_games(&world.peers, number, g_ascii_strtoull(argv[3], NULL, 10));
  if (world.peers.deal.self == 0) printf("%u\n", result);
  world_leave(&world);
  return 0;
}
