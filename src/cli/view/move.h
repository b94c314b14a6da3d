/* Which copy of a piece went where. A position does not say, since copies are identical. */
#pragma once

#include <pursuit/pursuit.h>

typedef struct {
  PursuitVertex from, to;
} CopyStep;

/* The CopySteps of the copies that changed vertex, along edges wherever that can account for them.
 */
GArray *move_steps(const PursuitGraph *graph, const PursuitPosition *before,
                   const PursuitPosition *after, guint field);

/* Whether an edge leads from one vertex to the other. */
gboolean has_edge(const PursuitGraph *graph, PursuitVertex from, PursuitVertex to);
