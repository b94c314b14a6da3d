/* The fast way to solve on orbits: rows of bits, and a team moved one copy at a time. It solves
 * every position. See moves.h for the games that fit, table.h for the layout, and stages.h for the
 * moves. */
#pragma once

#include "solve/solver.h"
#include "solve/symmetry/group.h"

typedef struct {
  double rows, arcs; /* over all turns and stages */
} RowsSize;

/* About how large the game is with this group, or without symmetry if that is NULL. */
RowsSize rows_estimate(const Tables *tables, guint axis, const SymmetryGroup *group);

/* Fails without an error if the game turns out not to fit. */
Store *rows_solve(Tables *tables, guint axis, SymmetryGroup *group, GError **error);
