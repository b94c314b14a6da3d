/* What to ask of each graph: the options, checked against the ruleset. Threads share one. */
#pragma once

#include "options.h"

/* The values that --least or --each gives a parameter. */
typedef struct {
  const PursuitParam *param; /* NULL if the option is absent */
  gboolean ranged;
  gint64 first, last;
} ParamSweep;

typedef struct {
  const Options *options;
  ParamSweep least, each;
  guint player; /* whose win --least seeks */
  gboolean colour;
} Request;

/* The ruleset must outlive the request. */
gboolean request_init(Request *request, const Options *options, const PursuitRuleset *ruleset,
                      GError **error);

gboolean sweep_is_over_vertices(const ParamSweep *sweep);
/* The last integer to try on a graph of this size. */
gint64 sweep_last(const ParamSweep *sweep, guint32 vertices);
