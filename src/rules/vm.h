/* A Lua state with bounds on its time and memory, and the one protected way into it.
 *
 * A Lua error is a longjmp, which skips g_autoptr cleanups. So a function that takes a lua_State
 * holds no resource of its own while it calls Lua. */
#pragma once

#include "base/context.h"

#include <lauxlib.h>
#include <signal.h>

#define VM_OUT_OF_MEMORY "the rules ran out of memory; they may use %u MiB"

#define VM_SIZE_CLASSES 8

/* Each of these is given once for a ruleset, however many graphs and threads it runs on. */
typedef enum {
  WARNING_HIDDEN_LABEL = 1 << 0,
  WARNING_UNUSED_LABEL = 1 << 1,
  WARNING_AVOIDED_VICTIM = 1 << 2,
} WarningKind;

typedef struct Vm Vm;
struct Vm {
  lua_State *lua;
  PursuitContext *context;
  char *name; /* for an error that has no line */
  gsize memory_used, memory_limit;
  gint64 patience;   /* how long one vm_run() may take, in microseconds */
  gint64 deadline;   /* 0 until the hook first fires, so that a short run reads no clock */
  GError *failure;   /* on its way out through a Lua error */
  GHashTable *files; /* by path: the GBytes that loading read there, or NULL if there was none */
  Vm *original;      /* if this is a copy for another thread; `print` then does nothing */
  guint warnings;    /* the WarningKinds given */
  gpointer call;     /* the `data` of the run that began last */
  guint depth;       /* of the runs in progress */
  guint64 calls;     /* of vm_call() */
  volatile sig_atomic_t is_hooked;

  /* Small blocks that Lua freed, kept for its next tables. Each starts with a link to the next. */
  struct {
    gpointer first;
    guint count;
  } spare[VM_SIZE_CLASSES];
};

/* Call vm_close() even if this fails. `vm` must not move. */
gboolean vm_open(Vm *vm, PursuitContext *context, const char *name, GError **error);
void vm_close(Vm *vm);

static inline Vm *vm_of(lua_State *lua) {
  return *(Vm **)lua_getextraspace(lua);
}

/* Runs `body` on an empty stack, and turns a Lua error into `error`. Runs may nest. */
typedef void (*VmBody)(lua_State *lua, gpointer data);
gboolean vm_run(Vm *vm, VmBody body, gpointer data, GError **error);

/* The same for a C closure that is kept in the registry. It finds `data` in Vm.call. */
gboolean vm_call(Vm *vm, int closure, gpointer data, GError **error);

/* Raises if the work is cancelled or out of time. */
void vm_check(lua_State *lua);

/* Prints a warning, unless one of its kind was printed before. */
void vm_warn(Vm *vm, WarningKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Ends the run with `error`, which it takes over. */
G_NORETURN void vm_raise(lua_State *lua, GError *error);
/* Ends the run with a message that starts with vm_push_where(). */
G_NORETURN void vm_fail(lua_State *lua, PursuitError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Pushes the "FILE:LINE" at which a ruleset's own code is running. */
const char *vm_push_where(lua_State *lua);
