/* On pthreads, because GLib's locks are invisible to the thread sanitizer. */
#include "base/pool.h"

#include <pthread.h>
#include <stdatomic.h>

/* Jobs follow each other within microseconds, sooner than a sleeping thread wakes. */
#define SPINS 200000

/* The part of its stack that a thread uses, and what its own heap keeps spare. */
#define THREAD_BYTES (1 << 20)

typedef struct {
  const Pool *pool;
  PoolTask task;
  gpointer data;
  gsize items, grain;
  atomic_size_t next;
} Job;

struct Threads {
  pthread_mutex_t lock;
  pthread_cond_t posted, left;
  Job *job; /* NULL once it takes no more threads */
  atomic_uint postings, working, named;
  gboolean stopping;
  guint count;
  pthread_t ids[];
};

void pool_fail(Pool *pool, gsize item, GError *error) {
  if (pool->sharing) pthread_mutex_lock(&pool->threads->lock);
  if (!pool->error || item < pool->failed_item) {
    pool->failed_item = item;
    error = __atomic_exchange_n(&pool->error, error, __ATOMIC_RELAXED);
  }
  if (pool->sharing) pthread_mutex_unlock(&pool->threads->lock);
  g_clear_error(&error);
}

/* Items go out in order, so all that come before a failure are finished. */
static gboolean take_items(Job *job, guint worker) {
  if (__atomic_load_n(&job->pool->error, __ATOMIC_RELAXED)) return FALSE;
  gsize begin = atomic_fetch_add(&job->next, job->grain);
  if (begin >= job->items) return FALSE;
  job->task(job->data, worker, begin, MIN(begin + job->grain, job->items));
  return TRUE;
}

static void *work(void *data) {
  Threads *threads = data;
  guint worker = ++threads->named;
  for (guint seen = 0;;) {
    for (guint spin = 0; spin < SPINS && threads->postings == seen;) spin++;
    pthread_mutex_lock(&threads->lock);
    while (threads->postings == seen) pthread_cond_wait(&threads->posted, &threads->lock);
    seen = threads->postings;
    Job *job = threads->job;
    gboolean stopping = threads->stopping;
    threads->working += job != NULL;
    pthread_mutex_unlock(&threads->lock);
    if (stopping) return NULL;
    if (!job) continue;

    while (take_items(job, worker)) continue;
    pthread_mutex_lock(&threads->lock);
    if (--threads->working == 0) pthread_cond_signal(&threads->left);
    pthread_mutex_unlock(&threads->lock);
  }
}

/* A thread that cannot start leaves more to the others. */
static Threads *start_threads(const PursuitContext *context, guint wanted) {
  Threads *threads = g_malloc0(sizeof(Threads) + wanted * sizeof(pthread_t));
  pthread_mutex_init(&threads->lock, NULL);
  pthread_cond_init(&threads->posted, NULL);
  pthread_cond_init(&threads->left, NULL);
  while (threads->count < wanted && account_charge(context, THREAD_BYTES, "a thread", NULL)) {
    if (pthread_create(&threads->ids[threads->count], NULL, work, threads) != 0) {
      account_refund(context, THREAD_BYTES);
      break;
    }
    account_note_thread(context);
    threads->count++;
  }
  return threads;
}

/* Hands the job to the threads. A NULL job tells them to exit. */
static void post(Threads *threads, Job *job) {
  pthread_mutex_lock(&threads->lock);
  threads->job = job;
  threads->stopping = !job;
  threads->postings++;
  pthread_mutex_unlock(&threads->lock);
  pthread_cond_broadcast(&threads->posted);
}

static void withdraw(Threads *threads) {
  for (guint spin = 0; spin < SPINS && threads->working;) spin++;
  pthread_mutex_lock(&threads->lock);
  threads->job = NULL;
  while (threads->working) pthread_cond_wait(&threads->left, &threads->lock);
  pthread_mutex_unlock(&threads->lock);
}

void pool_share_out(Pool *pool, PoolTask task, gpointer data, gsize items, gsize grain,
                    gboolean share) {
  Job job = {pool, task, data, items, grain, 0};
  pool->sharing = share && pool->size > 1;
  if (pool->sharing && !pool->threads) pool->threads = start_threads(pool->context, pool->size - 1);
  if (pool->sharing) post(pool->threads, &job);
  GError *stop = NULL;
  while (context_check(pool->context, &stop) && take_items(&job, 0)) continue;
  if (stop) pool_fail(pool, items, stop);
  if (pool->sharing) withdraw(pool->threads);
  pool->sharing = FALSE;
}

void pool_stop(Pool *pool) {
  Threads *threads = g_steal_pointer(&pool->threads);
  if (!threads) return;
  post(threads, NULL);
  for (guint i = 0; i < threads->count; i++) pthread_join(threads->ids[i], NULL);
  account_refund(pool->context, (double)threads->count * THREAD_BYTES);
  pthread_mutex_destroy(&threads->lock);
  pthread_cond_destroy(&threads->posted);
  pthread_cond_destroy(&threads->left);
  g_free(threads);
}
