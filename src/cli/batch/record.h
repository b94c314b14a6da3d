/* One answer, and the formats in which it prints. */
#pragma once

#include "batch/request.h"
#include "view/describe.h"

#define NO_LEAST G_MAXINT64

typedef struct {
  const Request *request;
  View view;
  guint64 index;
  PursuitSolution *solution;
  gboolean borrowed; /* the solution is that of a game with another start */
  PursuitValue value;
  const char *each; /* the value that --each gave its parameter */
  gint64 least;     /* or NO_LEAST */
} Record;

const char *record_solver(const Record *record, const char **reason);

/* What comes before the first record. */
void record_header(GString *out, const Request *request, const PursuitRuleset *ruleset);
/* Appends the whole record, or nothing. */
gboolean record_print(GString *out, const Record *record, GError **error);
