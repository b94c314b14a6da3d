/* The Rules that one call of rules() gave, with all that they point to. */
#pragma once

#include "game/game.h"
#include "rules/answer_log.h"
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

  /* What the function is for. It is a P.test or a P.signal unless one of these says otherwise. */
  FieldSet names;     /* the fields that it sees */
  const Field *mover; /* whose moves it gives */
  const Turn *action; /* whose changes it gives */

  int closure;         /* in the Lua registry, or 0 before the first call */
  State shown;         /* the values in its `state` table ... */
  gboolean is_current; /* ... unless this is FALSE */
  KnownKey known[KNOWN_KEYS];
} Callee;

typedef struct Compiled Compiled;
struct Compiled {
  guint references;
  PursuitRuleset *ruleset; /* not a reference, since its cache holds these; each game holds one */
  Rules rules;
  GPtrArray *blocks; /* owns what `rules` and `mentions` point to */

  PursuitGraph *board; /* a reference, if the ruleset built its own graph */

  /* These are only for rules that have functions. */
  Instance *instance;
  int functions; /* in the Lua registry: a list of { call, where } by ScriptFunction, and `graph` */
  GraphObject *graph;
  Callee *callees; /* by ScriptFunction - 1 */
  Fingerprint as_compiled;
  gboolean
      has_changed; /* the functions have been seen to change something, and lose that fingerprint */
  guint64 calls, next_look; /* in all, and when to compare the fingerprint next */
  guint64 calls_when_looked;
  AnswerLog log;       /* since the answers were last checked */
  gboolean doubts_log; /* a copy that added to the log had changed something */
  Compiled *original;  /* if this is a copy, which must not outlive it */

  const char **params; /* the value of each parameter, as a setting would give it */
  guint param_count;

  /* What it takes for another game to reuse them. */
  gboolean portable; /* rules() read no more of the graph than what follows */
  gboolean directed, any_size;
  guint32 size;
  char **settings;
  UsedLabel *mentions;
  guint mention_count;
  gboolean keeps_solver; /* its games may use this cache */
  SolverCache solver;
};

/* `graph` is NULL for the ruleset's board, which is then the result's `board`. */
Compiled *compiled_new(PursuitRuleset *ruleset, PursuitGraph *graph, const char *const *settings,
                       GError **error);
/* The same rules on the same graph, in a fresh instance that prints nothing. */
Compiled *compiled_copy(Compiled *original, GError **error);
void compiled_unref(Compiled *compiled);

/* Whether its functions have left all that they can reach as rules() made it. */
gboolean compiled_is_unchanged(Compiled *compiled);
