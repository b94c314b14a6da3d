/* Turns every counted position into text. Threads share that work, and the order stays the same. */
#pragma once

#include <pursuit/solution.h>

#include "base/phrases.h"

typedef struct {
  PursuitSolution *solution; /* this thread's, as is its game; no others may be queried */
  Phrases *phrases;          /* this thread's too */
  const PursuitPosition *position;
  const PursuitPosition *after; /* the best move; NULL if there is none, or if chance moves */
  PursuitValue value;
} ListedPosition;

typedef struct {
  /* Appends a position's text, which has no NUL. Several threads may call it at once. */
  gboolean (*write)(const ListedPosition *listed, GString *out, gpointer data, GError **error);
  /* Gets those texts in label order, on the calling thread. FALSE stops it, which is no error. */
  gboolean (*take)(const char *text, gpointer data);
  gpointer data;
} Lister;

gboolean solution_list(PursuitSolution *solution, Lister lister, GError **error);
