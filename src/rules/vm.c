#include "rules/vm.h"

#include "base/error.h"
#include "rules/watchdog.h"

#include <stdlib.h>
#include <string.h>

/* With what the process holds besides, a runaway script ends within 30 s and 1 GB. */
#define PATIENCE_SECONDS 25
#define MOST_MEMORY ((guint64)900 << 20)
#define LEAST_MEMORY ((guint64)32 << 20)
#define BLOCK_OVERHEAD 16
#define INSTRUCTIONS_PER_CHECK 256
#define CALLS_PER_CHECK 256 /* also, how many calls it takes to be worth a watchdog */
#define FIRST_COLLECTION_KIB 512
#define FRAMES_SEARCHED 32
#define SIZE_STEP 16
#define MOST_SPARE_BLOCKS 16384

static gsize charge_for(size_t size) {
  return size ? size + BLOCK_OVERHEAD : 0;
}

/* VM_SIZE_CLASSES or more for a size that is large. */
static size_t size_class(size_t size) {
  return (size - 1) / SIZE_STEP;
}

static void release(Vm *vm, void *block, size_t size) {
  size_t class = size_class(size);
  vm->memory_used -= charge_for(size);
  if (class >= VM_SIZE_CLASSES || vm->spare[class].count >= MOST_SPARE_BLOCKS) {
    g_free(block);
    return;
  }
  *(gpointer *)block = vm->spare[class].first;
  vm->spare[class].first = block;
  vm->spare[class].count++;
}

/* It is kept out of line so that allocate() has no registers to save. */
G_GNUC_NO_INLINE static void *reallocate(Vm *vm, void *block, size_t old_size, size_t size) {
  gsize others = vm->memory_used - charge_for(old_size);
  if (size > old_size && (size > vm->memory_limit || others + charge_for(size) > vm->memory_limit))
    return NULL;
  size_t class = size_class(size);
  void *moved = g_try_realloc(block, class < VM_SIZE_CLASSES ? (class + 1) * SIZE_STEP : size);
  if (moved) vm->memory_used = others + charge_for(size);
  return moved;
}

/* A function that is called millions of times makes a few small tables each time, so small blocks
 * are reused without a trip through free() and malloc(). */
static void *allocate(void *data, void *block, size_t old_size, size_t size) {
  Vm *vm = data;
  if (size == 0) {
    if (block) release(vm, block, old_size);
    return NULL;
  }
  size_t class = size_class(size);
  if (block || class >= VM_SIZE_CLASSES || !vm->spare[class].first ||
      vm->memory_used + charge_for(size) > vm->memory_limit)
    return reallocate(vm, block, block ? old_size : 0, size); /* else `old_size` is a type tag */
  block = vm->spare[class].first;
  vm->spare[class].first = *(gpointer *)block;
  vm->spare[class].count--;
  vm->memory_used += charge_for(size);
  return block;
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

static void hook(lua_State *lua) {
  lua_sethook(lua, on_instructions, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
  vm_of(lua)->is_hooked = TRUE;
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
  lua_gc(vm->lua, LUA_GCSTEP, -FIRST_COLLECTION_KIB); /* loading makes little garbage */
  return TRUE;
}

void vm_close(Vm *vm) {
  for (guint i = 0; i < VM_SIZE_CLASSES; i++) vm->spare[i].count = MOST_SPARE_BLOCKS;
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
  vm->depth++;
  int status = lua_pcall(vm->lua, 0, 0, -2);
  vm->depth--;
  if (status != LUA_OK) report(vm, status, error);
  lua_pop(vm->lua, status == LUA_OK ? 1 : 2);
  vm->deadline = outer_deadline;
  return status == LUA_OK;
}

gboolean vm_run(Vm *vm, VmBody body, gpointer data, GError **error) {
  if (!vm->is_hooked) hook(vm->lua);
  lua_pushcfunction(vm->lua, locate_error);
  lua_pushcfunction(vm->lua, enter);
  return call_protected(vm, &(BodyCall){body, data}, error);
}

/* Many short calls run without the hook, and the watchdog turns it on if one turns out long. */
gboolean vm_call(Vm *vm, int closure, gpointer data, GError **error) {
  if (++vm->calls % CALLS_PER_CHECK == 0 && !context_check(vm->context, error)) return FALSE;
  Watch *watch = vm->calls > CALLS_PER_CHECK && vm->depth == 0 ? watchdog_watch(hook) : NULL;
  if (watch && vm->is_hooked) {
    lua_sethook(vm->lua, NULL, 0, 0);
    vm->is_hooked = FALSE;
  } else if (!watch && !vm->is_hooked) {
    hook(vm->lua);
  }
  lua_pushcfunction(vm->lua, locate_error);
  lua_rawgeti(vm->lua, LUA_REGISTRYINDEX, closure);
  if (watch) watch_begin(watch, vm->lua);
  gboolean done = call_protected(vm, data, error);
  if (watch) watch_end(watch);
  return done;
}
