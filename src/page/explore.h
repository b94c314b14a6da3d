/* Fills a page's table by following the moves from its start. */
#pragma once

#include "page/table.h"
#include "view/opponent.h"

/* As many as can be listed within a minute. */
#define PAGE_MAX_MOVES 30000000

typedef struct {
  const View *view;
  PursuitSolution *solution;
  const PursuitPosition *start;
  guint32 max_positions;
  const PursuitContext *context;
  guint64 held;        /* memory that the rest of the page takes */
  GArray *first_moves; /* listed once for all tables, since valuing placements is slow */
  Opponent *opponent;
} PageGame;

/* Every position that can arise when the reader plays `side`. If those are too many, returns NULL
 * without an error. */
PageTable *page_explore(const PageGame *game, int side, GError **error);
