#pragma once

#include "view/view.h"

/* A solved game whose start is to be proved. */
typedef struct {
  View view;
  PursuitSolution *solution;
  const PursuitContext *context; /* its memory bounds the work */
  gboolean on_own_board;         /* the graph is the ruleset's board, unedited */
} ProofSubject;
