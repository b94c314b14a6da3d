/* The Rules that one call of rules() gave, with all that they point to. */
#pragma once

#include "game/findings.h"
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

typedef struct {
  Condition condition;
  guint32 hash; /* the same in every instance */
} Guard;

typedef struct {
  char *chunk;
  gsize left; /* at its start */
  VertexList latest_list;
} GuardSpace;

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
  GArray *changes; /* for a StepReader */
  int scope;       /* in the Lua registry: what compiles a guard */
  Fingerprint as_compiled;
  gboolean
      has_changed; /* the functions have been seen to change something, and lose that fingerprint */
  guint64 calls, next_look; /* in all, and when to compare the fingerprint next */
  guint64 calls_when_looked;
  AnswerLog log;       /* since the answers were last checked */
  gboolean doubts_log; /* a copy that added to the log had changed something */
  Compiled *original;  /* if this is a copy, which must not outlive it */

  /* What the functions have returned during one game. */
  Findings findings; /* unused in a copy */
  LIST(Guard *) guards;
  LIST(Callee *) guard_tests; /* the functions after the last of `callees` */
  Region guard_memory;        /* for all those */
  gboolean is_compiled;       /* so that is where new blocks go */
  GuardSpace guard_space;     /* in that memory */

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

static inline Callee *compiled_callee(const Compiled *compiled, ScriptFunction function) {
  guint count = compiled->rules.function_count;
  return (guint)function <= count ? &compiled->callees[function - 1]
                                  : compiled->guard_tests.items[function - 1 - count];
}

static inline Findings *compiled_findings(Compiled *compiled) {
  return compiled->original ? &compiled->original->findings : &compiled->findings;
}

/* Compiles the guard on top of the stack, and returns its number. `mover` is whose step it is, or
 * -1. Raises an error, at `where` unless it knows better, if that is no valid condition. */
guint32 compiled_add_guard(lua_State *lua, Compiled *compiled, const char *where, int mover);
void compiled_forget_guards(Compiled *compiled);

/* Whether its functions have left all that they can reach as rules() made it. */
gboolean compiled_is_unchanged(Compiled *compiled);
