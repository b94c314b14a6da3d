/* The lines of an export, in CSV or JSON. */
#pragma once

#include "base/phrases.h"
#include "view/evaluation.h"
#include "view/view.h"

typedef struct {
  View view;
  gboolean json;
  const PursuitPosition *position; /* every piece is placed, and none is hidden */
  const PursuitPosition *after;    /* the best move, or NULL */
  Evaluation value;
  Phrases *phrases; /* for the rows of one game, in one format */
} ExportRow;

/* Only CSV has one. */
void export_header(GString *out, const PursuitGame *game);

void export_row(GString *out, const ExportRow *row);
