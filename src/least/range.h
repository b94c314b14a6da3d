/* The values that --least or --each gives a parameter. */
#pragma once

#include <pursuit/pursuit.h>

typedef struct {
  const PursuitParam *param; /* NULL if the option is absent */
  gboolean ranged;           /* whether the user gave `first` and `last` */
  gint64 first, last;
} ParamSweep;

/* Reads "PARAM" or "PARAM=A..B". `option` is for errors to name. */
gboolean sweep_parse(ParamSweep *sweep, const char *option, const char *word,
                     const PursuitRuleset *ruleset, GError **error);

gboolean sweep_is_over_vertices(const ParamSweep *sweep);
/* The last integer to try on a graph of this size. */
gint64 sweep_last(const ParamSweep *sweep, guint32 vertices);
