/* The positions as bits. A row is an orbit of the placements of all the pieces but the axis, and
 * has a bit for each vertex of the axis, while the others stand as in the orbit's representative.
 */
#pragma once

#include "solve/symmetry/rows/stages.h"
#include "solve/verdict.h"

/* What remains of a solve. */
typedef struct {
  guint axis;
  gsize words; /* in a row */
  StateIndex rows;
  LIST(guint64) orbit_sizes; /* by row */
  Word *legal;               /* [row] */

  /* Each is [turn][row], or NULL where it would be all zeros. */
  Word *won[GOAL_COUNT];
  Word *depth_bits[GOAL_COUNT][WORD_BITS];
} OrbitTable;

/* A solve under way. */
typedef struct {
  Tables *tables;
  SymmetryGroup *group;
  OrbitTable *table;
  Region memory, *kept; /* for the solve alone, and for the table */
  Pool pool;
  RowMoves moves;
  StagedTurn turns[MAX_TURNS]; /* empty where the axis moves */
  Word *open, *movable;        /* [turn][row]: play goes on; the player has a move */
} RowSolver;

/* Where a row begins in a table of [turn][row]. */
static inline gsize row_start(const OrbitTable *table, guint turn, gsize row) {
  return (turn * (gsize)table->rows.count + row) * table->words;
}

/* Makes `*bits` a table of [turn][row], unless it is one. */
static inline gboolean solver_require_table(RowSolver *solver, Word **bits, GError **error) {
  gsize words = row_start(solver->table, solver->tables->rules->turn_count, 0);
  return *bits || (*bits = region_new(solver->kept, Word, words + 1, error));
}

/* axis.c: sets `from` to the vertices from which the axis can move into the set `to`, while the
 * other pieces stand as in the row. `scratch` has room for two rows. */
void axis_reach(const RowSolver *solver, guint32 row, const Word *to, Word *from, Word *scratch);

/* endings.c: fills `legal`, `open`, `movable`, and `won` at depth 0. */
gboolean endings_judge(RowSolver *solver, GError **error);

/* attractor.c: completes `won` for one goal, and fills its `depth_bits`. */
gboolean attractor_grow(RowSolver *solver, guint goal, GError **error);
