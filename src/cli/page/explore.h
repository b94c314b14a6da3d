/* Fills a page's table by following the moves from its start. */
#pragma once

#include "page/table.h"

/* About as many as 10 MB hold, and as many moves as can be listed in half a minute. */
#define PAGE_MAX_POSITIONS 3000000
#define PAGE_MAX_MOVES 60000000

/* Every position that can arise from `start` when the reader plays `side`. If those are too many,
 * returns NULL without an error. */
PageTable *page_explore(const View *view, PursuitSolution *solution, const PursuitPosition *start,
                        int side, GError **error);
