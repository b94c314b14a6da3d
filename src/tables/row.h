/* Works out one row of a step, by asking the rules where a copy may go. */
#pragma once

#include "tables/step.h"

typedef struct {
  const Step *step;
  PursuitGame *game;
  Options *options;
  Rows *rows; /* where the rows go */
  Region scratch;

  /* For a watching step, whose answers are merged: the arcs of the row in hand, chained by `to`. */
  guint32 *latest;       /* by vertex: 1 + the last arc that ends there */
  LIST(guint32) earlier; /* by arc of the row: the same for the one before it */
  gsize first_found;     /* the arc that the last answer began with */
} RowWriter;

/* Appends the row with this number in the step's index. */
gboolean row_write(RowWriter *writer, guint32 number, GError **error);

/* Moves the rows of `more` to the end of `rows`. */
gboolean rows_append(Rows *rows, const Rows *more, GError **error);
