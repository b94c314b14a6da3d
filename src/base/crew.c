/* On pthreads, because GLib's locks are invisible to the thread sanitizer. */
#include "base/crew.h"

#include <pthread.h>
#include <stdatomic.h>

/* Jobs follow each other within microseconds, sooner than a sleeping thread wakes. */
#define SPINS 200000

typedef struct {
  CrewTask task;
  gpointer data;
  gsize items, grain;
  atomic_size_t next;
} Job;

struct Helpers {
  pthread_mutex_t lock;
  pthread_cond_t posted, left;
  Job *job; /* NULL once it takes no more helpers */
  atomic_uint postings, working, named;
  gboolean dismissed;
  guint count;
  pthread_t threads[];
};

static gboolean take_items(Job *job, guint worker) {
  gsize begin = atomic_fetch_add(&job->next, job->grain);
  if (begin >= job->items) return FALSE;
  job->task(job->data, worker, begin, MIN(begin + job->grain, job->items));
  return TRUE;
}

static void *help(void *data) {
  Helpers *helpers = data;
  guint worker = ++helpers->named;
  for (guint seen = 0;;) {
    for (guint spin = 0; spin < SPINS && helpers->postings == seen;) spin++;
    pthread_mutex_lock(&helpers->lock);
    while (helpers->postings == seen) pthread_cond_wait(&helpers->posted, &helpers->lock);
    seen = helpers->postings;
    Job *job = helpers->job;
    gboolean dismissed = helpers->dismissed;
    helpers->working += job != NULL;
    pthread_mutex_unlock(&helpers->lock);
    if (dismissed) return NULL;
    if (!job) continue;

    while (take_items(job, worker)) continue;
    pthread_mutex_lock(&helpers->lock);
    if (--helpers->working == 0) pthread_cond_signal(&helpers->left);
    pthread_mutex_unlock(&helpers->lock);
  }
}

/* A thread that cannot start leaves more to the others. */
static Helpers *hire(guint wanted) {
  Helpers *helpers = g_malloc0(sizeof(Helpers) + wanted * sizeof(pthread_t));
  pthread_mutex_init(&helpers->lock, NULL);
  pthread_cond_init(&helpers->posted, NULL);
  pthread_cond_init(&helpers->left, NULL);
  for (guint i = 0; i < wanted; i++)
    helpers->count += pthread_create(&helpers->threads[helpers->count], NULL, help, helpers) == 0;
  return helpers;
}

/* Without a job, it dismisses them. */
static void post(Helpers *helpers, Job *job) {
  pthread_mutex_lock(&helpers->lock);
  helpers->job = job;
  helpers->dismissed = !job;
  helpers->postings++;
  pthread_mutex_unlock(&helpers->lock);
  pthread_cond_broadcast(&helpers->posted);
}

static void withdraw(Helpers *helpers) {
  for (guint spin = 0; spin < SPINS && helpers->working;) spin++;
  pthread_mutex_lock(&helpers->lock);
  helpers->job = NULL;
  while (helpers->working) pthread_cond_wait(&helpers->left, &helpers->lock);
  pthread_mutex_unlock(&helpers->lock);
}

void crew_deal(Crew *crew, CrewTask task, gpointer data, gsize items, gsize grain, gboolean share) {
  Job job = {task, data, items, grain, 0};
  crew->sharing = share && crew->size > 1;
  if (crew->sharing && !crew->helpers) crew->helpers = hire(crew->size - 1);
  if (crew->sharing) post(crew->helpers, &job);
  while (!crew->error && context_check(crew->context, &crew->error) && take_items(&job, 0))
    continue;
  job.next = items;
  if (crew->sharing) withdraw(crew->helpers);
  crew->sharing = FALSE;
}

void crew_dismiss(Crew *crew) {
  Helpers *helpers = g_steal_pointer(&crew->helpers);
  if (!helpers) return;
  post(helpers, NULL);
  for (guint i = 0; i < helpers->count; i++) pthread_join(helpers->threads[i], NULL);
  pthread_mutex_destroy(&helpers->lock);
  pthread_cond_destroy(&helpers->posted);
  pthread_cond_destroy(&helpers->left);
  g_free(helpers);
}
