/* Turns every counted position into text. Threads share that work, and the order stays the same. */
#pragma once

#include <pursuit/solution.h>

typedef struct {
  /* Appends a position's text, which has no NUL. Several threads may call it at once, each with a
   * solution and a game of its own, which are all that it may query. */
  gboolean (*write)(PursuitSolution *solution, const PursuitPosition *position, PursuitValue value,
                    GString *out, gpointer data, GError **error);
  /* Gets those texts in label order, on the calling thread. FALSE stops it, which is no error. */
  gboolean (*take)(const char *text, gpointer data);
  gpointer data;
} Lister;

gboolean solution_list(PursuitSolution *solution, Lister lister, GError **error);
