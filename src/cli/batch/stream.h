/* Spreads a stream of graphs over threads, and prints the answers in input order. */
#pragma once

#include "batch/each.h"
#include "batch/inputs.h"

/* The main thread's part of a run. */
typedef struct {
  const Request *request;
  const GArray *filters;
  PursuitContext *context; /* has all the memory and threads */
  PursuitRuleset *ruleset;
  Query *query;
  Results *results;
  guint64 answered;
} Batch;

/* Answers the rest of the inputs, and takes them over. */
gboolean stream_answer(Batch *batch, Inputs *inputs, GError **error);
