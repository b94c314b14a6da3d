/* The attractor on an arena whose rows are sets of bits: the nodes from which one side can force
 * play into a set. Games without chance need its depths, and row_depths.c grows it ply by ply. */
#pragma once

#include "arena/arena.h"

typedef struct {
  const Arena *arena;
  const Tables *tables;
  /* Bit o is set if owner o is on that side. Such a node joins once one of its moves leads into the
   * set, and any other once all do. */
  guint choosers;
  Word *won; /* the set, as [row][word] */
  /* By row, or NULL. A chooser's arcs to rows that have not grown lately are not looked at. */
  guint8 *grew;
} RowAttractor;

/* Room for the `columns` of rows_narrow(), and after them for the sets that it works in:
 *
 *   along arcs:     | columns | undecided | a permuted row |
 *   for the column: | columns | found | movable | won at the ends | two for column_reach() | */
static inline gsize rows_scratch_words(const Arena *arena) {
  return 6 * arena->words;
}

/* Keeps those of the row's `columns` that can join the set now. */
void rows_narrow(const RowAttractor *attractor, guint32 row, Word *columns);

/* A worklist, for growing sets in whatever order is quickest. The arena's column piece, if it has
 * one, must be independent as column_choose() says, and there must then be no group. */
typedef struct RowWorklist RowWorklist;
RowWorklist *row_worklist_new(const Arena *arena, Region *memory, GError **error);

/* Grows the set as far as it goes among the `open` nodes, at all of which play goes on. */
gboolean rows_attract(const RowAttractor *attractor, const Word *open, RowWorklist *list,
                      GError **error);
