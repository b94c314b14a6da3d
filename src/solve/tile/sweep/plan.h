/* Whether a game suits the sweep method, and which piece is then the axis. */
#pragma once

#include "tables/tables.h"

typedef struct {
  guint axis;
  guint8 order[MAX_SLOTS]; /* the pieces, in the order of placement */
  FieldSet moving;         /* the pieces that some turn moves */
  gboolean splits;         /* the frontier method would run it well too, on more than one strip */
  gboolean is_pair;        /* ... and it has just two lone pieces */
} Plan;

/* FALSE if the game does not suit. */
gboolean plan_make(Plan *plan, const Tables *tables);
