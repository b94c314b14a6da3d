/* What to ask of each graph: the options, checked against the ruleset. Threads share one. */
#pragma once

#include "batch/chosen_key.h"
#include "least/least.h"
#include "options.h"

#define MAX_EACH 16
#define UNKNOWN_NAME "unknown" /* stands for the winner once --timeout-each has run out */
#define OVER_TIMEOUT_EACH "over the time limit of %g s (--timeout-each)"

/* The columns that only some games have. The first game of a run decides, before any other thread
 * starts, since one header must serve all. */
typedef struct {
  gboolean decided;
  gboolean cost, chance;
} CsvColumns;

struct Request {
  const CommandLine *options;
  LeastGoal least; /* without --least, its range has no parameter */
  ParamSweep each[MAX_EACH];
  guint each_count;
  gboolean sweeps_vertices;     /* some --each is over vertices */
  ChosenKey tally_key, top_key; /* for --summary and --top */
  gboolean colour;
  CsvColumns *columns;
  const PursuitContext *context; /* the main thread's */
  gboolean prints_proof;         /* to standard output, in place of the record */
};

/* The ruleset must outlive the request. */
gboolean request_init(Request *request, const CommandLine *options, const PursuitRuleset *ruleset,
                      GError **error);
