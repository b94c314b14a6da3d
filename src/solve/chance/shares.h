/* Where one copy of a piece may go, and how likely each move is if it moves at random. */
#pragma once

#include "tables/tables.h"

typedef struct {
  Vertex to;
  double probability;
} Share;

typedef struct {
  Region *memory;
  LIST(Share) list;
} Shares;

/* Appends the moves of the copy on `from`. If one of them sets a field, or is a fault, it clears
 * `is_plain`, and the list means nothing. */
gboolean shares_add(Shares *shares, Tables *tables, guint piece, const State *state, Vertex from,
                    gboolean *is_plain, GError **error);
