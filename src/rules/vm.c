#include "rules/vm.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define ALLOWANCE ((gsize)1 << 20) /* it counts as a part of the program, not of the work */
#define CHARGE_STEP ((gsize)256 << 10)
#define LATE_TICKS 20 /* past the deadline, after which the hook has had its chance */
#define BLOCK_OVERHEAD 16
#define INSTRUCTIONS_PER_CHECK 256
#define CALLS_PER_CHECK 256
#define CALLS_BEFORE_GENERATIONS 1024
#define FIRST_COLLECTION_KIB 512
#define FRAMES_SEARCHED 32
#define SIZE_STEP 16
#define MOST_SPARE_BLOCKS 16384

/* The state that this thread is running, if any. */
static _Thread_local Vm *volatile running;

static gsize charge_for(size_t size) {
  return size ? (size + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP + BLOCK_OVERHEAD : 0;
}

/* VM_SIZE_CLASSES or more for a size that is large. */
static size_t size_class(size_t size) {
  return (size - 1) / SIZE_STEP;
}

static void release(Vm *vm, void *block, size_t size) {
  size_t class = size_class(size);
  if (class >= VM_SIZE_CLASSES || vm->spare[class].count >= MOST_SPARE_BLOCKS) {
    vm->memory_used -= charge_for(size);
    g_free(block);
    return;
  }
  *(gpointer *)block = vm->spare[class].first;
  vm->spare[class].first = block;
  vm->spare[class].count++;
}

/* Nothing is refunded until the state closes, since the heap keeps what small blocks leave. */
static gboolean pay_for(Vm *vm, gsize bytes) {
  if (bytes <= vm->memory_paid) return TRUE;
  gsize more = bytes - vm->memory_paid + CHARGE_STEP;
  if (!account_charge(vm->context, (double)more, NULL, NULL)) return FALSE;
  vm->memory_paid += more;
  return TRUE;
}

/* It is kept out of line so that allocate() has no registers to save. */
G_GNUC_NO_INLINE static void *reallocate(Vm *vm, void *block, size_t old_size, size_t size) {
  gsize others = vm->memory_used - charge_for(old_size);
  if (size > old_size && (size > vm->memory_limit || others + charge_for(size) > vm->memory_limit ||
                          !pay_for(vm, others + charge_for(size))))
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
  if (block || class >= VM_SIZE_CLASSES || !vm->spare[class].first)
    return reallocate(vm, block, block ? old_size : 0, size); /* else `old_size` is a type tag */
  block = vm->spare[class].first;
  vm->spare[class].first = *(gpointer *)block;
  vm->spare[class].count--;
  return block;
}

static gboolean is_overdue(Vm *vm) {
  gint64 now = g_get_monotonic_time();
  if (!vm->deadline) vm->deadline = now + vm->context->patience;
  return now > vm->deadline;
}

static void on_instructions(lua_State *lua, G_GNUC_UNUSED lua_Debug *frame) {
  Vm *vm = vm_of(lua);
  GError *error = NULL;
  if (!context_check(vm->context, &error)) vm_raise(lua, error);
  if (is_overdue(vm))
    vm_fail(lua, PURSUIT_ERROR_LIMIT, "the rules ran for over %g s; is this an endless loop?",
            (double)vm->context->patience / G_USEC_PER_SEC);
}

/* The hook slows every instruction. Lua allows setting it from a signal handler. */
static void set_hook(Vm *vm, gboolean on) {
  vm->is_hooked = on;
  lua_sethook(vm->lua, on ? on_instructions : NULL, on ? LUA_MASKCOUNT : 0, INSTRUCTIONS_PER_CHECK);
}

const char *pursuit_tick(void) {
  Vm *vm = running;
  if (!vm) return NULL;
  if (!vm->is_hooked) set_hook(vm, TRUE);
  return is_overdue(vm) && ++vm->late_ticks > LATE_TICKS ? vm->running : NULL;
}

gboolean vm_open(Vm *vm, PursuitContext *context, const char *name, Sources *sources,
                 GError **error) {
  *vm = (Vm){.context = context,
             .name = name,
             .sources = sources,
             .locale = newlocale(LC_ALL_MASK, "C", (locale_t)0),
             .memory_limit = context->lua_memory,
             .memory_paid = ALLOWANCE};
  vm->lua = vm->locale ? lua_newstate(allocate, vm) : NULL;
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
  if (vm->locale) freelocale(vm->locale);
  if (vm->memory_paid > 4 * ALLOWANCE) memory_trim();
  account_refund(vm->context, (double)(vm->memory_paid - ALLOWANCE));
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

static void enter_lua(Vm *vm) {
  vm->host_locale = uselocale(vm->locale);
  running = vm;
}

static void leave_lua(const Vm *vm) {
  running = NULL;
  uselocale(vm->host_locale);
}

gint64 vm_pause(Vm *vm) {
  leave_lua(vm);
  return g_get_monotonic_time();
}

void vm_resume(Vm *vm, gint64 paused_at) {
  if (vm->deadline) vm->deadline += g_get_monotonic_time() - paused_at;
  enter_lua(vm);
}

void vm_print(Vm *vm, char *text) {
  const PursuitContext *context = vm->context;
  if (!vm->prints || !context->print) return;
  leave_lua(vm);
  while (text) context->print(strsep(&text, "\n"), context->print_data);
  enter_lua(vm);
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

static void fail_out_of_memory(const Vm *vm, GError **error) {
  const PursuitContext *context = vm->context;
  if (context->memory >= vm->memory_limit + (guint64)account_read(context).held) {
    fail_with(error, PURSUIT_ERROR_LIMIT, "%s: " VM_OUT_OF_MEMORY, vm->name,
              (guint)(vm->memory_limit >> 20));
    return;
  }
  g_autofree char *limit = format_size((double)context->memory);
  fail_with(error, PURSUIT_ERROR_LIMIT, "%s: the rules ran out of memory, at the limit of %s (%s)",
            vm->name, limit, context->memory_origin);
}

static void report(Vm *vm, int status, GError **error) {
  if (vm->failure)
    g_propagate_error(error, g_steal_pointer(&vm->failure));
  else if (status == LUA_ERRMEM)
    fail_out_of_memory(vm, error);
  else
    fail_with(error, PURSUIT_ERROR_INPUT, "%s", lua_tostring(vm->lua, -1));
}

/* Calls the function on top of the stack, with the message handler below it, and pops both. */
static gboolean call_protected(Vm *vm, const char *where, gpointer data, GError **error) {
  if (vm->is_hooked == vm->context->ticks) set_hook(vm, !vm->context->ticks);
  vm->running = where;
  vm->deadline = vm->late_ticks = 0;
  vm->call = data;
  enter_lua(vm);
  int status = lua_pcall(vm->lua, 0, 0, -2);
  leave_lua(vm);
  if (status != LUA_OK) report(vm, status, error);
  lua_pop(vm->lua, status == LUA_OK ? 1 : 2);
  return status == LUA_OK;
}

gboolean vm_run(Vm *vm, VmBody body, gpointer data, GError **error) {
  lua_pushcfunction(vm->lua, locate_error);
  lua_pushcfunction(vm->lua, enter);
  return call_protected(vm, vm->name, &(BodyCall){body, data}, error);
}

gboolean vm_call(Vm *vm, int closure, const char *where, gpointer data, GError **error) {
  if (++vm->calls % CALLS_PER_CHECK == 0 && !context_check(vm->context, error)) return FALSE;
  /* What a call makes dies young, and is then reused while it is still in the cache. The switch
   * costs a full collection, which a small game would not win back. */
  if (vm->calls == CALLS_BEFORE_GENERATIONS) lua_gc(vm->lua, LUA_GCGEN, 0, 0);
  lua_pushcfunction(vm->lua, locate_error);
  lua_rawgeti(vm->lua, LUA_REGISTRYINDEX, closure);
  return call_protected(vm, where, data, error);
}
