/* Whether a game suits the sweep method, and which piece is then the column piece. */
#pragma once

#include "tables/tables.h"

typedef struct {
  guint column_piece;
  guint8 order[MAX_SLOTS]; /* the pieces, in the order of placement */
  FieldSet moving;         /* the pieces that some turn moves */
  gboolean splits;         /* the frontier method would run it well too, on more than one strip */
  gboolean is_pair;        /* ... and it has just two lone pieces */
} SweepPlan;

/* FALSE if the game does not suit. */
gboolean sweep_plan_make(SweepPlan *plan, const Tables *tables);
