/* One loading of a ruleset, in a Lua state of its own. A ruleset may remember things in its
 * globals, its upvalues or the standard library, so an instance serves one game at a time, and
 * serves another only if it has remembered nothing. */
#pragma once

#include <pursuit/ruleset.h>

#include "rules/fingerprint.h"

typedef struct {
  Vm vm;
  int definition; /* the P.game, in the Lua registry */
  Fingerprint as_loaded;
  gsize memory_as_loaded;
} Instance;

/* The first instance of a ruleset. `describe` finds its P.game and then its parameters on the
 * stack.
 */
Instance *instance_new_first(PursuitRuleset *ruleset, VmBody describe, GError **error);
/* NULL is ignored. */
void instance_free(Instance *instance);

/* An instance that is as good as fresh, or NULL on failure. It prints nothing while it loads. */
Instance *instance_borrow(PursuitRuleset *ruleset, gboolean prints, GError **error);
/* Keeps it for the next borrower. Only on the thread that uses the ruleset. */
void instance_return(PursuitRuleset *ruleset, Instance *instance);
