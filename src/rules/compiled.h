/* The Rules that one call of rules() gave, with all that they point to. */
#pragma once

#include "game/rules.h"
#include "rules/graph_object.h"
#include "rules/ruleset.h"
#include "rules/step_reader.h"

typedef struct {
  Label label;
  Vertex vertex;
} UsedLabel;

/* What callbacks.c keeps about one of the ruleset's functions. */
typedef struct {
  const char *where;
  int closure;         /* in the Lua registry, or 0 before the first call */
  State shown;         /* the values in its `state` table ... */
  gboolean is_current; /* ... unless this is FALSE */
  KnownKey known[KNOWN_KEYS];
} Callee;

typedef struct {
  guint references;
  PursuitRuleset *ruleset; /* not a reference, since its cache holds these; each game holds one */
  Rules rules;
  GPtrArray *blocks; /* owns what `rules` and `mentions` point to */

  /* In the Lua registry: a list of { call, where } by ScriptFunction. It also holds `graph`,
   * and the test that lua/snapshot.lua gave. */
  int functions;
  GraphObject *graph;
  Callee *callees;    /* by ScriptFunction - 1 */
  gboolean own_board; /* `graph` is the ruleset's board */

  const char **params; /* the value of each parameter, as a setting would give it */
  guint param_count;

  /* What it takes for another game to reuse them. */
  gboolean portable; /* rules() read no more of the graph than what follows */
  gboolean scripted; /* they hold functions, which serve one game at a time */
  gboolean directed, any_size;
  guint32 size;
  char **settings;
  UsedLabel *mentions;
  guint mention_count;
} Compiled;

/* `graph` is NULL for the ruleset's board, which is then in the result's `graph`. */
Compiled *compiled_new(PursuitRuleset *ruleset, PursuitGraph *graph, const char *const *settings,
                       GError **error);
void compiled_unref(Compiled *compiled);

/* Whether its functions have left all that they can reach as rules() made it. */
gboolean compiled_is_fresh(const Compiled *compiled);
