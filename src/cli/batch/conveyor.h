/* Carries a stream's graphs between threads, in parcels:
 *
 *   reader thread -> open parcel -> waiting -> a worker -> done -> main thread, in input order
 *
 * A parcel is sized to a few milliseconds of work. One that stays open, as on a slow pipe, is sent
 * on as it is. Few parcels exist at a time, so memory does not grow with the stream. */
#pragma once

#include "batch/inputs.h"
#include "batch/results.h"

typedef struct {
  guint64 first_index;
  GPtrArray *graphs;
  guint64 weight; /* vertices and edges */
  gboolean done;

  /* The worker's part. */
  Results results;
  GError *error;
  gboolean retry; /* the main thread may succeed where the worker failed */
} Parcel;

typedef struct Conveyor Conveyor;

/* Takes over the inputs, and starts reading them. */
Conveyor *conveyor_start(Inputs *inputs, guint64 first_index, guint workers, GError **error);

/* For workers. conveyor_take() waits, and is NULL once the conveyor is stopped. */
Parcel *conveyor_take(Conveyor *conveyor);
void conveyor_return(Conveyor *conveyor, Parcel *parcel, gint64 microseconds);

/* The next parcel in order, once it is done; it lives until the next call. NULL at the end of the
 * inputs, with their error if they had one. */
Parcel *conveyor_next(Conveyor *conveyor, GError **error);
/* Pausing waits until no worker holds a parcel. */
void conveyor_pause(Conveyor *conveyor, gboolean paused);

void conveyor_stop(Conveyor *conveyor);
/* Call it after the workers have ended. It does not wait for a reader that is blocked. */
void conveyor_free(Conveyor *conveyor);
