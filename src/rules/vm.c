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
#define SIZE_STEP 16
#define MOST_SPARE_BLOCKS 16384

static gsize charge_for(size_t size) {
  return size ? size + BLOCK_OVERHEAD : 0;
}

/* VM_SIZE_CLASSES or more for a size that is large, or 0. */
static size_t size_class(size_t size) {
  return (size - 1) / SIZE_STEP;
}

/* A function that is called millions of times makes a few small tables each time, and malloc() and
 * free() would take a third of its time. */
static void *resize(Vm *vm, void *block, size_t old_size, size_t size) {
  size_t old_class = size_class(old_size), new_class = size_class(size);
  if (size == 0 && old_class < VM_SIZE_CLASSES && vm->spare[old_class].count < MOST_SPARE_BLOCKS) {
    *(gpointer *)block = vm->spare[old_class].first;
    vm->spare[old_class].first = block;
    vm->spare[old_class].count++;
    return NULL;
  }
  if (new_class >= VM_SIZE_CLASSES) return g_try_realloc(block, size);
  if (block || !vm->spare[new_class].first)
    return g_try_realloc(block, (new_class + 1) * SIZE_STEP);
  block = vm->spare[new_class].first;
  vm->spare[new_class].first = *(gpointer *)block;
  vm->spare[new_class].count--;
  return block;
}

static void *allocate(void *data, void *block, size_t old_size, size_t size) {
  Vm *vm = data;
  if (!block && size == 0) return NULL;
  if (!block) old_size = 0; /* it is a type tag then */
  gsize others = vm->memory_used - charge_for(old_size);
  if (size > old_size && (size > vm->memory_limit || others + charge_for(size) > vm->memory_limit))
    return NULL;
  void *moved = resize(vm, block, old_size, size);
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
             .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                            (GDestroyNotify)g_bytes_unref),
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
  for (guint i = 0; i < VM_SIZE_CLASSES; i++)
    for (gpointer block = vm->spare[i].first, next; block; block = next) {
      next = *(gpointer *)block;
      g_free(block);
    }
  pursuit_context_unref(vm->context);
  g_hash_table_unref(vm->files);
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

void vm_warn(Vm *vm, WarningKind kind, const char *format, ...) {
  guint *given = &(vm->original ? vm->original : vm)->warnings;
  if (g_atomic_int_or(given, kind) & kind || !vm->context->print) return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  vm->context->print(message, vm->context->print_data);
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

/* What a ruleset may not use reads as nil, so Lua's own message does not say why it is missing. */
static const char *why_withheld(const char *message) {
  if (g_regex_match_simple("a nil value \\(\\w+ 'random(seed)?'\\)$", message, 0, 0))
    return "; math.random is withheld, because rules must give the same answer on every run";
  if (g_regex_match_simple("a nil value \\(global '(io|os|debug|package|coroutine|dofile|load|"
                           "loadfile|x?pcall|collectgarbage)'\\)$",
                           message, 0, 0))
    return "; it is withheld, so that rules cannot reach outside or catch an error";
  return "";
}

/* Makes every message start with a ruleset's whole file name and line. Lua's own prefix may be
 * missing, shortened, or a line of the library's modules. */
static int locate_error(lua_State *lua) {
  if (vm_of(lua)->failure) return 1;
  const char *message = lua_isstring(lua, 1)
                            ? lua_tostring(lua, 1)
                            : lua_pushfstring(lua, "error() got a %s", luaL_typename(lua, 1));
  message = lua_pushfstring(lua, "%s%s", message, why_withheld(message));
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
} BodyCall;

static int enter(lua_State *lua) {
  const BodyCall *call = vm_of(lua)->call;
  call->body(lua, call->data);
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

/* Calls the function on top of the stack, with the message handler below it, and pops both. */
static gboolean call_protected(Vm *vm, gpointer data, GError **error) {
  gint64 outer_deadline = vm->deadline;
  vm->deadline = 0;
  vm->call = data;
  int status = lua_pcall(vm->lua, 0, 0, -2);
  if (status != LUA_OK) report(vm, status, error);
  lua_pop(vm->lua, status == LUA_OK ? 1 : 2);
  vm->deadline = outer_deadline;
  return status == LUA_OK;
}

gboolean vm_run(Vm *vm, VmBody body, gpointer data, GError **error) {
  lua_pushcfunction(vm->lua, locate_error);
  lua_pushcfunction(vm->lua, enter);
  return call_protected(vm, &(BodyCall){body, data}, error);
}

gboolean vm_call(Vm *vm, int closure, gpointer data, GError **error) {
  lua_pushcfunction(vm->lua, locate_error);
  lua_rawgeti(vm->lua, LUA_REGISTRYINDEX, closure);
  return call_protected(vm, data, error);
}
