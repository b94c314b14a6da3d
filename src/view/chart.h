/* A value for each vertex. */
#pragma once

#include "view/describe.h"

typedef enum { ENTRY_BARRED, ENTRY_HIDDEN, ENTRY_UNKNOWN, ENTRY_VALUED } ChartEntryKind;

typedef struct {
  ChartEntryKind kind;
  Evaluation value;
} ChartEntry;

/* One barred ChartEntry for each vertex. */
ChartEntry *chart_new(const PursuitGraph *graph, GError **error);

/* Plays best placements, and rolls random ones, until it is the turn of `field` to be placed, or
 * until all are placed. */
PursuitPosition *place_until(PursuitSolution *solution, const PursuitPosition *position, int field,
                             GError **error);

/* The position with one copy of the piece on `vertex`, and the rest of its team on `others`. NULL
 * if the rules forbid that. */
PursuitPosition *position_with_piece_on(const View *view, const PursuitPosition *position,
                                        guint field, PursuitVertex vertex,
                                        const PursuitVertex *others, guint other_count);

/* The value of the position with one copy of the piece on each vertex in turn. `copy` is the label
 * of the vertex where that copy now stands, or "off", or NULL for the first copy. The vertices of
 * the team's other copies are added to `others`, an empty array. */
ChartEntry *chart_piece(const View *view, PursuitSolution *solution,
                        const PursuitPosition *position, guint field, const char *copy,
                        GArray *others, GError **error);
