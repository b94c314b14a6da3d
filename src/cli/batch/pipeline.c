#include "batch/pipeline.h"

#include <pthread.h>

#include "console.h"

#define CHUNK_MICROSECONDS 2000
#define CHUNK_GRAPHS 1024
#define CHUNK_WEIGHT (1 << 16)
#define CHUNKS_PER_WORKER 8
#define PATIENCE_NANOSECONDS 20000000 /* how long an open chunk may keep the output waiting */

struct Pipeline {
  Inputs *inputs;
  guint workers;
  GThread *reader;

  pthread_mutex_t lock; /* guards all below */
  pthread_cond_t wake_reader, wake_worker, wake_main;
  Chunk *open;
  GQueue sent;    /* in input order, until delivered */
  GQueue waiting; /* those of `sent` that no worker has taken */
  GQueue spent;   /* for the reader to free, since freeing on another thread is slow */
  Chunk *delivered;
  guint64 next_index;
  guint64 weight; /* of `sent` */
  guint chunk_size;
  guint busy;
  gboolean paused, stopped, ended;
  GError *error; /* why the inputs ended */
};

static void chunk_free(gpointer data) {
  Chunk *chunk = data;
  g_ptr_array_unref(chunk->graphs);
  results_clear(&chunk->results);
  g_clear_error(&chunk->error);
  g_free(chunk);
}

static void load(Pipeline *pipeline, PursuitGraph *graph) {
  if (!pipeline->open) {
    pipeline->open = g_new0(Chunk, 1);
    pipeline->open->first_index = pipeline->next_index;
    pipeline->open->graphs =
        g_ptr_array_new_full(pipeline->chunk_size, (GDestroyNotify)pursuit_graph_unref);
    results_init(&pipeline->open->results, NULL);
  }
  g_ptr_array_add(pipeline->open->graphs, graph);
  pipeline->open->weight += pursuit_graph_vertex_count(graph) + pursuit_graph_edge_count(graph);
  pipeline->next_index++;
}

static void send_open(Pipeline *pipeline) {
  if (!pipeline->open) return;
  pipeline->weight += pipeline->open->weight;
  g_queue_push_tail(&pipeline->sent, pipeline->open);
  g_queue_push_tail(&pipeline->waiting, g_steal_pointer(&pipeline->open));
  pthread_cond_signal(&pipeline->wake_worker);
}

/* Whether more than `chunks` chunks for each worker are under way. To bound memory, chunks of very
 * large graphs count as too many once every worker has one. */
static gboolean holds_over(const Pipeline *pipeline, guint chunks) {
  guint64 allowed = (guint64)chunks * pipeline->workers;
  return pipeline->sent.length > allowed ||
         (pipeline->sent.length > pipeline->workers && pipeline->weight > allowed * CHUNK_WEIGHT);
}

static void send_and_rest(Pipeline *pipeline) {
  send_open(pipeline);
  while (holds_over(pipeline, CHUNKS_PER_WORKER) && !pipeline->stopped)
    pthread_cond_wait(&pipeline->wake_reader, &pipeline->lock);
  GQueue spent = pipeline->spent;
  g_queue_init(&pipeline->spent);
  pthread_mutex_unlock(&pipeline->lock);
  g_queue_clear_full(&spent, chunk_free);
  pthread_mutex_lock(&pipeline->lock);
}

static void pipeline_clear(gpointer data) {
  Pipeline *pipeline = data;
  send_open(pipeline);
  g_queue_clear(&pipeline->waiting);
  g_queue_clear_full(&pipeline->sent, chunk_free);
  g_queue_clear_full(&pipeline->spent, chunk_free);
  g_clear_pointer(&pipeline->delivered, chunk_free);
  g_clear_error(&pipeline->error);
  inputs_free(pipeline->inputs);
}

static gpointer read_all(gpointer data) {
  Pipeline *pipeline = data;
  for (gboolean more = TRUE; more;) {
    GError *error = NULL;
    PursuitGraph *graph = inputs_next(pipeline->inputs, &error);
    pthread_mutex_lock(&pipeline->lock);
    if (graph) {
      load(pipeline, graph);
      pipeline->open->input_may_wait = inputs_may_wait(pipeline->inputs);
      if (pipeline->open->input_may_wait || pipeline->open->graphs->len >= pipeline->chunk_size ||
          pipeline->open->weight >= CHUNK_WEIGHT)
        send_and_rest(pipeline);
    } else {
      send_open(pipeline);
      pipeline->ended = TRUE;
      pipeline->error = error;
      pthread_cond_signal(&pipeline->wake_main);
    }
    more = graph && !pipeline->stopped;
    pthread_mutex_unlock(&pipeline->lock);
  }
  return NULL;
}

Pipeline *pipeline_start(Inputs *inputs, guint64 first_index, guint workers, GError **error) {
  Pipeline *pipeline = g_new(Pipeline, 1);
  *pipeline = (Pipeline){.inputs = inputs,
                         .workers = workers,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .wake_reader = PTHREAD_COND_INITIALIZER,
                         .wake_worker = PTHREAD_COND_INITIALIZER,
                         .wake_main = PTHREAD_COND_INITIALIZER,
                         .next_index = first_index,
                         .chunk_size = 1};
  pipeline->reader = g_thread_try_new("reader", read_all, pipeline, NULL);
  if (pipeline->reader) return pipeline;
  g_set_error(error, PURSUIT_ERROR, PURSUIT_ERROR_LIMIT, "cannot start a thread");
  pipeline_clear(pipeline);
  g_free(pipeline);
  return NULL;
}

Chunk *pipeline_take(Pipeline *pipeline) {
  pthread_mutex_lock(&pipeline->lock);
  while (!pipeline->stopped && (pipeline->paused || !pipeline->waiting.length))
    pthread_cond_wait(&pipeline->wake_worker, &pipeline->lock);
  Chunk *chunk = pipeline->stopped ? NULL : g_queue_pop_head(&pipeline->waiting);
  pipeline->busy += chunk != NULL;
  pthread_mutex_unlock(&pipeline->lock);
  return chunk;
}

void pipeline_return(Pipeline *pipeline, Chunk *chunk, gint64 microseconds) {
  gint64 graphs = chunk->graphs->len;
  gint64 size = MIN(graphs * CHUNK_MICROSECONDS / MAX(microseconds, 1), 8 * graphs);
  pthread_mutex_lock(&pipeline->lock);
  pipeline->chunk_size = CLAMP(size, 1, CHUNK_GRAPHS);
  chunk->done = TRUE;
  pipeline->busy--;
  pthread_cond_signal(&pipeline->wake_main);
  pthread_mutex_unlock(&pipeline->lock);
}

Chunk *pipeline_next(Pipeline *pipeline, GError **error) {
  pthread_mutex_lock(&pipeline->lock);
  if (pipeline->delivered) g_queue_push_tail(&pipeline->spent, pipeline->delivered);
  for (;;) {
    const Chunk *head = g_queue_peek_head(&pipeline->sent);
    if (head ? head->done : pipeline->ended) break;
    gint64 wake = g_get_real_time() * 1000 + PATIENCE_NANOSECONDS;
    gboolean timed_out =
        pthread_cond_timedwait(&pipeline->wake_main, &pipeline->lock,
                               &(struct timespec){wake / 1000000000, wake % 1000000000});
    if (timed_out && !pipeline->waiting.length && !holds_over(pipeline, CHUNKS_PER_WORKER))
      send_open(pipeline);
  }
  Chunk *chunk = pipeline->delivered = g_queue_pop_head(&pipeline->sent);
  if (chunk) pipeline->weight -= chunk->weight;
  if (!chunk && pipeline->error) g_propagate_error(error, g_steal_pointer(&pipeline->error));
  if (!holds_over(pipeline, CHUNKS_PER_WORKER / 2)) pthread_cond_signal(&pipeline->wake_reader);
  pthread_mutex_unlock(&pipeline->lock);
  return chunk;
}

void pipeline_pause(Pipeline *pipeline, gboolean paused) {
  pthread_mutex_lock(&pipeline->lock);
  pipeline->paused = paused;
  while (paused && pipeline->busy) pthread_cond_wait(&pipeline->wake_main, &pipeline->lock);
  pthread_cond_broadcast(&pipeline->wake_worker);
  pthread_mutex_unlock(&pipeline->lock);
}

void pipeline_stop(Pipeline *pipeline) {
  pthread_mutex_lock(&pipeline->lock);
  pipeline->stopped = TRUE;
  pthread_cond_broadcast(&pipeline->wake_worker);
  pthread_cond_signal(&pipeline->wake_reader);
  pthread_mutex_unlock(&pipeline->lock);
}

void pipeline_free(Pipeline *pipeline) {
  /* A reader that waits for input cannot be interrupted, so it keeps the pipeline until exit. */
  static Pipeline *volatile abandoned G_GNUC_UNUSED;
  pthread_mutex_lock(&pipeline->lock);
  gboolean ended = pipeline->ended;
  pthread_mutex_unlock(&pipeline->lock);
  if (!ended) {
    abandoned = pipeline;
    g_thread_unref(pipeline->reader);
    return;
  }
  g_thread_join(pipeline->reader);
  pipeline_clear(pipeline);
  g_free(pipeline);
}
