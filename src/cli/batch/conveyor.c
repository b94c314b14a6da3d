#include "batch/conveyor.h"

#include <pthread.h>

#include "console.h"

#define PARCEL_MICROSECONDS 2000
#define PARCEL_GRAPHS 1024
#define PARCEL_WEIGHT (1 << 16)
#define PARCELS_PER_WORKER 8
#define PATIENCE_NANOSECONDS 20000000 /* how long an open parcel may keep the output waiting */

struct Conveyor {
  Inputs *inputs;
  guint workers;
  GThread *reader;

  pthread_mutex_t lock; /* guards all below */
  pthread_cond_t wake_reader, wake_worker, wake_main;
  Parcel *open;
  GQueue sent;    /* in input order, until delivered */
  GQueue waiting; /* those of `sent` that no worker has taken */
  GQueue spent;   /* the reader frees these: freeing on another thread fights it for the heap */
  Parcel *delivered;
  guint64 next_index;
  guint64 weight; /* of `sent` */
  guint parcel_size;
  guint busy;
  gboolean paused, stopped, ended;
  GError *error; /* why the inputs ended */
};

static void parcel_free(gpointer data) {
  Parcel *parcel = data;
  g_ptr_array_unref(parcel->graphs);
  results_clear(&parcel->results);
  g_clear_error(&parcel->error);
  g_free(parcel);
}

static void load(Conveyor *conveyor, PursuitGraph *graph) {
  if (!conveyor->open) {
    conveyor->open = g_new0(Parcel, 1);
    conveyor->open->first_index = conveyor->next_index;
    conveyor->open->graphs =
        g_ptr_array_new_full(conveyor->parcel_size, (GDestroyNotify)pursuit_graph_unref);
    results_init(&conveyor->open->results, FALSE);
  }
  g_ptr_array_add(conveyor->open->graphs, graph);
  conveyor->open->weight += pursuit_graph_vertex_count(graph) + pursuit_graph_edge_count(graph);
  conveyor->next_index++;
}

static void send_open(Conveyor *conveyor) {
  if (!conveyor->open) return;
  conveyor->weight += conveyor->open->weight;
  g_queue_push_tail(&conveyor->sent, conveyor->open);
  g_queue_push_tail(&conveyor->waiting, g_steal_pointer(&conveyor->open));
  pthread_cond_signal(&conveyor->wake_worker);
}

/* Whether more than `parcels` a worker are under way. Huge graphs fill it at one a worker. */
static gboolean holds_over(const Conveyor *conveyor, guint parcels) {
  guint64 allowed = (guint64)parcels * conveyor->workers;
  return conveyor->sent.length > allowed ||
         (conveyor->sent.length > conveyor->workers && conveyor->weight > allowed * PARCEL_WEIGHT);
}

static void send_and_rest(Conveyor *conveyor) {
  send_open(conveyor);
  while (holds_over(conveyor, PARCELS_PER_WORKER) && !conveyor->stopped)
    pthread_cond_wait(&conveyor->wake_reader, &conveyor->lock);
  GQueue spent = conveyor->spent;
  g_queue_init(&conveyor->spent);
  pthread_mutex_unlock(&conveyor->lock);
  g_queue_clear_full(&spent, parcel_free);
  pthread_mutex_lock(&conveyor->lock);
}

static void conveyor_clear(gpointer data) {
  Conveyor *conveyor = data;
  send_open(conveyor);
  g_queue_clear(&conveyor->waiting);
  g_queue_clear_full(&conveyor->sent, parcel_free);
  g_queue_clear_full(&conveyor->spent, parcel_free);
  g_clear_pointer(&conveyor->delivered, parcel_free);
  g_clear_error(&conveyor->error);
  inputs_free(conveyor->inputs);
}

static gpointer read_all(gpointer data) {
  Conveyor *conveyor = data;
  for (gboolean more = TRUE; more;) {
    GError *error = NULL;
    PursuitGraph *graph = inputs_next(conveyor->inputs, &error);
    pthread_mutex_lock(&conveyor->lock);
    if (graph) {
      load(conveyor, graph);
      if (conveyor->open->graphs->len >= conveyor->parcel_size ||
          conveyor->open->weight >= PARCEL_WEIGHT)
        send_and_rest(conveyor);
    } else {
      send_open(conveyor);
      conveyor->ended = TRUE;
      conveyor->error = error;
      pthread_cond_signal(&conveyor->wake_main);
    }
    more = graph && !conveyor->stopped;
    pthread_mutex_unlock(&conveyor->lock);
  }
  return NULL;
}

Conveyor *conveyor_start(Inputs *inputs, guint64 first_index, guint workers, GError **error) {
  Conveyor *conveyor = g_new(Conveyor, 1);
  *conveyor = (Conveyor){.inputs = inputs,
                         .workers = workers,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .wake_reader = PTHREAD_COND_INITIALIZER,
                         .wake_worker = PTHREAD_COND_INITIALIZER,
                         .wake_main = PTHREAD_COND_INITIALIZER,
                         .next_index = first_index,
                         .parcel_size = 1};
  conveyor->reader = g_thread_try_new("reader", read_all, conveyor, NULL);
  if (conveyor->reader) return conveyor;
  g_set_error(error, PURSUIT_ERROR, PURSUIT_ERROR_LIMIT, "cannot start a thread");
  conveyor_clear(conveyor);
  g_free(conveyor);
  return NULL;
}

Parcel *conveyor_take(Conveyor *conveyor) {
  pthread_mutex_lock(&conveyor->lock);
  while (!conveyor->stopped && (conveyor->paused || !conveyor->waiting.length))
    pthread_cond_wait(&conveyor->wake_worker, &conveyor->lock);
  Parcel *parcel = conveyor->stopped ? NULL : g_queue_pop_head(&conveyor->waiting);
  conveyor->busy += parcel != NULL;
  pthread_mutex_unlock(&conveyor->lock);
  return parcel;
}

void conveyor_return(Conveyor *conveyor, Parcel *parcel, gint64 microseconds) {
  gint64 graphs = parcel->graphs->len;
  gint64 size = MIN(graphs * PARCEL_MICROSECONDS / MAX(microseconds, 1), 8 * graphs);
  pthread_mutex_lock(&conveyor->lock);
  conveyor->parcel_size = CLAMP(size, 1, PARCEL_GRAPHS);
  parcel->done = TRUE;
  conveyor->busy--;
  pthread_cond_signal(&conveyor->wake_main);
  pthread_mutex_unlock(&conveyor->lock);
}

Parcel *conveyor_next(Conveyor *conveyor, GError **error) {
  pthread_mutex_lock(&conveyor->lock);
  if (conveyor->delivered) g_queue_push_tail(&conveyor->spent, conveyor->delivered);
  for (;;) {
    const Parcel *head = g_queue_peek_head(&conveyor->sent);
    if (head ? head->done : conveyor->ended) break;
    gint64 wake = g_get_real_time() * 1000 + PATIENCE_NANOSECONDS;
    gboolean timed_out =
        pthread_cond_timedwait(&conveyor->wake_main, &conveyor->lock,
                               &(struct timespec){wake / 1000000000, wake % 1000000000});
    if (timed_out && !conveyor->waiting.length && !holds_over(conveyor, PARCELS_PER_WORKER))
      send_open(conveyor);
  }
  Parcel *parcel = conveyor->delivered = g_queue_pop_head(&conveyor->sent);
  if (parcel) conveyor->weight -= parcel->weight;
  if (!parcel && conveyor->error) g_propagate_error(error, g_steal_pointer(&conveyor->error));
  if (!holds_over(conveyor, PARCELS_PER_WORKER / 2)) pthread_cond_signal(&conveyor->wake_reader);
  pthread_mutex_unlock(&conveyor->lock);
  return parcel;
}

void conveyor_pause(Conveyor *conveyor, gboolean paused) {
  pthread_mutex_lock(&conveyor->lock);
  conveyor->paused = paused;
  while (paused && conveyor->busy) pthread_cond_wait(&conveyor->wake_main, &conveyor->lock);
  pthread_cond_broadcast(&conveyor->wake_worker);
  pthread_mutex_unlock(&conveyor->lock);
}

void conveyor_stop(Conveyor *conveyor) {
  pthread_mutex_lock(&conveyor->lock);
  conveyor->stopped = TRUE;
  pthread_cond_broadcast(&conveyor->wake_worker);
  pthread_cond_signal(&conveyor->wake_reader);
  pthread_mutex_unlock(&conveyor->lock);
}

void conveyor_free(Conveyor *conveyor) {
  /* A reader that waits for input cannot be interrupted, so it keeps the conveyor until exit. */
  static Conveyor *volatile abandoned G_GNUC_UNUSED;
  pthread_mutex_lock(&conveyor->lock);
  gboolean ended = conveyor->ended;
  pthread_mutex_unlock(&conveyor->lock);
  if (!ended) {
    abandoned = conveyor;
    g_thread_unref(conveyor->reader);
    return;
  }
  g_thread_join(conveyor->reader);
  conveyor_clear(conveyor);
  g_free(conveyor);
}
