#include "rules/guards.h"

#include <lualib.h>

/* Runs upvalue 1 in this frame, so that its messages name the caller's line. */
static int call_original(lua_State *lua) {
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static double text_length(lua_State *lua, int index) {
  size_t length = 0;
  luaL_optlstring(lua, index, "", &length);
  return (double)length;
}

/* Lua would call a result of 2 GiB a mistake, but it is over the limit like any other. It would
 * also copy an empty text as often as it is told to. */
static int repeat(lua_State *lua) {
  double size = text_length(lua, 1) + text_length(lua, 3);
  if ((double)luaL_checkinteger(lua, 2) * size > (double)vm_of(lua)->memory_limit)
    vm_fail(lua, PURSUIT_ERROR_LIMIT, VM_OUT_OF_MEMORY, (guint)(vm_of(lua)->memory_limit >> 20));
  if (size == 0) {
    lua_pushinteger(lua, 0);
    lua_replace(lua, 2);
  }
  return call_original(lua);
}

/* A finaliser runs with hooks off. */
static int set_metatable(lua_State *lua) {
  if (lua_istable(lua, 2)) {
    lua_pushliteral(lua, "__gc");
    if (lua_rawget(lua, 2) != LUA_TNIL) return luaL_error(lua, "a ruleset may not use __gc");
    lua_pop(lua, 1);
  }
  return call_original(lua);
}

static int print(lua_State *lua) {
  int count = lua_gettop(lua);
  luaL_Buffer buffer;
  luaL_buffinit(lua, &buffer);
  for (int i = 1; i <= count; i++) {
    if (i > 1) luaL_addchar(&buffer, '\t');
    luaL_tolstring(lua, i, NULL);
    luaL_addvalue(&buffer);
  }
  luaL_addchar(&buffer, '\0');
  vm_print(vm_of(lua), luaL_buffaddr(&buffer));
  return 0;
}

static void withhold(lua_State *lua, const char *library, const char *name) {
  lua_getglobal(lua, library);
  lua_pushnil(lua);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 1);
}

void guards_open_library(lua_State *lua) {
  static const luaL_Reg libraries[] = {
      {LUA_GNAME, luaopen_base},       {LUA_DBLIBNAME, luaopen_debug},
      {LUA_MATHLIBNAME, luaopen_math}, {LUA_STRLIBNAME, luaopen_string},
      {LUA_TABLIBNAME, luaopen_table}, {LUA_UTF8LIBNAME, luaopen_utf8},
  };
  for (guint i = 0; i < G_N_ELEMENTS(libraries); i++) {
    luaL_requiref(lua, libraries[i].name, libraries[i].func, TRUE);
    lua_pop(lua, 1);
  }
  lua_getglobal(lua, "string");
  lua_getfield(lua, -1, "rep");
  lua_pushcclosure(lua, repeat, 1);
  lua_setfield(lua, -2, "rep");
  lua_pop(lua, 1);
  lua_getglobal(lua, "setmetatable");
  lua_pushcclosure(lua, set_metatable, 1);
  lua_setglobal(lua, "setmetatable");
  lua_register(lua, "print", print);
  withhold(lua, "string", "dump");
  withhold(lua, "math", "random");
  withhold(lua, "math", "randomseed");
}
