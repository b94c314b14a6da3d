/* A Lua state with bounds on its time and memory, and the one protected way into it.
 *
 * A Lua error is a longjmp, which skips g_autoptr cleanups. So a function that takes a lua_State
 * holds no resource of its own while it calls Lua. */
#pragma once

#include "base/context.h"

#include <lauxlib.h>

#define VM_OUT_OF_MEMORY "the rules ran out of memory; they may use %u MiB"

typedef struct {
  lua_State *lua;
  PursuitContext *context;
  char *name; /* for an error that has no line */
  gsize memory_used, memory_limit;
  gint64 patience; /* how long one vm_run() may take, in microseconds */
  gint64 deadline; /* 0 until the hook first fires, so that a short run reads no clock */
  GError *failure; /* on its way out through a Lua error */
} Vm;

/* Call vm_close() even if this fails. `vm` must not move. */
gboolean vm_open(Vm *vm, PursuitContext *context, const char *name, GError **error);
void vm_close(Vm *vm);

static inline Vm *vm_of(lua_State *lua) {
  return *(Vm **)lua_getextraspace(lua);
}

/* Runs `body` on an empty stack, and turns a Lua error into `error`. Runs may nest. */
typedef void (*VmBody)(lua_State *lua, gpointer data);
gboolean vm_run(Vm *vm, VmBody body, gpointer data, GError **error);

/* Raises if the work is cancelled or out of time. */
void vm_check(lua_State *lua);

/* Ends the run with `error`, which it takes over. */
G_NORETURN void vm_raise(lua_State *lua, GError *error);
/* Ends the run with a message that starts with vm_push_where(). */
G_NORETURN void vm_fail(lua_State *lua, PursuitError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Pushes the "FILE:LINE" at which a ruleset's own code is running. */
const char *vm_push_where(lua_State *lua);
