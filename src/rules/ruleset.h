#pragma once

#include <pursuit/ruleset.h>

#include "rules/instance.h"

struct PursuitRuleset {
  guint references;
  PursuitContext *context;
  char *name; /* as it was asked for, or as a saved file has it */
  Sources *sources;
  struct SavedFile *saved; /* that it was loaded from, or NULL */
  GStringChunk *text;      /* owns the strings below */

  const char *title;
  const char *about; /* or NULL */
  const char *winner_names[3];
  gint64 winner_codes[3];
  gboolean has_board;
  PursuitParam *params;
  guint param_count;
  GString *marks; /* the map letters that its parameters name */

  Instance
      *spares[2]; /* those that served last; a game and the check of its answers need one each */
  guint spare_count;
  Instance *console;         /* for pursuit_solution_eval(); NULL until then */
  GPtrArray *cache;          /* of Compiled, oldest first; NULL until the first game */
  guint warnings;            /* the kinds that were given; each is given once */
  gboolean start_was_barred; /* in the latest game */
};
