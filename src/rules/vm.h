/* A Lua state with bounds on its time and memory, and the one protected way into it.
 *
 * A Lua error is a longjmp, which skips g_autoptr cleanups. So a function that takes a lua_State
 * holds no resource of its own while it calls Lua. */
#pragma once

#include "base/context.h"
#include "rules/sources.h"

#include <lauxlib.h>
#include <locale.h>
#include <signal.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#define VM_OUT_OF_MEMORY "the rules ran out of memory; they may use %u MiB"

#define VM_SIZE_CLASSES 8

typedef struct {
  lua_State *lua;
  PursuitContext *context;
  const char *name; /* for an error that has no line */
  Sources *sources;
  gboolean prints;
  locale_t locale,
      host_locale; /* "C", so that the host's changes no answer; and what it replaced */

  gsize memory_used, memory_limit;
  gsize memory_paid; /* the account has been charged for this much, less an allowance */

  GError *failure; /* on its way out through a Lua error */
  gpointer call;   /* the `data` of the run that began last */
  guint calls;     /* of vm_call() */

  /* pursuit_tick() uses these from a signal handler. */
  const char *volatile running; /* names the function that was called */
  volatile gint64
      deadline; /* of that call; 0 until the first check, so that a short one reads no clock */
  volatile sig_atomic_t is_hooked, late_ticks;

  /* Small blocks that Lua freed, kept for its next tables. Each starts with a link to the next. */
  struct {
    gpointer first;
    guint count;
  } spare[VM_SIZE_CLASSES];
} Vm;

/* Call vm_close() even if this fails. `vm` must not move, and the other arguments must outlive it.
 */
gboolean vm_open(Vm *vm, PursuitContext *context, const char *name, Sources *sources,
                 GError **error);
void vm_close(Vm *vm);

static inline Vm *vm_of(lua_State *lua) {
  return *(Vm **)lua_getextraspace(lua);
}

/* Runs `body` on an empty stack, and turns a Lua error into `error`. */
typedef void (*VmBody)(lua_State *lua, gpointer data);
gboolean vm_run(Vm *vm, VmBody body, gpointer data, GError **error);

/* The same for a C closure that is kept in the registry. It finds `data` in Vm.call. */
gboolean vm_call(Vm *vm, int closure, const char *where, gpointer data, GError **error);

/* Between these two a run does other work, which is no endless loop, and may use the host's code.
 */
gint64 vm_pause(Vm *vm);
void vm_resume(Vm *vm, gint64 paused_at);

/* Gives each line of `text`, which it changes, to the context, if the state prints. */
void vm_print(Vm *vm, char *text);

/* Ends the run with `error`, which it takes over. */
G_NORETURN void vm_raise(lua_State *lua, GError *error);
/* Ends the run with a message that starts with vm_push_where(). */
G_NORETURN void vm_fail(lua_State *lua, PursuitError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Pushes the "FILE:LINE" at which a ruleset's own code is running. */
const char *vm_push_where(lua_State *lua);
