#include "saved/summary.h"

#include "game/options.h"
#include "game/placement.h"
#include "group/board_group.h"
#include "saved/file.h"
#include "saved/row_list.h"

static json_t *numbers_to_json(VertexList numbers) {
  json_t *list = json_array();
  for (guint32 i = 0; i < numbers.count; i++)
    json_array_append_new(list, json_integer(numbers.items[i]));
  return list;
}

static json_t *images_to_json(const Point *images, guint32 n) {
  json_t *list = json_array();
  for (Vertex v = 0; v < n; v++) json_array_append_new(list, json_integer(images[v]));
  return list;
}

static json_t *symmetries_to_json(const Store *store, const PursuitGame *game) {
  const SymmetryGroup *group = row_list_group(store, game->rules);
  guint32 n = game->graph->n;
  json_t *symmetries = json_array();
  for (gsize g = 0; group && g < group->generators.count; g++)
    json_array_append_new(symmetries, images_to_json(group->generators.images.items + g * n, n));
  for (guint g = 1; store->board_group && g < store->board_group->order; g++)
    json_array_append_new(symmetries, images_to_json(store->board_group->images[g], n));
  return symmetries;
}

/* They may be too large for a JSON integer. */
static json_t *counts_to_json(const Store *store) {
  if (store->is_uncountable || !(store->is_complete || store->is_reachable_part))
    return json_null();
  json_t *counts = json_array();
  for (guint i = 0; i <= GOAL_COUNT; i++)
    json_array_append_new(
        counts, json_sprintf("%" G_GUINT64_FORMAT, i ? store->reached[i - 1] : store->positions));
  return counts;
}

static json_t *placed_to_json(const Rules *rules, const State *placed) {
  int piece = placement_next(rules, &rules->start);
  Vertex room[MAX_COPIES];
  return piece == ALL_PLACED || rules->fields[piece].scattered
             ? json_null()
             : numbers_to_json(list_copies(&rules->fields[piece], placed, room));
}

static json_t *column_to_json(const PursuitSolution *solution) {
  const Store *store = solution->store;
  if (store->kind->is_saved)
    return json_deep_copy(json_object_get(solution->game->saved->summary, "column"));
  int column = store->kind->rows->column(store);
  return text_to_json(column == NO_PIECE ? NULL : solution->game->rules->fields[column].about.name);
}

char *summary_write(const PursuitSolution *solution, SaveOptions options) {
  const PursuitGame *game = solution->game;
  const Store *store = solution->store;
  const Value *start = &solution->start;
  g_autoptr(json_t) statement = json_object();
  statement_add(statement, game, claim_to_json(game, start, TRUE));
  if (!game->has_own_board)
    json_object_set_new(statement, "display", graph_display_to_json(game->graph));
  const char *covers = store->is_complete         ? "all"
                       : store->is_reachable_part ? "reachable"
                                                  : "enough";
  json_t *summary =
      json_pack("{so sb sI so ss sI so so si so sb}", "column", column_to_json(solution),
                "distances", options.has_distances, "horizon", (json_int_t)store->horizon,
                "symmetries", symmetries_to_json(store, game), "covers", covers, "off",
                (json_int_t)store->may_be_off, "counts", counts_to_json(store), "placed",
                placed_to_json(game->rules, &solution->placed), "solver", solution->choice.solver,
                "reason", text_to_json(solution->choice.reason), "more", options.has_more);
  if (start->winner == PURSUIT_DRAW && start->plies != NEVER)
    json_object_set_new(summary, "draw",
                        json_pack("[II]", (json_int_t)start->plies, (json_int_t)start->cost));
  json_object_set_new(statement, "solution", summary);
  return json_dumps(statement, JSON_COMPACT);
}

/* PURSUIT_NO_VERTEX unless the item is the number of a vertex. */
static Vertex vertex_at(const PursuitGame *game, const json_t *list, gsize index) {
  const json_t *item = json_array_get(list, index);
  return json_is_integer(item) && (guint64)json_integer_value(item) < game->graph->n
             ? (Vertex)json_integer_value(item)
             : PURSUIT_NO_VERTEX;
}

static gboolean pieces_fit_words(const PursuitGame *game) {
  guint piece = 0;
  while (piece < game->rules->piece_count && piece_fits_word(game, piece)) piece++;
  return piece && piece == game->rules->piece_count;
}

static gboolean read_symmetries(const PursuitGame *game, const json_t *symmetries, int column,
                                Store *store, GError **error) {
  gsize count = json_array_size(symmetries), n = game->graph->n;
  if (!count) return TRUE;
  if (n > MAX_POINTS || game->rules->sets) return FALSE;
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Point));
  for (gsize g = 0; g < count; g++) {
    g_autofree Word *seen = g_new0(Word, words_for(n));
    for (Vertex v = 0; v < n; v++) {
      Vertex image = vertex_at(game, json_array_get(symmetries, g), v);
      if (image == PURSUIT_NO_VERTEX || has_bit(seen, image)) return FALSE;
      set_bit(seen, image);
      g_array_append_vals(all, &(Point){image}, 1);
    }
  }
  const Point *images = (Point *)(void *)all->data;
  BoardGroup *small = NULL;
  if (pieces_fit_words(game) &&
      !board_group_generate(n, images, count, &store->memory, &small, error))
    return FALSE;
  if ((store->board_group = small)) return TRUE;
  return !game->rules->packed && (column == NO_PIECE || game->rules->fields[column].copies == 1) &&
         (store->group = group_from_generators(game, images, count, error));
}

static gboolean read_counts(const json_t *counts, Store *store) {
  store->is_uncountable = json_is_null(counts);
  for (guint i = 0; !store->is_uncountable && i <= GOAL_COUNT; i++) {
    const char *text = json_string_value(json_array_get(counts, i));
    if (!text || !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64,
                                             i ? &store->reached[i - 1] : &store->positions, NULL))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_start(const PursuitGame *game, const json_t *placed, Store *store) {
  const Rules *rules = game->rules;
  json_t *draw = json_object_get(game->saved->summary, "draw");
  json_int_t plies, cost;
  if (!claim_from_json(game, json_object_get(game->saved->statement, "claim"), &store->start))
    return FALSE;
  if (draw && (json_unpack(draw, "[II]", &plies, &cost) || store->start.winner != PURSUIT_DRAW))
    return FALSE;
  if (draw) store->start.plies = plies, store->start.cost = cost;
  store->placed = rules->start;
  int piece = placement_next(rules, &rules->start);
  if (piece == ALL_PLACED || rules->fields[piece].scattered) return TRUE;
  remove_all_copies(&rules->fields[piece], &store->placed);
  for (guint i = 0; i < rules->fields[piece].copies; i++)
    if (vertex_at(game, placed, i) == PURSUIT_NO_VERTEX ||
        !add_copy(&rules->fields[piece], &store->placed, vertex_at(game, placed, i)))
      return FALSE;
  return placement_allows(rules, &store->placed, ~(FieldSet)0);
}

static gboolean read_column(const PursuitGame *game, const json_t *name, int *column) {
  const Rules *rules = game->rules;
  *column = NO_PIECE;
  for (guint piece = 0; piece < rules->piece_count; piece++)
    if (!g_strcmp0(json_string_value(name), rules->fields[piece].about.name) &&
        piece_columns(game, piece) != NO_COLUMNS)
      *column = (int)piece;
  return *column != NO_PIECE || json_is_null(name);
}

gboolean summary_read(const PursuitGame *game, Store *store, int *column, SolverChoice *choice,
                      GError **error) {
  json_t *name, *symmetries, *counts, *placed;
  const char *covers, *reason;
  json_int_t horizon, off;
  int solver;
  if (game->rules->hidden ||
      json_unpack(game->saved->summary, "{so sb sI so ss sI so so si ss}", "column", &name,
                  "distances", &store->has_values, "horizon", &horizon, "symmetries", &symmetries,
                  "covers", &covers, "off", &off, "counts", &counts, "placed", &placed, "solver",
                  &solver, "reason", &reason) ||
      horizon < 0 || horizon > MIN(game->rules->limit, G_MAXINT32) ||
      solver <= PURSUIT_SOLVER_AUTO || solver > PURSUIT_SOLVER_SEARCH ||
      !read_column(game, name, column) || !read_counts(counts, store) ||
      (game->has_saved_start && !read_start(game, placed, store)))
    return FALSE;
  store->horizon = horizon;
  store->may_be_off = off & lowest_bits(game->rules->piece_count);
  store->is_complete = g_str_equal(covers, "all");
  store->is_reachable_part = g_str_equal(covers, "reachable") && game->has_saved_start;
  store->has_start = game->has_saved_start;
  *choice = (SolverChoice){solver, reason, NULL};
  return read_symmetries(game, symmetries, *column, store, error);
}
