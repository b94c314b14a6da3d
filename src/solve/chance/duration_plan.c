/* Prepares the sweeps: the order of the rows, and the column piece's moves. */
#include <stdlib.h>
#include <string.h>

#include "game/state.h"
#include "solve/chance/duration_sweep.h"

/* Rows were numbered as play reached them, and values flow the other way. */
static void list_rows(DurationSweep *sweep) {
  const Model *model = sweep->model;
  for (guint32 number = model->row_count; number-- > 0;) {
    const ModelRow *row = &model->rows[number];
    if (!memchr(sweep->certainty + (gsize)number * model->width, sweep->wanted, model->width))
      continue;
    guint32 count = row[1].first - row->first;
    sweep->orders[0][sweep->row_count++] = number;
    sweep->moves += model_row_moves(model, row);
    sweep->has_stages |= row->is_stage;
    if (row->owner == OWNER_CHANCE) sweep->most_terms = MAX(sweep->most_terms, count);
  }
}

/* Numbers the vertices from 1 by breadth-first searches, the first of them from `root`. Returns the
 * last vertex that it found from there. */
static Vertex rank_vertices(const PursuitGraph *graph, Vertex root, guint32 *ranks, Vertex *queue) {
  guint32 head = 0, tail = 0;
  Vertex farthest = root;
  memset(ranks, 0, graph->n * sizeof *ranks);
  for (guint32 i = 0; i < graph->n; i++) {
    Vertex start = (root + i) % graph->n;
    if (!ranks[start]) queue[tail] = start, ranks[start] = ++tail;
    for (; head < tail; head++) {
      VertexList next = adjacent(graph->out, queue[head]);
      for (const Vertex *v = next.items; v < next.items + next.count; v++)
        if (!ranks[*v]) queue[tail] = *v, ranks[*v] = ++tail;
    }
    if (i == 0) farthest = queue[tail - 1];
  }
  return farthest;
}

typedef struct {
  guint64 key; /* its slots, with each vertex replaced by its rank */
  int order;
  guint32 row;
} KeyedRow;

/* Among the rows of one key, values pass from the stages through the other pieces' turns to the
 * column piece's, from where the rows nearby read them. */
static KeyedRow key_row(const Model *model, guint32 number, const guint32 *ranks) {
  const Rules *rules = model->game->rules;
  const ModelRow *row = &model->rows[number];
  State state = {{0}, 0};
  state_index_get(&model->arena->rows, number, &state);
  for (const Field *piece = rules->fields; piece < rules->fields + rules->piece_count; piece++) {
    Vertex *copies = &state.slots[piece->slot];
    for (guint i = 0; i < piece->width; i++)
      if (copies[i] != VERTEX_OFF) copies[i] = ranks[copies[i]] - 1;
    sort_copies(copies, piece->width);
  }
  guint64 key[MAX_KEY_WORDS];
  state.turn = 0;
  key_pack(&model->arena->rows.format, &state, key);
  return (KeyedRow){key[0], row->moves_column - row->is_stage, number};
}

static int compare_rows(const void *left, const void *right) {
  const KeyedRow *a = left, *b = right;
  if (a->key != b->key) return a->key < b->key ? -1 : 1;
  return a->order != b->order ? a->order - b->order : (a->row < b->row) - (a->row > b->row);
}

/* Sweeping from one end of the board to the other, and then back, carries values far in one go. */
static gboolean order_by_keys(DurationSweep *sweep, Region *memory, GError **error) {
  const PursuitGraph *graph = sweep->model->game->graph;
  guint32 count = sweep->row_count;
  g_auto(Region) scratch = region_like(memory);
  guint32 *ranks = region_new(&scratch, guint32, 2.0 * graph->n, error);
  KeyedRow *keyed = ranks ? region_new(&scratch, KeyedRow, count, error) : NULL;
  guint32 *forth = sweep->orders[0],
          *back = keyed ? region_new(memory, guint32, count, error) : NULL;
  if (!back) return FALSE;
  sweep->orders[1] = back;
  rank_vertices(graph, rank_vertices(graph, 0, ranks, ranks + graph->n), ranks, ranks + graph->n);
  for (guint32 i = 0; i < count; i++) keyed[i] = key_row(sweep->model, forth[i], ranks);
  qsort(keyed, count, sizeof *keyed, compare_rows);
  for (guint32 begin = 0, end = 0; begin < count; begin = end) {
    for (; end < count && keyed[end].key == keyed[begin].key; end++) forth[end] = keyed[end].row;
    memcpy(back + count - end, forth + begin, (end - begin) * sizeof *forth);
  }
  return TRUE;
}

static guint32 degree_of(const Model *model, guint32 column) {
  return model->column_first[column + 1] - model->column_first[column];
}

static int compare_degrees(gconstpointer a, gconstpointer b, gpointer model) {
  return (int)degree_of(model, *(const guint32 *)b) - (int)degree_of(model, *(const guint32 *)a);
}

static gboolean group_columns(DurationSweep *sweep, Region *memory, GError **error) {
  const Model *model = sweep->model;
  GroupedColumns *grouped = &sweep->columns;
  gsize filled = 0;
  guint32 *columns = region_new(memory, guint32, model->width, error);
  if (!columns ||
      !(grouped->next = region_new(memory, guint16, model->column_first[model->width], error)) ||
      !(grouped->ranks = region_new(memory, guint16, model->width, error)) ||
      !(grouped->sums = region_new(memory, double, model->width, error)))
    return FALSE;
  g_assert(model->width <= G_MAXUINT16);
  for (guint32 column = 0; column < model->width; column++) columns[column] = column;
  g_qsort_with_data(columns, (int)model->width, sizeof *columns, compare_degrees, (gpointer)model);
  sweep->most_terms = MAX(sweep->most_terms, degree_of(model, columns[0]));

  for (guint32 i = 0; i < model->width; i++) {
    guint32 degree = degree_of(model, columns[i]), first = model->column_first[columns[i]];
    if ((i == 0 || degree != degree_of(model, columns[i - 1])) &&
        !list_append(&grouped->groups, ((ColumnGroup){degree, 0}), memory, error))
      return FALSE;
    grouped->groups.items[grouped->groups.count - 1].column_count++;
    grouped->ranks[columns[i]] = i;
    for (guint32 move = first; move < first + degree; move++)
      grouped->next[filled++] = model->column_next[move];
  }
  return TRUE;
}

gboolean duration_sweep_init(DurationSweep *sweep, Region *memory, GError **error) {
  const Model *model = sweep->model;
  sweep->orders[0] = sweep->orders[1] = region_new(memory, guint32, model->row_count, error);
  if (!sweep->orders[0]) return FALSE;
  list_rows(sweep);
  if (model->width == 1 || sweep->row_count == 0) return TRUE;
  /* Under a limit no play returns, so the rows are in the right order already. */
  return (sweep->sums = region_new(memory, double, model->width, error)) &&
         (sweep->changed_in = region_new(memory, guint32, model->row_count, error)) &&
         group_columns(sweep, memory, error) &&
         (model->game->rules->limit != NO_LIMIT || order_by_keys(sweep, memory, error));
}
