/* Solves one slice of a board for one goal. */
#pragma once

#include "solve/ranked/tasks.h"

typedef struct {
  RankedTask task; /* its goal is the one in hand */
  const RankedKernels *kernels;
  MaterialTables *all; /* by material */
  gboolean has_depths; /* without them, only who wins is found, and an exit takes no time */
  gboolean keeps_all;  /* for queries */
  FieldSet known_off;  /* see Route.news */

  /* The start, if its depth is wanted while `has_depths`. */
  const MaterialTables *start;
  gsize start_row, start_column;
  gint64 start_depth; /* NEVER until it is won */
  gboolean stops_at_start;
} SliceSolver;

#define EACH_IN_SLICE(own, solver, slice)                                                          \
  for (const guint32 *                                                                             \
           own##_at = (solver)->task.board->by_slice + (solver)->task.board->slice_first[slice],   \
          *own##_end =                                                                             \
              (solver)->task.board->by_slice + (solver)->task.board->slice_first[(slice) + 1];     \
       own##_at < own##_end; own##_at++)                                                           \
    for (MaterialTables *own = &(solver)->all[*own##_at]; own; own = NULL)

/* The bytes of one table of bits, and of one of depths. */
double table_bit_bytes(const Board *board, const Ranks *ranks);
static inline double table_depth_bytes(const Board *board, const Ranks *ranks) {
  return ranks->rows * board_width(board);
}

/* What the material takes while its slice is solved, and afterwards. */
typedef struct {
  double work, kept;
} MaterialNeeds;

MaterialNeeds material_needs(const SliceSolver *solver, const MaterialTables *own);

gboolean slice_solve(SliceSolver *solver, guint32 slice, GError **error);

/* Frees what is kept of the material. */
void material_forget(MaterialTables *own);

static inline gboolean position_bit(const Board *board, const Word *table, gsize row,
                                    gsize column) {
  return has_bit(table, board->column == NO_PIECE ? row : row * board->words * WORD_BITS + column);
}
