/* Threads that share out a range of items. They start when first needed. */
#pragma once

#include "base/context.h"

/* Handles items begin .. end - 1. `worker` is below the crew's size, and 0 on the calling thread.
 */
typedef void (*CrewTask)(gpointer data, guint worker, gsize begin, gsize end);

typedef struct Helpers Helpers;

typedef struct {
  const PursuitContext *context;
  guint size;
  gboolean sharing; /* the task in hand may be running on several threads */
  GError *error;    /* only worker 0 sets it; from then on, items may be left undone */
  Helpers *helpers;
} Crew;

/* Hands out `grain` items at a time, and checks the context in between. */
void crew_deal(Crew *crew, CrewTask task, gpointer data, gsize items, gsize grain, gboolean share);

static inline void crew_run(Crew *crew, CrewTask task, gpointer data, gsize items, gsize grain,
                            gboolean share) {
  if (items <= grain)
    task(data, 0, 0, items);
  else
    crew_deal(crew, task, data, items, grain, share);
}

/* Stops the threads. `error` is left to the caller. */
void crew_dismiss(Crew *crew);
