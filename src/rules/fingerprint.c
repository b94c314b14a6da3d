#include "rules/fingerprint.h"

#include <lualib.h>
#include <string.h>

#include "rules/host.h"

/* The walk is breadth first. One Lua table is its queue, and also maps each object met to true. */
typedef struct {
  lua_State *lua;
  int met;
  lua_Integer queued;
  Fingerprint sum;
  gsize most_values;
} Walk;

static guint64 mix(guint64 hash, guint64 word) {
  hash = (hash ^ word) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  return (hash ^ hash >> 32) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
}

static guint64 hash_bytes(const guint8 *bytes, gsize size) {
  guint64 hash = size;
  for (; size >= sizeof hash; size -= sizeof hash, bytes += sizeof hash) {
    guint64 word;
    memcpy(&word, bytes, sizeof word);
    hash = mix(hash, word);
  }
  guint64 rest = 0;
  while (size > 0) rest = rest << 8 | bytes[--size];
  return mix(hash, rest);
}

static void enqueue(Walk *walk, int index) {
  lua_State *lua = walk->lua;
  const void *address = lua_topointer(lua, index);
  gboolean is_new = lua_rawgetp(lua, walk->met, address) == LUA_TNIL;
  lua_pop(lua, 1);
  if (!is_new) return;
  lua_pushvalue(lua, index);
  lua_rawseti(lua, walk->met, ++walk->queued);
  lua_pushboolean(lua, TRUE);
  lua_rawsetp(lua, walk->met, address);
}

static gboolean has_upvalues(lua_State *lua, int index) {
  if (!lua_getupvalue(lua, index, 1)) return FALSE;
  lua_pop(lua, 1);
  return TRUE;
}

/* An object is known by its address, and is queued so that its contents count too. A text is known
 * by its bytes, since another may later take its address. */
static guint64 hash_value(Walk *walk, int index) {
  lua_State *lua = walk->lua;
  int type = lua_type(lua, index);
  walk->sum.values++;
  if (type == LUA_TSTRING) {
    size_t size;
    const char *text = lua_tolstring(lua, index, &size);
    return hash_bytes((const guint8 *)text, size);
  }
  if (type == LUA_TNUMBER && lua_isinteger(lua, index)) return mix(type, lua_tointeger(lua, index));
  if (type == LUA_TNUMBER) {
    lua_Number number = lua_tonumber(lua, index);
    return hash_bytes((const guint8 *)&number, sizeof number);
  }
  if (type == LUA_TUSERDATA) return mix(type, (gsize)lua_topointer(lua, index));
  if (type == LUA_TTABLE || (type == LUA_TFUNCTION && has_upvalues(lua, index)))
    enqueue(walk, index);
  return mix(type + 16 * lua_toboolean(lua, index), (gsize)lua_topointer(lua, index));
}

/* Terms are added up, so the order in which a table lists its entries does not matter. */
static void visit_table(Walk *walk, guint64 owner) {
  lua_State *lua = walk->lua;
  int table = lua_gettop(lua);
  if (lua_getmetatable(lua, table)) walk->sum.hash += mix(owner, hash_value(walk, table + 1));
  lua_settop(lua, table);
  for (lua_pushnil(lua); walk->sum.values <= walk->most_values && lua_next(lua, table);
       lua_pop(lua, 1))
    walk->sum.hash += mix(mix(owner, hash_value(walk, table + 1)), hash_value(walk, table + 2));
}

/* Of the C functions, only the iterator of string.gmatch changes. It keeps its place in a userdata
 * that has no metatable. */
static void visit_function(Walk *walk, guint64 owner) {
  lua_State *lua = walk->lua;
  int function = lua_gettop(lua), upvalue = function + 1;
  gboolean is_lua = !lua_iscfunction(lua, function);
  for (int i = 1; lua_getupvalue(lua, function, i); i++, lua_settop(lua, function))
    if (is_lua)
      walk->sum.hash += mix(owner + i, hash_value(walk, upvalue));
    else if (lua_type(lua, upvalue) == LUA_TUSERDATA && !lua_getmetatable(lua, upvalue))
      walk->sum.hash +=
          mix(owner, hash_bytes(lua_touserdata(lua, upvalue), lua_rawlen(lua, upvalue)));
}

/* The library's own modules change as they load, and rulesets cannot reach them. */
static void pass_over(const Walk *walk, const char *module) {
  lua_State *lua = walk->lua;
  lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_getfield(lua, -1, module);
  lua_rawsetp(lua, walk->met, lua_topointer(lua, -1));
  lua_pop(lua, 1);
}

static Fingerprint walk_from(lua_State *lua, int root, gsize most_values) {
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  lua_createtable(lua, 32, 32);
  Walk walk = {.lua = lua, .met = lua_gettop(lua), .most_values = most_values};
  static const char *const own_modules[] = {LUA_GNAME, "check", "host"};
  for (guint i = 0; i < G_N_ELEMENTS(own_modules); i++) pass_over(&walk, own_modules[i]);
  host_push_function(lua, "loader", "reachable");
  enqueue(&walk, lua_gettop(lua));
  lua_rawgeti(lua, LUA_REGISTRYINDEX, root);
  enqueue(&walk, lua_gettop(lua));
  for (lua_Integer next = 1; next <= walk.queued && walk.sum.values <= most_values; next++) {
    lua_settop(lua, walk.met);
    int type = lua_rawgeti(lua, walk.met, next);
    (type == LUA_TTABLE ? visit_table : visit_function)(&walk,
                                                        mix(0, (gsize)lua_topointer(lua, -1)));
  }
  lua_settop(lua, walk.met - 1);
  return walk.sum;
}

Fingerprint fingerprint_take(lua_State *lua, int root) {
  return walk_from(lua, root, G_MAXSIZE);
}

typedef struct {
  int root;
  Fingerprint taken;
  gboolean holds;
} Comparison;

/* A memo may have grown very large, so the walk ends once it has seen more than before. */
static void compare(lua_State *lua, gpointer data) {
  Comparison *comparison = data;
  Fingerprint now = walk_from(lua, comparison->root, comparison->taken.values);
  comparison->holds = now.hash == comparison->taken.hash && now.values == comparison->taken.values;
}

gboolean fingerprint_holds(Vm *vm, int root, Fingerprint taken) {
  Comparison comparison = {root, taken, FALSE};
  vm_run(vm, compare, &comparison, NULL);
  return comparison.holds;
}
