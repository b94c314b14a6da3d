#include "rules/flags.h"

#include <string.h>

typedef struct {
  guint32 size, width;
  guint32 slots[];
} Flags;

static guint slot_of(lua_Integer flag) {
  return (flag - 1) / FLAGS_PER_SLOT;
}

static guint32 bit_of(lua_Integer flag) {
  return 1U << (flag - 1) % FLAGS_PER_SLOT;
}

/* Its address is the metatable's key in the registry, which is quicker to find than a name. */
static const char metatable_key;

static const Flags *to_flags(lua_State *lua, int index) {
  if (lua_type(lua, index) != LUA_TUSERDATA) return NULL;
  const Flags *flags = lua_touserdata(lua, index);
  if (!lua_getmetatable(lua, index)) return NULL;
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &metatable_key);
  gboolean is_flags = lua_rawequal(lua, -1, -2);
  lua_pop(lua, 2);
  return is_flags ? flags : NULL;
}

static Flags *push_copy(lua_State *lua, guint32 size, guint32 width, const guint32 *slots) {
  Flags *flags = lua_newuserdatauv(lua, sizeof *flags + width * sizeof *slots, 0);
  flags->size = size;
  flags->width = width;
  memcpy(flags->slots, slots, width * sizeof *slots);
  return flags;
}

static const Flags *check_flags(lua_State *lua) {
  const Flags *flags = to_flags(lua, 1);
  if (!flags) luaL_error(lua, "call a method of flags with a colon, as in state.keys:has(1)");
  return flags;
}

static lua_Integer check_flag(lua_State *lua, const Flags *flags) {
  lua_Integer flag = luaL_checkinteger(lua, 2);
  if (flag < 1 || flag > flags->size)
    luaL_error(lua, "there is no flag %I; they run from 1 to %d", flag, (int)flags->size);
  if (lua_gettop(lua) > 2) luaL_error(lua, "expected one flag");
  return flag;
}

static int has(lua_State *lua) {
  const Flags *flags = check_flags(lua);
  lua_Integer flag = check_flag(lua, flags);
  lua_pushboolean(lua, (flags->slots[slot_of(flag)] & bit_of(flag)) != 0);
  return 1;
}

static int push_changed(lua_State *lua, gboolean raised) {
  const Flags *flags = check_flags(lua);
  lua_Integer flag = check_flag(lua, flags);
  guint32 *slot = &push_copy(lua, flags->size, flags->width, flags->slots)->slots[slot_of(flag)];
  *slot = raised ? *slot | bit_of(flag) : *slot & ~bit_of(flag);
  lua_getmetatable(lua, 1);
  lua_setmetatable(lua, -2);
  return 1;
}

static int with(lua_State *lua) {
  return push_changed(lua, TRUE);
}

static int without(lua_State *lua) {
  return push_changed(lua, FALSE);
}

static int list(lua_State *lua) {
  const Flags *flags = check_flags(lua);
  lua_newtable(lua);
  for (lua_Integer flag = 1, count = 0; flag <= flags->size; flag++)
    if (flags->slots[slot_of(flag)] & bit_of(flag)) {
      lua_pushinteger(lua, flag);
      lua_rawseti(lua, -2, ++count);
    }
  return 1;
}

static int length(lua_State *lua) {
  const Flags *flags = check_flags(lua);
  int count = 0;
  for (guint i = 0; i < flags->width; i++) count += __builtin_popcount(flags->slots[i]);
  lua_pushinteger(lua, count);
  return 1;
}

static int equal(lua_State *lua) {
  const Flags *a = to_flags(lua, 1), *b = to_flags(lua, 2);
  lua_pushboolean(lua, a && b && a->size == b->size &&
                           memcmp(a->slots, b->slots, a->width * sizeof *a->slots) == 0);
  return 1;
}

static int to_string(lua_State *lua) {
  list(lua);
  int numbers = lua_gettop(lua);
  lua_pushliteral(lua, "{");
  for (int i = 1; lua_rawgeti(lua, numbers, i) != LUA_TNIL; i++) {
    lua_pushstring(lua, i > 1 ? ", " : "");
    lua_insert(lua, -2);
    lua_concat(lua, 3);
  }
  lua_pushfstring(lua, "%s}", lua_tostring(lua, -2));
  return 1;
}

/* An error for any other key, since `state.keys[1]` would always be false. */
static int unknown_method(lua_State *lua) {
  return luaL_error(lua, "flags have no '%s'; use :has(i), :with(i), :without(i) or :list()",
                    luaL_tolstring(lua, 2, NULL));
}

static void push_metatable(lua_State *lua) {
  static const luaL_Reg metamethods[] = {{"__len", length},
                                         {"__eq", equal},
                                         {"__tostring", to_string},
                                         {"__metatable", NULL},
                                         {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"has", has}, {"with", with}, {"without", without}, {"list", list}, {NULL, NULL}};
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &metatable_key) != LUA_TNIL) return;
  lua_pop(lua, 1);
  luaL_newlib(lua, metamethods);
  lua_pushliteral(lua, "flags");
  lua_setfield(lua, -2, "__name");
  luaL_newlib(lua, methods);
  lua_createtable(lua, 0, 1);
  lua_pushcfunction(lua, unknown_method);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_setfield(lua, -2, "__index");
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &metatable_key);
}

void flags_push(lua_State *lua, const Field *field, const guint32 *slots) {
  push_copy(lua, field->size, field->width, slots);
  push_metatable(lua);
  lua_setmetatable(lua, -2);
}

gboolean flags_read(lua_State *lua, int index, const Field *field, guint32 *slots) {
  const Flags *flags = to_flags(lua, index);
  if (flags && flags->size == field->size) {
    memcpy(slots, flags->slots, field->width * sizeof *slots);
    return TRUE;
  }
  if (!lua_istable(lua, index)) return FALSE;
  memset(slots, 0, field->width * sizeof *slots);
  index = lua_absindex(lua, index);
  for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
    lua_Integer flag = lua_tointeger(lua, -1);
    if (flag < 1 || flag > field->size) return FALSE;
    slots[slot_of(flag)] |= bit_of(flag);
  }
  return TRUE;
}
