/* Finds what a mistyped word was meant to be. */
#pragma once

#include <glib.h>

typedef struct {
  const char *typed;
  const char *best; /* NULL while no candidate is near */
  guint distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);
