/* The Rules that one call of rules() gave, with all that they point to. */
#pragma once

#include "game/rules.h"
#include "rules/graph_object.h"
#include "rules/ruleset.h"

typedef struct {
  Label label;
  Vertex vertex;
} Mention;

struct Compiled {
  guint references;
  PursuitRuleset *ruleset; /* not a reference, since its cache holds these; each game holds one */
  Rules rules;
  GPtrArray *blocks; /* owns what `rules` and `mentions` point to */

  /* In the Lua registry: a list of { call, where } by ScriptFunction, that keeps `graph` alive. */
  int functions;
  GraphObject *graph;

  /* What it takes for another game to reuse them. */
  gboolean portable; /* they hold no function, and rules() did not read the graph */
  char **settings;
  Mention *mentions;
  guint mention_count;
};

/* `graph` is NULL for the ruleset's board, which is then in the result's `graph`. */
Compiled *compiled_new(PursuitRuleset *ruleset, PursuitGraph *graph, const char *const *settings,
                       GError **error);
void compiled_unref(Compiled *compiled);
