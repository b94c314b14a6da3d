#include "batch/stream.h"

#include <sys/resource.h>

#include "batch/conveyor.h"
#include "console.h"

/* A thread's stack and heap reserve address space, which `ulimit -v` counts. */
#define WORKER_ADDRESS_SPACE (256 << 20)

typedef struct {
  const Request *request;
  Conveyor *conveyor;
  PursuitContext *context;
  GThread *thread;
} Worker;

static gboolean answer_parcel(Query *query, const Parcel *parcel, Results *results,
                              GError **error) {
  for (guint i = 0; i < parcel->graphs->len; i++)
    if (!query_answer(query, parcel->graphs->pdata[i], parcel->first_index + i, results, error))
      return FALSE;
  return TRUE;
}

static gpointer work(gpointer data) {
  Worker *worker = data;
  g_autoptr(PursuitRuleset) ruleset = NULL;
  g_autoptr(Query) query = NULL;
  for (Parcel *parcel; (parcel = conveyor_take(worker->conveyor));) {
    if (!ruleset) {
      ruleset = options_load_ruleset(worker->request->options, worker->context, &parcel->error);
      query = ruleset ? query_new(worker->request, ruleset) : NULL;
    }
    gint64 began = g_get_monotonic_time();
    if (query) answer_parcel(query, parcel, &parcel->results, &parcel->error);
    parcel->retry = parcel->error && (!query || parcel->error->code == PURSUIT_ERROR_LIMIT);
    conveyor_return(worker->conveyor, parcel, g_get_monotonic_time() - began);
  }
  return NULL;
}

guint stream_workers(const Run *run) {
  struct rlimit space;
  getrlimit(RLIMIT_AS, &space);
  return MIN(pursuit_context_threads(run->context), space.rlim_cur / WORKER_ADDRESS_SPACE);
}

static gboolean start_worker(Worker *worker, const Run *run, Conveyor *conveyor) {
  guint threads = stream_workers(run);
  *worker = (Worker){run->request, conveyor, options_new_context(run->request->options), NULL};
  pursuit_context_set_threads(worker->context, 1);
  pursuit_context_set_memory(worker->context, pursuit_context_memory(run->context) / threads);
  worker->thread = g_thread_try_new("worker", work, worker, NULL);
  if (!worker->thread) pursuit_context_unref(worker->context);
  return worker->thread != NULL;
}

static gboolean deliver(Run *run, Conveyor *conveyor, Parcel *parcel, GError **error) {
  if (parcel->retry && !console_is_overdue()) { /* a share of the memory may have been too little */
    conveyor_pause(conveyor, TRUE);
    if (!answer_parcel(run->query, parcel, run->results, error)) return FALSE;
    conveyor_pause(conveyor, FALSE);
  } else {
    results_merge(run->results, &parcel->results);
    if (parcel->error) {
      g_propagate_error(error, g_steal_pointer(&parcel->error));
      return FALSE;
    }
  }
  run->answered += parcel->graphs->len;
  console_count_graphs(run->answered);
  return TRUE;
}

gboolean stream_answer(Run *run, Inputs *inputs, GError **error) {
  guint threads = stream_workers(run), started = 0;
  Conveyor *conveyor = conveyor_start(inputs, run->answered + 1, threads, error);
  if (!conveyor) return FALSE;
  g_autofree Worker *workers = g_new(Worker, threads);
  while (started < threads && start_worker(&workers[started], run, conveyor)) started++;

  gboolean ok = started || refuse(error, PURSUIT_ERROR_LIMIT, "cannot start a thread");
  for (Parcel *parcel; ok && (parcel = conveyor_next(conveyor, error));)
    ok = deliver(run, conveyor, parcel, error);

  conveyor_stop(conveyor);
  for (guint i = 0; i < started; i++) pursuit_context_set_cancelled(workers[i].context, TRUE);
  for (guint i = 0; i < started; i++) {
    g_thread_join(workers[i].thread);
    pursuit_context_unref(workers[i].context);
  }
  conveyor_free(conveyor);
  return !*error;
}
