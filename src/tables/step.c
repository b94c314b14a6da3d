#include "tables/step.h"

#include "tables/row.h"

/* In questions to the rules. A copy of the game must first be paid for. */
#define WORTH_COPYING 4096
#define WORTH_SHARING 256
#define QUESTIONS_A_CHUNK 1024
#define CHUNKS_A_WORKER 16

void step_clear(Step *step) {
  if (!step->index) return;
  state_index_clear(step->index);
  g_clear_pointer(&step->index, g_free);
  rows_clear(&step->rows);
}

Step step_watch(const Step *step, guint piece, gboolean may_be_off) {
  Step watching = *step;
  watching.reads &= ~bit_of(piece);
  watching.watched = (int)piece;
  watching.watches_off = may_be_off;
  watching.index = NULL;
  watching.rows = (Rows){0};
  return watching;
}

guint32 step_request(Step *step, Workers *workers, const State *state, Vertex from,
                     GError **error) {
  if (!step->index) {
    step->index = g_new(StateIndex, 1);
    state_index_init(step->index, workers->game, step->reads,
                     step->piece == NO_PIECE ? 1 : workers->game->graph->n);
  }
  State question = *state;
  question.turn = from; /* the key has no use for the turn, so the vertex rides there */
  return state_index_add(step->index, &question, &workers->budget, error);
}

/* Consecutive rows, which one worker fills apart from the others. */
typedef struct {
  Rows rows;
  GError *error;
} Chunk;

typedef struct {
  const Step *step;
  Workers *workers;
  guint32 begin, end, rows_a_chunk;
  Chunk *chunks;
} Batch;

static gboolean fill_range(const Batch *batch, guint worker, guint32 begin, guint32 end, Rows *rows,
                           Budget *budget, GError **error) {
  RowWriter writer = {.step = batch->step,
                      .game = workers_game(batch->workers, worker),
                      .options = workers_options(batch->workers, worker),
                      .rows = rows,
                      .budget = budget};
  double before = budget->bytes;
  guint32 row = begin;
  while (row < end && row_write(&writer, row, error)) row++;
  if (writer.latest) budget->bytes = MAX(before, budget->bytes - 4.0 * writer.game->graph->n);
  row_writer_clear(&writer);
  return row == end;
}

static void fill_chunks(gpointer data, guint worker, gsize first, gsize last) {
  const Batch *batch = data;
  for (gsize i = first; i < last; i++) {
    Budget budget = batch->workers->budget;
    guint32 begin = batch->begin + i * batch->rows_a_chunk;
    fill_range(batch, worker, begin, begin + MIN(batch->rows_a_chunk, batch->end - begin),
               &batch->chunks[i].rows, &budget, &batch->chunks[i].error);
  }
}

static gboolean fill_on_threads(Step *step, Batch *batch, GError **error) {
  Workers *workers = batch->workers;
  gsize count = (batch->end - batch->begin - 1) / batch->rows_a_chunk + 1;
  g_autofree Chunk *chunks = batch->chunks = g_new0(Chunk, count);
  workers_options(workers, 0);
  pool_run(&workers->pool, fill_chunks, batch, count, 1, TRUE);

  GError *failure = g_steal_pointer(&workers->pool.error);
  for (Chunk *chunk = chunks; chunk < chunks + count; chunk++) {
    if (!failure) failure = g_steal_pointer(&chunk->error);
    if (!failure) rows_append(&step->rows, &chunk->rows, &workers->budget, &failure);
    g_clear_error(&chunk->error);
    rows_clear(&chunk->rows);
  }
  if (failure) g_propagate_error(error, failure);
  return !failure;
}

gboolean step_fill(Step *step, Workers *workers, GError **error) {
  if (!step->index) return TRUE;
  guint32 first = step_filled(step), end = step->index->count;
  gsize questions_a_row = step->watched == NO_PIECE ? 1 : workers->game->graph->n;
  gsize questions = (end - first) * questions_a_row;
  gboolean shares =
      questions >= (workers->copies ? WORTH_SHARING : WORTH_COPYING) && workers_copy_game(workers);
  guint chunks = shares ? CHUNKS_A_WORKER * workers->pool.size : 1;
  gsize questions_a_chunk = MIN(QUESTIONS_A_CHUNK, questions / chunks);
  Batch batch = {step, workers, first, first, MAX(questions_a_chunk / questions_a_row, 1), NULL};

  for (; batch.begin < end; batch.begin = batch.end) {
    batch.end = batch.begin + MIN(batch.rows_a_chunk * chunks, end - batch.begin);
    if (questions >= WORTH_SHARING &&
        !workers_report(workers, step->where, batch.begin - first, end - first, error))
      return FALSE;
    if (shares
            ? fill_on_threads(step, &batch, error)
            : fill_range(&batch, 0, batch.begin, batch.end, &step->rows, &workers->budget, error))
      continue;
    step_clear(step); /* its last row may be half written */
    return FALSE;
  }
  return TRUE;
}
