/* Carries a stream's graphs between threads, in chunks:
 *
 *   reader thread -> open chunk -> waiting -> a worker -> done -> main thread, in input order
 *
 * A chunk is sized to a few milliseconds of work. One that stays open, as on a slow pipe, is sent
 * on as it is. Few chunks exist at a time, so memory does not grow with the stream. */
#pragma once

#include "batch/inputs.h"
#include "batch/results.h"

typedef struct {
  guint64 first_index;
  GPtrArray *graphs;
  guint64 weight;          /* vertices and edges */
  gboolean input_may_wait; /* the writer of the input may be waiting for these answers */
  gboolean done;

  /* The worker's part. */
  Results results;
  GError *error;
  gboolean retry; /* the main thread may succeed where the worker failed */
} Chunk;

typedef struct Pipeline Pipeline;

/* Takes over the inputs, and starts reading them. */
Pipeline *pipeline_start(Inputs *inputs, guint64 first_index, guint workers, GError **error);

/* For workers. pipeline_take() waits, and is NULL once the pipeline is stopped. */
Chunk *pipeline_take(Pipeline *pipeline);
void pipeline_return(Pipeline *pipeline, Chunk *chunk, gint64 microseconds);

/* The next chunk in order, once it is done; it lives until the next call. NULL at the end of the
 * inputs, with their error if they had one. */
Chunk *pipeline_next(Pipeline *pipeline, GError **error);
/* Pausing waits until no worker holds a chunk. */
void pipeline_pause(Pipeline *pipeline, gboolean paused);

void pipeline_stop(Pipeline *pipeline);
/* Call it after the workers have ended. It does not wait for a reader that is blocked. */
void pipeline_free(Pipeline *pipeline);
