/* A hash of all that a ruleset's code can change: the tables and upvalues that can be reached from
 * its globals, its files' results and some more values. While the hash stays the same, that code
 * has remembered nothing, and so will do what it would do in a fresh Lua state. */
#pragma once

#include "rules/vm.h"

typedef struct {
  guint64 hash;
  gsize values; /* that were looked at */
} Fingerprint;

/* `root` is the registry's reference to the further values. Raises if memory runs out. */
Fingerprint fingerprint_take(lua_State *lua, int root);

/* Whether it still has that fingerprint. Any failure counts as a change. */
gboolean fingerprint_holds(Vm *vm, int root, Fingerprint taken);
