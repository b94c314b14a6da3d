#include "rules/vm.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* With what the process holds besides, a runaway script ends within 30 s and 1 GB. */
#define PATIENCE_SECONDS 25
#define MOST_MEMORY ((guint64)900 << 20)
#define LEAST_MEMORY ((guint64)32 << 20)
#define BLOCK_OVERHEAD 16
#define INSTRUCTIONS_PER_CHECK 256
#define FRAMES_SEARCHED 32

static gsize charge_for(size_t size) {
  return size ? size + BLOCK_OVERHEAD : 0;
}

static void *allocate(void *data, void *block, size_t old_size, size_t size) {
  Vm *vm = data;
  if (!block) old_size = 0; /* it is a type tag then */
  gsize others = vm->memory_used - charge_for(old_size);
  if (size > old_size && (size > vm->memory_limit || others + charge_for(size) > vm->memory_limit))
    return NULL;
  void *moved = g_try_realloc(block, size);
  if (moved || size == 0) vm->memory_used = others + charge_for(size);
  return moved;
}

void vm_check(lua_State *lua) {
  Vm *vm = vm_of(lua);
  GError *error = NULL;
  if (!context_check(vm->context, &error)) vm_raise(lua, error);
  gint64 now = g_get_monotonic_time();
  if (!vm->deadline) vm->deadline = now + vm->patience;
  if (now > vm->deadline)
    vm_fail(lua, PURSUIT_ERROR_LIMIT, "the rules ran for over %g s; is this an endless loop?",
            (double)vm->patience / G_USEC_PER_SEC);
}

static void on_instructions(lua_State *lua, G_GNUC_UNUSED lua_Debug *frame) {
  vm_check(lua);
}

gboolean vm_open(Vm *vm, PursuitContext *context, const char *name, GError **error) {
  *vm = (Vm){.context = context_ref(context),
             .name = g_strdup(name),
             .memory_limit = CLAMP(context->memory, LEAST_MEMORY, MOST_MEMORY),
             .patience = (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC};
  vm->lua = lua_newstate(allocate, vm);
  if (!vm->lua) return fail_with(error, PURSUIT_ERROR_LIMIT, "%s: out of memory", name);
  *(Vm **)lua_getextraspace(vm->lua) = vm;
  lua_sethook(vm->lua, on_instructions, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
  return TRUE;
}

void vm_close(Vm *vm) {
  if (vm->lua) lua_close(vm->lua);
  pursuit_context_unref(vm->context);
  g_free(vm->name);
}

static gboolean get_frame(lua_State *lua, int level, lua_Debug *frame) {
  return level < FRAMES_SEARCHED && lua_getstack(lua, level, frame) &&
         lua_getinfo(lua, "Sl", frame);
}

static gboolean is_ruleset_code(const lua_Debug *frame) {
  return frame->source[0] == '@';
}

const char *vm_push_where(lua_State *lua) {
  lua_Debug frame;
  for (int level = 0; get_frame(lua, level, &frame); level++)
    if (is_ruleset_code(&frame))
      return lua_pushfstring(lua, "%s:%d", frame.source + 1, frame.currentline);
  return lua_pushstring(lua, vm_of(lua)->name);
}

void vm_raise(lua_State *lua, GError *error) {
  Vm *vm = vm_of(lua);
  g_clear_error(&vm->failure);
  vm->failure = error;
  lua_pushnil(lua);
  lua_error(lua);
  abort(); /* lua_error() does not return, but is not declared so */
}

void vm_fail(lua_State *lua, PursuitError code, const char *format, ...) {
  const char *where = vm_push_where(lua);
  va_list arguments;
  va_start(arguments, format);
  GError *error = g_error_new_valist(PURSUIT_ERROR, code, format, arguments);
  va_end(arguments);
  g_prefix_error(&error, "%s: ", where);
  vm_raise(lua, error);
}

/* Makes every message start with a ruleset's whole file name and line. Lua's own prefix may be
 * missing, shortened, or a line of the library's modules. */
static int locate_error(lua_State *lua) {
  if (vm_of(lua)->failure) return 1;
  const char *message = lua_isstring(lua, 1)
                            ? lua_tostring(lua, 1)
                            : lua_pushfstring(lua, "error() got a %s", luaL_typename(lua, 1));
  lua_Debug frame;
  for (int level = 0; get_frame(lua, level, &frame); level++) {
    const char *prefix = lua_pushfstring(lua, "%s:%d: ", frame.short_src, frame.currentline);
    gboolean is_source = g_str_has_prefix(message, prefix);
    if (is_source) message += strlen(prefix);
    lua_pop(lua, 1);
    if (is_source && is_ruleset_code(&frame)) {
      lua_pushfstring(lua, "%s:%d: %s", frame.source + 1, frame.currentline, message);
      return 1;
    }
  }
  lua_pushfstring(lua, "%s: %s", vm_push_where(lua), message);
  return 1;
}

typedef struct {
  VmBody body;
  gpointer data;
} Run;

static int enter(lua_State *lua) {
  const Run *run = lua_touserdata(lua, 1);
  lua_pop(lua, 1);
  run->body(lua, run->data);
  return 0;
}

static void report(Vm *vm, int status, GError **error) {
  if (vm->failure)
    g_propagate_error(error, g_steal_pointer(&vm->failure));
  else if (status == LUA_ERRMEM)
    fail_with(error, PURSUIT_ERROR_LIMIT, "%s: " VM_OUT_OF_MEMORY, vm->name,
              (guint)(vm->memory_limit >> 20));
  else
    fail_with(error, PURSUIT_ERROR_INPUT, "%s", lua_tostring(vm->lua, -1));
}

gboolean vm_run(Vm *vm, VmBody body, gpointer data, GError **error) {
  lua_State *lua = vm->lua;
  Run run = {body, data};
  int top = lua_gettop(lua);
  gint64 outer_deadline = vm->deadline;
  vm->deadline = 0;
  lua_pushcfunction(lua, locate_error);
  lua_pushcfunction(lua, enter);
  lua_pushlightuserdata(lua, &run);
  int status = lua_pcall(lua, 1, 0, top + 1);
  if (status != LUA_OK) report(vm, status, error);
  lua_settop(lua, top);
  vm->deadline = outer_deadline;
  return status == LUA_OK;
}
