/* A value for each vertex. */
#pragma once

#include "view/describe.h"

typedef enum { SPOT_BARRED, SPOT_HIDDEN, SPOT_VALUED } SpotKind;

typedef struct {
  SpotKind kind;
  PursuitValue value;
} Spot;

/* One barred Spot for each vertex. */
Spot *chart_new(const PursuitGraph *graph, GError **error);

/* Plays best placements until it is the turn of `field` to be placed, or until all are placed. */
PursuitPosition *place_until(PursuitSolution *solution, const PursuitPosition *position, int field,
                             GError **error);

/* The value of the position, were the piece on each vertex in turn. */
Spot *chart_piece(const View *view, PursuitSolution *solution, const PursuitPosition *position,
                  guint field, GError **error);
