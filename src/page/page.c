#include "page/page.h"

#include <zlib.h>

#include "base/context.h"
#include "base/error.h"
#include "game/outside.h"
#include "page/board.h"
#include "page/explore.h"
#include "page/template.h"
#include "view/chart.h"
#include "view/escape.h"

#define MAX_DATA_BYTES 10000000
#define MAX_POSITIONS 3000000 /* about as many as those bytes hold */
#define OPPONENTS_SHARE 8     /* an eighth of the memory, at most, is for its distances */

typedef struct {
  PageGame game;
  const PursuitPosition *placed; /* the start, after any best placements */
  GString *about;                /* the JSON of GameData in web/types.d.ts, up to its tables */
  char *data;                    /* base64 */
} Page;

static void write_results(GString *json, const View *view) {
  for (guint winner = 0; winner <= PURSUIT_DRAW; winner++) {
    g_autoptr(GString) phrase = g_string_new(NULL);
    describe_act(phrase, view, winner, "win");
    g_autofree char *when = pursuit_game_describe_result(view->game, winner);
    json_open(json, NULL, '{');
    json_text_member(json, "name", view_winner(view, winner));
    json_text_member(json, "phrase", phrase->str);
    json_text_member(json, "when", when);
    g_string_append_c(json, '}');
  }
}

static const char *kind_name(const PursuitField *field) {
  if (field_is_set(field)) return field->kind == PURSUIT_FIELD_EDGE_SET ? "edges" : "vertices";
  return field->hidden ? "hidden" : field_is_piece(field) ? "piece" : "variable";
}

static void write_fields(GString *json, const View *view) {
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(view->game, i)); i++) {
    json_next(json);
    g_string_append_printf(json, "{\"player\": %u, \"kind\": \"%s\", \"name\": ", field->player,
                           kind_name(field));
    json_text(json, field->name);
    if (field->kind == PURSUIT_FIELD_FLAGS) g_string_append(json, ", \"flags\": true");
    g_string_append_c(json, '}');
  }
}

/* The numbers and choices that the rules were given. Vertices show on the board. */
static void write_settings(GString *json, const View *view) {
  const PursuitParam *param;
  for (guint i = 0; (param = pursuit_ruleset_param(view->ruleset, i)); i++) {
    if (param->kind == PURSUIT_PARAM_VERTEX || param->kind == PURSUIT_PARAM_VERTICES) continue;
    json_open(json, NULL, '[');
    json_text(json, param->help && *param->help ? param->help : param->name);
    json_text_item(json, pursuit_game_param(view->game, i));
    g_string_append_c(json, ']');
  }
}

static void write_quarries(GString *json, const Opponent *opponent) {
  static const char *const names[] = {
      [QUARRY_NONE] = NULL, [QUARRY_PIECES] = "pieces", [QUARRY_GOALS] = "goals"};
  for (guint player = 0; player < 2; player++) {
    json_text_item(json, names[opponent_quarry(opponent, player)]);
  }
}

/* A page is for publishing, so it names the graph's file without its folder, or not at all.
 * Where the map gives the page its title, the name of the game takes this place. */
static char *source_name(const View *view) {
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  if (pursuit_graph_title(graph)) return g_strdup(pursuit_ruleset_title(view->ruleset));
  g_autofree char *source = pursuit_graph_source(graph);
  if (g_str_equal(source, "the board")) return g_strdup("");
  if (!pursuit_graph_reading(graph)) return g_steal_pointer(&source);
  char *line = strrchr(source, ':');
  if (line) *line = '\0';
  return g_file_test(source, G_FILE_TEST_IS_REGULAR) ? g_path_get_basename(source) : g_strdup("");
}

static gboolean write_about(const Page *page, GError **error) {
  const View *view = page->game.view;
  GString *json = page->about;
  g_autofree char *source = source_name(view);
  g_string_append(json, "{\"title\": ");
  json_text(json, view_title(view));
  json_text_member(json, "about", pursuit_ruleset_about(view->ruleset));
  json_text_member(json, "source", source);
  json_count_member(json, "endless", pursuit_game_endless(view->game));
  json_text_member(json, "unit",
                   has_costs(view->game)                                    ? "cost"
                   : pursuit_game_score(view->game) == PURSUIT_SCORE_ROUNDS ? "rounds"
                                                                            : "moves");
  json_count_member(json, "limit", pursuit_position_plies_left(page->game.start));
  json_count_member(json, "turns", view_turn_count(view));
  g_string_append(json, ", \"settings\": [");
  write_settings(json, view);
  g_string_append(json, "], \"quarries\": [");
  write_quarries(json, page->game.opponent);
  g_string_append(json, "], \"results\": [");
  write_results(json, view);
  g_string_append(json, "], \"fields\": [");
  write_fields(json, view);
  g_string_append(json, "], \"board\": ");
  return page_write_board(json, view, error);
}

/* The data is JSON, a zero byte and the tables' binary parts, compressed, in base64. So no text of
 * the user's stands in the page's markup. */
static gboolean encode(Page *page, GString *json, const GString *binary, GError **error) {
  g_string_append_c(json, '\0');
  g_string_append_len(json, binary->str, (gssize)binary->len);
  uLongf length = compressBound(json->len);
  g_autofree Bytef *packed = g_malloc(length);
  if (compress(packed, &length, (const Bytef *)json->str, json->len) != Z_OK)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "no memory to compress the page");
  if (length / 3 * 4 <= MAX_DATA_BYTES) page->data = g_base64_encode(packed, length);
  return TRUE;
}

/* Sets the page's data to a table for each of these sides, unless that would be too large. */
static gboolean try_tables(Page *page, const int *sides, guint count, GError **error) {
  g_autoptr(GString) json = g_string_new(page->about->str);
  g_autoptr(GString) binary = g_string_new(NULL);
  g_string_append(json, ", \"tables\": [");
  for (guint i = 0; i < count; i++) {
    GError *failure = NULL;
    PageGame game = page->game;
    game.held += (json->len + binary->len) * PAGE_MEMORY_PER_BYTE;
    g_autoptr(PageTable) table = page_explore(&game, sides[i], &failure);
    if (failure) g_propagate_error(error, failure);
    if (!table) return !failure;
    page_table_write(table, json, binary);
  }
  g_string_append(json, "]}");
  return encode(page, json, binary, error);
}

/* The ways to stand the pieces on `n` vertices, with either player to move. */
static double count_placements(const PursuitGame *game, const PursuitPosition *placed, guint32 n) {
  double count = 2;
  for (guint i = 0; pursuit_game_field(game, i); i++) {
    guint copies;
    pursuit_position_vertices(placed, i, &copies);
    for (guint copy = 0; copy < copies; copy++) count *= (double)(n + copy) / (copy + 1);
  }
  return count;
}

static gboolean refuse_size(const Page *page, GError **error) {
  const PursuitGame *game = page->game.view->game;
  guint32 n = pursuit_graph_vertex_count(pursuit_game_graph(game)), fitting = n;
  while (fitting > 1 && count_placements(game, page->placed, fitting) > page->game.max_positions)
    fitting--;
  const View *view = page->game.view;
  /* The count knows nothing of sets, which then decide the size. */
  gboolean has_sets = view_first_field_of(view, PURSUIT_FIELD_VERTEX_SET) >= 0 ||
                      view_first_field_of(view, PURSUIT_FIELD_EDGE_SET) >= 0;
  g_autofree char *smaller =
      has_sets      ? g_strdup("a smaller graph")
      : fitting < n ? g_strdup_printf("these pieces on up to about %u vertices", fitting)
                    : g_strdup("a smaller graph, or smaller variables");
  guint32 most = page->game.max_positions;
  return fail_with(error, PURSUIT_ERROR_LIMIT,
                   "this game is too large for a page, even against the perfect opponent alone: a "
                   "page holds %u positions%s and %d million moves, in %d MB. What would fit: "
                   "%s;%s a later position, drawn from the REPL; or an .svg picture",
                   most,
                   most < MAX_POSITIONS ? " within --memory (fewer if they have many moves)" : "",
                   PAGE_MAX_MOVES / 1000000, MAX_DATA_BYTES / 1000000, smaller,
                   view_piece_count(view) ? " fewer pieces;" : "");
}

static gboolean choose_tables(Page *page, GError **error) {
  if (!try_tables(page, (const int[]){BOTH_SIDES}, 1, error)) return FALSE;
  if (page->data) return TRUE;
  if (!try_tables(page, (const int[]){0, 1}, 2, error)) return FALSE;
  if (!page->data) return refuse_size(page, error);
  const PursuitContext *context = page->game.context;
  if (context->print)
    context->print("the whole game is too large for a page, so it holds only play against the "
                   "perfect opponent",
                   context->print_data);
  return TRUE;
}

/* Appends the template up to the marker, and then `text` in its place. Returns the rest. */
static const char *fill_marker(GString *out, const char *template, const char *marker,
                               const char *text) {
  const char *found = strstr(template, marker);
  g_string_append(g_string_append_len(out, template, found - template), text);
  return found + strlen(marker);
}

static void fill_template(GString *out, const Page *page) {
  g_autofree char *valid = g_utf8_make_valid(view_title(page->game.view), -1);
  g_autofree char *title = g_markup_escape_text(valid, -1);
  const char *rest = fill_marker(out, (const char *)page_template, "@TITLE@", title);
  g_string_append(out, fill_marker(out, rest, "@DATA@", page->data));
}

gboolean page_append(GString *out, const View *view, PursuitSolution *solution,
                     const PursuitPosition *position, GError **error) {
  const PursuitContext *context = game_context(view->game);
  g_autoptr(GArray) first_moves = pursuit_solution_moves(solution, position, error);
  if (!first_moves) return FALSE;
  gboolean places = first_moves->len && pursuit_position_placing(position) >= 0;
  g_autoptr(PursuitPosition) placed = place_until(
      solution, places ? g_array_index(first_moves, PursuitMove, 0).position : position, -1, error);
  if (!placed) return FALSE;
  g_autoptr(Opponent) opponent = opponent_new(view, solution, placed);
  g_autoptr(GString) about = g_string_new(NULL);
  guint64 memory = pursuit_context_memory_left(context);
  guint64 held = opponent_limit_memory(opponent, memory / OPPONENTS_SHARE) +
                 (guint64)first_moves->len * PAGE_MEMORY_PER_POSITION;
  Page page = {{view, solution, position, MIN(MAX_POSITIONS, memory / PAGE_MEMORY_PER_POSITION),
                context, held, first_moves, opponent},
               placed,
               about,
               NULL};
  gboolean ok = write_about(&page, error) && choose_tables(&page, error);
  if (ok) fill_template(out, &page);
  g_free(page.data);
  return ok;
}
