#include "page/explore.h"

#include "page/entries.h"
#include "page/move_list.h"
#include "page/workload.h"
#include "view/chart.h"
#include "view/escape.h"

/* Up to this size, a table also holds positions that only the hints' colours need. */
#define MAX_POSITIONS_WITH_COLOURS 200000

/* The last digit of a key:
 *
 *   | plies played, if timed | turn: 5 bits | pending: 1 | player: 1 | */
#define TURN_SHIFT 2
#define PLAYED_SHIFT 7

typedef struct {
  PursuitPosition *position;
  guint32 number; /* of its key */
} Waiting;

typedef struct {
  PageTable *table;
  PursuitSolution *solution;
  GArray *first_moves;
  Opponent *opponent;
  guint digits;
  gboolean timed; /* the key holds the plies played */
  gint64 limit;   /* the plies left at the start, or -1 */
  guint32 max_positions;
  const PursuitContext *context;
  guint64 held; /* memory, apart from the table */
  Workload workload;
  gboolean has_draws;

  GArray *waiting; /* from `first_waiting` on: the keys whose rows are not yet filled */
  guint first_waiting;
  GArray *moves; /* scratch for MoveList.moves */
  GString *text; /* scratch */
} Explorer;

static void explorer_clear(Explorer *explorer) {
  g_clear_pointer(&explorer->table, page_table_free);
  for (guint i = explorer->first_waiting; i < explorer->waiting->len; i++)
    pursuit_position_free(g_array_index(explorer->waiting, Waiting, i).position);
  g_array_unref(explorer->waiting);
  g_array_unref(explorer->moves);
  g_string_free(explorer->text, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Explorer, explorer_clear)

/* Adds the scratch text to a dictionary, and empties it. */
static guint32 intern_text(Explorer *explorer, Dictionary *dictionary) {
  guint32 number = dictionary_add(dictionary, explorer->text->str, explorer->text->len);
  g_string_truncate(explorer->text, 0);
  return number;
}

/* Fills in the position's key, and queues it if it is new. */
static void meet(Explorer *explorer, const PursuitPosition *position, guint32 *key,
                 const MoveList *from) {
  PageTable *table = explorer->table;
  page_table_fill_key(table, position, key, from ? from->position : NULL, from ? from->key : NULL);
  gint64 played = explorer->timed ? explorer->limit - pursuit_position_plies_left(position) : 0;
  key[table->field_count] =
      (guint32)played << PLAYED_SHIFT | pursuit_position_turn(position) << TURN_SHIFT |
      (guint32)pursuit_position_is_pending(position) << 1 | pursuit_position_player(position);
  guint32 known = dictionary_size(table->keys);
  if (dictionary_add(table->keys, key, explorer->digits * sizeof *key) < known) return;
  workload_meet(&explorer->workload, position);
  Waiting waiting = {pursuit_position_copy(position), known};
  g_array_append_val(explorer->waiting, waiting);
  g_array_set_size(table->rows, known + 1);
}

static gboolean list_moves(Explorer *explorer, MoveList *list, GArray *moves, GError **error) {
  PageTable *table = explorer->table;
  gboolean placing = pursuit_position_placing(list->position) >= 0, together = FALSE;
  if (!(list->options = pursuit_position_options(list->position, &together, error))) return FALSE;
  if (pursuit_position_is_random(list->position))
    list->kind = LIST_ROLL;
  else if (list->options->len)
    list->kind = together ? LIST_ALL : LIST_ONE;
  else
    list->kind = placing ? LIST_PLACE : LIST_ACT;
  list->plies = !placing && !pursuit_position_is_pending(list->position);

  gboolean opposed =
      table->side != BOTH_SIDES && (int)list->player != table->side && list->kind != LIST_ROLL;
  /* Only the first move is weighed by its replies: for all, that would take too long. */
  OpponentTurn turn = {list->position, moves, .weighs_replies = moves == explorer->first_moves};
  const PursuitMove *listed = opposed ? opponent_choose(explorer->opponent, &turn, error)
                                      : &g_array_index(moves, PursuitMove, 0);
  if (!listed) return FALSE;
  g_array_set_size(list->moves, opposed ? 1 : moves->len);
  for (guint i = 0; i < list->moves->len; i++) {
    guint32 *move = &g_array_index(list->moves, guint32, (gsize)i * (list->digits + 1));
    const PursuitPosition *after = listed[i].position;
    meet(explorer, after, move, list);
    entry_weight(explorer->text, list->position, after);
    move[list->digits] = intern_text(explorer, table->weights);
  }
  return TRUE;
}

static gboolean list_ending(Explorer *explorer, MoveList *list, GError **error) {
  g_autofree char *ending = NULL;
  if (!pursuit_position_ending(list->position, &ending, error)) return FALSE;
  json_text(explorer->text, ending ? ending : "no move is possible");
  list->kind = LIST_END;
  list->ending = intern_text(explorer, explorer->table->endings);
  g_array_set_size(list->moves, 0);
  return TRUE;
}

/* Leaves the position's value in the scratch text. */
static gboolean write_value(Explorer *explorer, const PursuitPosition *position, GArray *moves,
                            GError **error) {
  PursuitGame *game = explorer->table->view->game;
  PursuitValue value;
  if (moves->len && !pursuit_position_is_random(position))
    value = g_array_index(moves, PursuitMove, 0).value;
  else if (!pursuit_solution_probe(explorer->solution, position, &value, error))
    return FALSE;
  explorer->has_draws |= value.winner == PURSUIT_DRAW;

  if (pursuit_game_has_chance(game)) {
    PursuitOdds odds;
    if (!pursuit_solution_odds(explorer->solution, position, &odds, error)) return FALSE;
    entry_odds(explorer->text, value.winner, odds);
    return TRUE;
  }
  Evaluation evaluation;
  if (!evaluate_value(game, explorer->solution, position, value, &evaluation, error)) return FALSE;
  entry_value(explorer->text, evaluation);
  return TRUE;
}

static gboolean fill_row(Explorer *explorer, Waiting waiting, GError **error) {
  g_autoptr(PursuitPosition) position = waiting.position;
  PageTable *table = explorer->table;
  g_autoptr(GArray) moves = waiting.number == 0
                                ? g_array_ref(explorer->first_moves)
                                : pursuit_solution_moves(explorer->solution, position, error);
  if (!moves) return FALSE;
  workload_list(&explorer->workload, position, moves->len);

  MoveList list = {.player = pursuit_position_player(position),
                   .position = position,
                   .key = dictionary_get(table->keys, waiting.number, NULL),
                   .digits = explorer->digits,
                   .moves = explorer->moves};
  if (!(moves->len ? list_moves(explorer, &list, moves, error)
                   : list_ending(explorer, &list, error)))
    return FALSE;
  PageRow row = {.best = move_list_write(explorer->text, &list)};
  g_clear_pointer(&list.options, g_array_unref);
  row.move_list = intern_text(explorer, table->move_lists);
  if (!write_value(explorer, position, moves, error)) return FALSE;
  row.value = intern_text(explorer, table->values);
  if (!entry_marks(explorer->text, position, error)) return FALSE;
  row.marks = intern_text(explorer, table->marks);
  g_array_index(table->rows, PageRow, waiting.number) = row;
  return TRUE;
}

/* Under a limit the search is breadth first, so that each position is valued with the most plies
 * that can be left in it. Depth first finds out much sooner that a game is too large. */
static Waiting take_next(Explorer *explorer) {
  GArray *waiting = explorer->waiting;
  if (explorer->limit >= 0) return g_array_index(waiting, Waiting, explorer->first_waiting++);
  Waiting last = g_array_index(waiting, Waiting, waiting->len - 1);
  g_array_set_size(waiting, waiting->len - 1);
  return last;
}

/* Listing moves makes the library remember more, so the memory left is asked for each time. */
static gboolean fits(const Explorer *explorer) {
  return dictionary_size(explorer->table->keys) <= explorer->max_positions &&
         workload_foresee(&explorer->workload) <= PAGE_MAX_MOVES &&
         explorer->held + page_table_memory(explorer->table) <=
             pursuit_context_memory_left(explorer->context);
}

/* Is FALSE without an error if the table grows too large. */
static gboolean explore_from(Explorer *explorer, const PursuitPosition *root, GError **error) {
  meet(explorer, root, g_newa(guint32, explorer->digits), NULL);
  while (explorer->first_waiting < explorer->waiting->len) {
    if (!fill_row(explorer, take_next(explorer), error) || !fits(explorer)) return FALSE;
  }
  return TRUE;
}

static Explorer explorer_new(const PageGame *game, int side) {
  PageTable *table = page_table_new(game->view, side);
  guint digits = table->field_count + 1;
  return (Explorer){.table = table,
                    .solution = game->solution,
                    .first_moves = game->first_moves,
                    .opponent = game->opponent,
                    .digits = digits,
                    .limit = pursuit_position_plies_left(game->start),
                    .max_positions = game->max_positions,
                    .context = game->context,
                    .held = game->held,
                    .waiting = g_array_new(FALSE, FALSE, sizeof(Waiting)),
                    .moves = g_array_new(FALSE, FALSE, (digits + 1) * sizeof(guint32)),
                    .text = g_string_new(NULL)};
}

static gboolean explore_piece_anywhere(Explorer *explorer, const PursuitPosition *start,
                                       guint field) {
  const View *view = explorer->table->view;
  const PursuitGraph *graph = pursuit_game_graph(view->game);
  for (PursuitVertex v = 0; v < pursuit_graph_vertex_count(graph); v++) {
    g_autoptr(PursuitPosition) moved = position_with_piece_on(view, start, field, v, NULL, 0);
    if (!moved) continue;
    g_autoptr(PursuitPosition) passed =
        position_with_turn(view, moved, 1 - pursuit_position_player(moved));
    if (!explore_from(explorer, moved, NULL) || (passed && !explore_from(explorer, passed, NULL)))
      return FALSE;
  }
  return TRUE;
}

/* The hints colour each vertex by the result with a piece there, where play may never take it: on a
 * grid, half the cells have the wrong parity. This table also has what follows from each start of a
 * lone piece, with either player to move. It is NULL if that is too much, or meets a mistake that
 * play itself never does. */
static PageTable *explore_with_colours(const PageGame *game, const PageTable *plain) {
  g_auto(Explorer) explorer = explorer_new(game, BOTH_SIDES);
  explorer.max_positions = MIN(game->max_positions, MAX_POSITIONS_WITH_COLOURS);
  explorer.held += page_table_memory(plain);
  if (!explore_from(&explorer, game->start, NULL)) return NULL;
  for (guint i = 0; i < explorer.table->field_count; i++)
    if (pursuit_game_field(game->view->game, i)->kind == PURSUIT_FIELD_PIECE &&
        !explore_piece_anywhere(&explorer, game->start, i))
      return NULL;
  return g_steal_pointer(&explorer.table);
}

/* The page itself turns a win that would pass the limit into endless play. That is not exact if the
 * winner could settle for a forced draw instead, or if chance or costs make each ply left count.
 * And a hider's choices cost no ply, so a position may not be met first at its earliest. */
static gboolean needs_timed_keys(const Explorer *explorer) {
  const PursuitGame *game = explorer->table->view->game;
  gboolean forces_draws = explorer->has_draws && pursuit_game_endless(game) != PURSUIT_DRAW;
  return explorer->limit >= 0 && (forces_draws || pursuit_game_has_chance(game) ||
                                  has_costs(game) || view_hidden_piece(explorer->table->view) >= 0);
}

PageTable *page_explore(const PageGame *game, int side, GError **error) {
  g_auto(Explorer) explorer = explorer_new(game, side);
  if (!explore_from(&explorer, game->start, error)) return NULL;
  if (needs_timed_keys(&explorer)) {
    g_clear_pointer(&explorer.table, page_table_free);
    g_auto(Explorer) timed = explorer_new(game, side);
    timed.timed = TRUE;
    return explore_from(&timed, game->start, error) ? g_steal_pointer(&timed.table) : NULL;
  }
  gboolean has_room = view_hidden_piece(game->view) < 0 && side == BOTH_SIDES &&
                      explorer.limit < 0 && pursuit_position_placing(game->start) < 0 &&
                      explorer.table->rows->len < MAX_POSITIONS_WITH_COLOURS / 2;
  PageTable *coloured = has_room ? explore_with_colours(game, explorer.table) : NULL;
  return coloured ? coloured : g_steal_pointer(&explorer.table);
}
