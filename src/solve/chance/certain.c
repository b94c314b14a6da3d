/* Almost-sure reachability, as a nested fixed point of attractors (de Alfaro, Henzinger and
 * Kupferman, "Concurrent reachability games", 1998). */
#include "solve/chance/certain.h"

#include <string.h>

#define CHECK_INTERVAL 4096
#define WIDEST_WHOLE_ROW 256 /* such a row is one block */
#define LEAST_BLOCK_WIDTH 32 /* it fills a vector */

/* A node's place in the set that is growing. Only INSIDE has the lowest bit. */
enum { OUTSIDE, INSIDE, BARRED };

typedef struct {
  const Model *model;
  guint8 *certainty, *set;         /* by node */
  guint32 *first_source, *sources; /* by row: the rows that lead to it */
  guint32 *queue;                  /* a ring of rows */
  guint8 *joins;                   /* by column: scratch */

  /* A row is cut into at most 64 blocks of columns, and only those that may grow are looked at. */
  guint32 block_width;
  Word *stale;                   /* by row: those blocks; it is in the queue if it has any */
  Word blocks_before[WORD_BITS]; /* by block: those from which the column piece can move into it */
} CertaintySearch;

static void cut_into_blocks(CertaintySearch *search) {
  const Model *model = search->model;
  guint32 width = search->block_width = model->width <= WIDEST_WHOLE_ROW
                                            ? model->width
                                            : round_up(words_for(model->width), LEAST_BLOCK_WIDTH);
  for (guint32 from = 0; model->width > 1 && from < model->width; from++)
    for (guint32 i = model->column_first[from]; i < model->column_first[from + 1]; i++)
      search->blocks_before[model->column_next[i] / width] |= bit_of(from / width);
}

static void reverse_rows(CertaintySearch *search) {
  const Model *model = search->model;
  guint32 *first = search->first_source;
  for (gsize i = 0; i < model_arc_count(model); i++) first[model->targets[i] / model->width + 2]++;
  for (guint32 row = 0; row < model->row_count; row++) first[row + 2] += first[row + 1];
  for (guint32 row = 0; row < model->row_count; row++)
    for (guint32 i = model->rows[row].first; i < model->rows[row + 1].first; i++)
      search->sources[first[model->targets[i] / model->width + 1]++] = row;
}

/* These two take the columns from `begin` to `end` - 1, and return whether any joined. */

static gboolean grow_one_by_one(CertaintySearch *search, const ModelRow *row, guint8 *columns,
                                guint32 begin, guint32 end, gboolean needs_all) {
  gboolean grew = FALSE;
  for (guint32 column = begin; column < end; column++) {
    if (columns[column] != OUTSIDE) continue;
    Exits exits = model_column_exits(search->model, row, column);
    guint32 i = 0;
    while (i < exits.count && (search->set[exit_node(&exits, i)] == INSIDE) == needs_all) i++;
    if ((i == exits.count) == needs_all) columns[column] = INSIDE, grew = TRUE;
  }
  return grew;
}

static gboolean grow_at_once(CertaintySearch *search, const ModelRow *row, guint8 *columns,
                             gsize begin, gsize end, gboolean needs_all) {
  guint8 *restrict joins = search->joins, flip = needs_all, grew = 0;
  memset(joins + begin, 0, end - begin);
  for (guint32 i = row->first; i < row[1].first; i++) {
    const guint8 *target = search->set + search->model->targets[i];
    for (gsize column = begin; column < end; column++) joins[column] |= target[column] ^ flip;
  }
  for (gsize column = begin; column < end; column++) {
    guint8 joined = (joins[column] ^ flip) & (columns[column] == OUTSIDE);
    columns[column] |= joined;
    grew |= joined;
  }
  return grew;
}

/* Returns the blocks that grew. */
static Word grow_row(CertaintySearch *search, guint32 number, Word blocks, guint player) {
  const Model *model = search->model;
  const ModelRow *row = &model->rows[number];
  guint8 *columns = search->set + (gsize)number * model->width;
  gboolean needs_all = row->owner == 1 - player;
  if (model->width == 1) return grow_one_by_one(search, row, columns, 0, 1, needs_all);
  Word grown = 0;
  EACH_BIT (block, blocks) {
    guint32 begin = block * search->block_width,
            end = MIN(begin + search->block_width, model->width);
    if (memchr(columns + begin, OUTSIDE, end - begin) &&
        (row->moves_column ? grow_one_by_one(search, row, columns, begin, end, needs_all)
                           : grow_at_once(search, row, columns, begin, end, needs_all)))
      grown |= bit_of(block);
  }
  return grown;
}

/* Adds every OUTSIDE node from which `player` has some chance of reaching the set, whatever the
 * other player does. No node where play has stopped may be OUTSIDE. */
static gboolean attract(CertaintySearch *search, guint player, GError **error) {
  const Model *model = search->model;
  guint32 rows = model->row_count, head = 0, tail = 0, waiting = rows;
  if (!memchr(search->set, INSIDE, model->node_count)) return TRUE;
  Word all_blocks = lowest_bits((model->width - 1) / search->block_width + 1);
  for (guint32 i = 0; i < rows; i++) {
    search->queue[i] = rows - 1 - i;
    search->stale[i] = all_blocks;
  }
  for (guint64 visits = 0; waiting > 0; visits++, waiting--) {
    if (visits % CHECK_INTERVAL == 0 && !context_check(model->game->context, error)) return FALSE;
    guint32 row = search->queue[head];
    if (++head == rows) head = 0;
    Word grown = grow_row(search, row, search->stale[row], player), before = 0;
    search->stale[row] = 0;
    if (!grown) continue;
    EACH_BIT (block, model->width > 1 ? grown : 0) before |= search->blocks_before[block];
    for (guint32 i = search->first_source[row]; i < search->first_source[row + 1]; i++) {
      guint32 source = search->sources[i];
      Word known = search->stale[source];
      search->stale[source] |=
          model->width > 1 && model->rows[source].moves_column ? before : grown;
      if (known || !search->stale[source]) continue;
      search->queue[tail] = source;
      if (++tail == rows) tail = 0;
      waiting++;
    }
  }
  return TRUE;
}

static void mark_nodes(CertaintySearch *search, guint8 place, guint8 certainty) {
  guint8 *restrict marks = search->certainty;
  const guint8 *set = search->set;
  for (gsize node = 0, end = search->model->node_count; node < end; node++)
    marks[node] |= set[node] == place ? certainty : 0;
}

/* Makes INSIDE the nodes that cannot be the player's, and bars the player's own endings. */
static void start_from_losses(CertaintySearch *search, guint player, guint8 goal) {
  guint8 *restrict set = search->set, lost = CERTAIN_OVER | CERTAIN_WIN(1 - player);
  const guint8 *certainty = search->certainty;
  for (gsize node = 0, end = search->model->node_count; node < end; node++)
    set[node] = (certainty[node] & goal) == goal ? BARRED : (certainty[node] & lost) != 0;
}

/* The winner of endless play need only keep the other from any chance of another result. */
static gboolean find_safe_nodes(CertaintySearch *search, guint player, GError **error) {
  start_from_losses(search, player, CERTAIN_WIN(player));
  if (!attract(search, 1 - player, error)) return FALSE;
  mark_nodes(search, OUTSIDE, CERTAIN_WIN(player));
  return TRUE;
}

/* Drops the nodes from which the player has no chance of a winning ending, and then those from
 * which the other has some chance of reaching a dropped one. What survives this repeatedly is
 * certain. */
static gboolean find_forced_endings(CertaintySearch *search, guint player, GError **error) {
  gsize count = search->model->node_count;
  const guint8 *results = search->model->results;
  guint8 *restrict set = search->set, goal = CERTAIN_WIN(player) | CERTAIN_END;
  if (!memchr(results, (int)player, count)) return TRUE;
  start_from_losses(search, player, goal);
  for (gboolean first = TRUE;; first = FALSE) {
    if (!attract(search, 1 - player, error)) return FALSE;
    for (gsize node = 0; node < count; node++) /* the dropped nodes are now barred */
      set[node] = set[node] == INSIDE ? BARRED : set[node] == BARRED ? INSIDE : OUTSIDE;
    if (!attract(search, player, error)) return FALSE;
    if (!memchr(set, OUTSIDE, count)) break;
    context_progress(search->model->game->context, "finding certain wins", !first, 0);
    for (gsize node = 0; node < count; node++)
      set[node] = results[node] == player ? BARRED : set[node] != INSIDE;
  }
  mark_nodes(search, INSIDE, goal);
  return TRUE;
}

static void mark_endings(CertaintySearch *search) {
  guint endless = search->model->game->rules->endless;
  const guint8 by_result[] = {
      [0] = CERTAIN_OVER | CERTAIN_END | CERTAIN_WIN(0),
      [1] = CERTAIN_OVER | CERTAIN_END | CERTAIN_WIN(1),
      [PURSUIT_DRAW] = CERTAIN_OVER,
      [NODE_AT_LIMIT] = CERTAIN_OVER | (endless == PURSUIT_DRAW ? 0 : CERTAIN_WIN(endless)),
      [NODE_ILLEGAL] = CERTAIN_OVER,
  };
  const guint8 *results = search->model->results;
  guint8 *restrict certainty = search->certainty;
  for (gsize node = 0, end = search->model->node_count; node < end; node++)
    certainty[node] = by_result[results[node]];
}

guint8 *certain_find(Model *model, GError **error) {
  CertaintySearch search = {.model = model};
  g_auto(Region) scratch = region_like(model->memory);
  Region *memory = &scratch;
  if (!(search.certainty = region_new(model->memory, guint8, model->node_count, error)) ||
      !(search.set = region_new(memory, guint8, model->node_count, error)) ||
      !(search.first_source = region_new(memory, guint32, model->row_count + 2.0, error)) ||
      !(search.sources = region_new(memory, guint32, model_arc_count(model) + 1, error)) ||
      !(search.queue = region_new(memory, guint32, model->row_count, error)) ||
      !(search.stale = region_new(memory, Word, model->row_count, error)) ||
      !(search.joins = region_new(memory, guint8, model->width, error)))
    return NULL;
  reverse_rows(&search);
  cut_into_blocks(&search);
  mark_endings(&search);

  guint endless = model->game->rules->endless, last = endless == PURSUIT_DRAW ? 1 : endless;
  if (!find_forced_endings(&search, 1 - last, error) ||
      !find_forced_endings(&search, last, error) ||
      (endless != PURSUIT_DRAW && !find_safe_nodes(&search, endless, error)))
    return NULL;
  return search.certainty;
}
