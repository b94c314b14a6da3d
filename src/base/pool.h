/* A thread pool that shares out a range of items. Its threads start when they are first needed. */
#pragma once

#include "base/context.h"

/* Handles items begin .. end - 1. `worker` is below the pool's size, and 0 on the calling thread.
 */
typedef void (*PoolTask)(gpointer data, guint worker, gsize begin, gsize end);

typedef struct Threads Threads;

/* To make one, set `context` and `size`, and leave the rest zero. */
typedef struct {
  const PursuitContext *context;
  guint size;
  gboolean sharing; /* the task in hand may be running on several threads */
  GError *error;    /* once it is set, items may be left undone; a task sets it by pool_fail() */
  gsize failed_item;
  Threads *threads;
} Pool;

/* Hands out `grain` items at a time, and checks the context in between. Unless `share` is set, the
 * calling thread takes them all. */
void pool_share_out(Pool *pool, PoolTask task, gpointer data, gsize items, gsize grain,
                    gboolean share);

static inline void pool_run(Pool *pool, PoolTask task, gpointer data, gsize items, gsize grain,
                            gboolean share) {
  if (items <= grain)
    task(data, 0, 0, items);
  else
    pool_share_out(pool, task, data, items, grain, share);
}

/* Takes over a task's error. Of several, the pool keeps that of the first item, so that the number
 * of threads makes no difference. */
void pool_fail(Pool *pool, gsize item, GError *error);

/* Passes on the pool's error, if it has one. */
static inline gboolean pool_succeeded(Pool *pool, GError **error) {
  if (!pool->error) return TRUE;
  g_propagate_error(error, g_steal_pointer(&pool->error));
  return FALSE;
}

/* Stops the threads, until the next task needs them. `error` is left to the caller. */
void pool_stop(Pool *pool);
