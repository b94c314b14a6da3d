#include "tables/fill.h"

#include "tables/entry.h"

/* These count calls to the rules. Each thread needs its own copy of the game, so the first use of
 * threads takes more calls to pay off than later ones. */
#define WORTH_COPYING 4096
#define WORTH_SHARING 256
#define QUESTIONS_A_CHUNK 1024
#define CHUNKS_A_WORKER 16
#define MOST_REQUESTS 1024

static guint32 count_filled(const Step *step) {
  return step->entries.first.count ? step->entries.first.count - 1 : 0;
}

/* The state that is the entry's key. An entry does not depend on the turn, so that member holds the
 * vertex `from` instead. */
static State question_of(Step *step, const Workers *workers, const State *state, Vertex from) {
  if (!step->index) {
    step->index = g_new(StateIndex, 1);
    state_index_init(step->index, workers->game, step->reads,
                     step->piece == NO_PIECE ? 1 : workers->game->graph->n,
                     step->entries.memory.what);
  }
  State question = *state;
  question.turn = from;
  return question;
}

/* Numbers the requested entries, and starts to fetch those that are already filled. */
static gboolean number_requests(Step *step, GError **error) {
  guint32 entries[MOST_REQUESTS], filled = count_filled(step);
  gsize count = step->requests.count / step->index->format.words;
  step->requests.count = 0;
  if (!state_index_add_keys(step->index, step->requests.items, count, entries, error)) return FALSE;
  for (gsize i = 0; i < count; i++)
    if (entries[i] < filled)
      __builtin_prefetch(step->entries.arcs.items + step->entries.first.items[entries[i]]);
  return TRUE;
}

gboolean step_expect(Step *step, Workers *workers, const State *state, Vertex from,
                     GError **error) {
  State question = question_of(step, workers, state, from);
  gsize words = step->index->format.words;
  if (!list_reserve(&step->requests, words, &step->entries.memory, error)) return FALSE;
  key_pack(&step->index->format, &question, step->requests.items + step->requests.count);
  step->requests.count += words;
  return step->requests.count < MOST_REQUESTS * words || number_requests(step, error);
}

guint32 step_request(Step *step, Workers *workers, const State *state, Vertex from,
                     GError **error) {
  State question = question_of(step, workers, state, from);
  return state_index_add(step->index, &question, error);
}

guint32 step_entry(Step *step, Workers *workers, const State *state, Vertex from, GError **error) {
  guint32 entry = step_request(step, workers, state, from, error);
  return entry == NO_NUMBER || entry < count_filled(step) || step_fill(step, workers, error)
             ? entry
             : NO_NUMBER;
}

typedef struct {
  const Step *step;
  Workers *workers;
  guint32 begin, end, entries_a_chunk;
  Entries *chunks; /* each has consecutive entries, which one worker fills apart from the others */
} EntryBatch;

static gboolean fill_range(const EntryBatch *batch, guint worker, guint32 begin, guint32 end,
                           Entries *entries, GError **error) {
  EntryWriter writer = {.step = batch->step,
                        .game = workers_game(batch->workers, worker),
                        .options = workers_options(batch->workers, worker),
                        .entries = entries,
                        .scratch = region_like(&entries->memory)};
  guint32 entry = begin;
  while (entry < end && entry_write(&writer, entry, error)) entry++;
  region_clear(&writer.scratch);
  return entry == end;
}

static void fill_chunks(gpointer data, guint worker, gsize first, gsize last) {
  const EntryBatch *batch = data;
  for (gsize i = first; i < last; i++) {
    batch->chunks[i].memory = region_like(&batch->step->entries.memory);
    guint32 begin = batch->begin + i * batch->entries_a_chunk;
    GError *failure = NULL;
    if (!fill_range(batch, worker, begin, begin + MIN(batch->entries_a_chunk, batch->end - begin),
                    &batch->chunks[i], &failure))
      pool_fail(&batch->workers->pool, i, failure);
  }
}

static gboolean fill_on_threads(Step *step, EntryBatch *batch, GError **error) {
  Workers *workers = batch->workers;
  gsize count = (batch->end - batch->begin - 1) / batch->entries_a_chunk + 1;
  g_autofree Entries *chunks = batch->chunks = g_new0(Entries, count);
  workers_options(workers, 0);
  pool_run(&workers->pool, fill_chunks, batch, count, 1, TRUE);
  gboolean ok = pool_succeeded(&workers->pool, error);
  for (Entries *chunk = chunks; chunk < chunks + count; chunk++) {
    ok = ok && entries_append(&step->entries, chunk, workers->game, error);
    entries_clear(chunk);
  }
  return ok;
}

gboolean step_fill(Step *step, Workers *workers, GError **error) {
  if (!step->index) return TRUE;
  if (step->requests.count && !number_requests(step, error)) return FALSE;
  guint32 first = count_filled(step), end = step->index->count;
  gsize questions_an_entry = step->watched == NO_PIECE ? 1 : workers->game->graph->n;
  gsize questions = (end - first) * questions_an_entry;
  if (step->pieces_seen) workers_note_sight(workers, step->where, questions);
  gboolean shares =
      questions >= (workers->copies ? WORTH_SHARING : WORTH_COPYING) && workers_copy_game(workers);
  guint chunks = shares ? CHUNKS_A_WORKER * workers->pool.size : 1;
  gsize questions_a_chunk = MIN(QUESTIONS_A_CHUNK, questions / chunks);
  EntryBatch batch = {step, workers, first, first, MAX(questions_a_chunk / questions_an_entry, 1),
                      NULL};

  for (; batch.begin < end; batch.begin = batch.end) {
    batch.end = batch.begin + MIN(batch.entries_a_chunk * chunks, end - batch.begin);
    if (questions >= WORTH_SHARING && !workers_report(workers, step->where, step->pieces_seen != 0,
                                                      batch.begin - first, end - first, error))
      return FALSE;
    if (shares ? fill_on_threads(step, &batch, error)
               : fill_range(&batch, 0, batch.begin, batch.end, &step->entries, error))
      continue;
    step_clear(step); /* its last entry may be half written */
    return FALSE;
  }
  return TRUE;
}
