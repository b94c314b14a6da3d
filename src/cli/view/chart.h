/* A value for each vertex. */
#pragma once

#include "view/describe.h"

typedef enum { ENTRY_BARRED, ENTRY_HIDDEN, ENTRY_VALUED } ChartEntryKind;

typedef struct {
  ChartEntryKind kind;
  PursuitValue value;
} ChartEntry;

/* One barred ChartEntry for each vertex. */
ChartEntry *chart_new(const PursuitGraph *graph, GError **error);

/* Plays best placements until it is the turn of `field` to be placed, or until all are placed. */
PursuitPosition *place_until(PursuitSolution *solution, const PursuitPosition *position, int field,
                             GError **error);

/* The value of the position, were the piece on each vertex in turn. */
ChartEntry *chart_piece(const View *view, PursuitSolution *solution,
                        const PursuitPosition *position, guint field, GError **error);
