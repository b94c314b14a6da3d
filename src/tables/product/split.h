/* Divides the fields among two sides and a layer, so that each turn changes one side and the layer,
 * and leaves the other side alone:
 *
 *   a variable that one player reads and writes    belongs to that player's side
 *   a field that both players need                 belongs to the layer
 *
 * A step may still be blocked by the other side's pieces, and may watch one lone piece there. */
#pragma once

#include "tables/tables.h"

typedef struct {
  FieldSet sides[2], layer;
  TurnSet second_side; /* the turns of side 1; the first turn is always side 0's */
  int watched[MAX_STEPS];
  /* A step that forced a moving piece into the layer, or NULL. Such a game has little left to
   * solve in parallel. */
  const Step *obstacle;
} Split;

/* `writes` has, for each step, the fields that its arcs are known to set. */
void split_fields(Split *split, const Tables *tables, const FieldSet *writes);
