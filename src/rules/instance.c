#include "rules/instance.h"

#include "rules/guards.h"
#include "rules/host.h"
#include "rules/ruleset.h"

#define LITTLE_GARBAGE ((gsize)2 << 20)

typedef struct {
  Instance *instance;
  PursuitRuleset *ruleset;
  VmBody describe; /* or NULL */
} Loading;

static void load(lua_State *lua, gpointer data) {
  const Loading *loading = data;
  Instance *instance = loading->instance;
  guards_open_library(lua);
  host_open(lua);
  host_push_function(lua, "loader", "load");
  lua_pushstring(lua, loading->ruleset->name);
  lua_call(lua, 1, 2);
  lua_pushvalue(lua, 1);
  instance->definition = luaL_ref(lua, LUA_REGISTRYINDEX);
  if (loading->describe) loading->describe(lua, loading->ruleset);
  instance->as_loaded = fingerprint_take(lua, instance->definition);
  instance->memory_as_loaded = instance->vm.memory_used;
}

Instance *instance_new_first(PursuitRuleset *ruleset, VmBody describe, GError **error) {
  Instance *instance = g_new0(Instance, 1);
  gboolean opened =
      vm_open(&instance->vm, ruleset->context, ruleset->name, ruleset->sources, error);
  instance->vm.prints = describe != NULL;
  if (opened && vm_run(&instance->vm, load, &(Loading){instance, ruleset, describe}, error))
    return instance;
  instance_free(instance);
  return NULL;
}

void instance_free(Instance *instance) {
  if (instance) vm_close(&instance->vm);
  g_free(instance);
}

Instance *instance_borrow(PursuitRuleset *ruleset, gboolean prints, GError **error) {
  Instance *instance = NULL;
  while (!instance && ruleset->spare_count > 0) {
    instance = ruleset->spares[--ruleset->spare_count];
    if (!fingerprint_holds(&instance->vm, instance->definition, instance->as_loaded))
      g_clear_pointer(&instance, instance_free);
  }
  if (!instance) instance = instance_new_first(ruleset, NULL, error);
  if (instance) instance->vm.prints = prints;
  return instance;
}

void instance_return(PursuitRuleset *ruleset, Instance *instance) {
  /* What the last game left behind would count against the next one's memory. */
  gsize ample = 2 * instance->memory_as_loaded + LITTLE_GARBAGE;
  if (ruleset->spare_count == G_N_ELEMENTS(ruleset->spares) || instance->vm.memory_used > ample)
    instance_free(instance);
  else
    ruleset->spares[ruleset->spare_count++] = instance;
}
