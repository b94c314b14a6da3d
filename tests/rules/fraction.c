#include "fraction.h"

#include <gmp.h>
#include <lauxlib.h>

#define TYPE "fraction"

static mpq_ptr push_fraction(lua_State *lua) {
  mpq_ptr fraction = lua_newuserdatauv(lua, sizeof(mpq_t), 0);
  mpq_init(fraction);
  luaL_setmetatable(lua, TYPE);
  return fraction;
}

static mpq_ptr argument(lua_State *lua, int index) {
  if (lua_isinteger(lua, index)) {
    mpq_set_si(push_fraction(lua), lua_tointeger(lua, index), 1);
    lua_replace(lua, index);
  }
  return luaL_checkudata(lua, index, TYPE);
}

static int combine(lua_State *lua, void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr)) {
  mpq_ptr a = argument(lua, 1), b = argument(lua, 2);
  operation(push_fraction(lua), a, b);
  return 1;
}

static int add(lua_State *lua) {
  return combine(lua, mpq_add);
}

static int subtract(lua_State *lua) {
  return combine(lua, mpq_sub);
}

static int multiply(lua_State *lua) {
  return combine(lua, mpq_mul);
}

static int divide(lua_State *lua) {
  luaL_argcheck(lua, mpq_sgn(argument(lua, 2)) != 0, 2, "division by zero");
  return combine(lua, mpq_div);
}

static int is_less(lua_State *lua) {
  lua_pushboolean(lua, mpq_cmp(argument(lua, 1), argument(lua, 2)) < 0);
  return 1;
}

static int is_equal(lua_State *lua) {
  lua_pushboolean(lua, mpq_equal(argument(lua, 1), argument(lua, 2)));
  return 1;
}

static int to_number(lua_State *lua) {
  lua_pushnumber(lua, mpq_get_d(argument(lua, 1)));
  return 1;
}

static int release(lua_State *lua) {
  mpq_clear(argument(lua, 1));
  return 0;
}

static int convert(lua_State *lua) {
  argument(lua, 1);
  lua_settop(lua, 1);
  return 1;
}

void fraction_install(lua_State *lua) {
  static const luaL_Reg methods[] = {
      {"__add", add},    {"__sub", subtract},     {"__mul", multiply},
      {"__div", divide}, {"__lt", is_less},       {"__eq", is_equal},
      {"__gc", release}, {"tonumber", to_number}, {NULL, NULL},
  };
  luaL_newmetatable(lua, TYPE);
  luaL_setfuncs(lua, methods, 0);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "__index");
  lua_pop(lua, 1);
  lua_register(lua, "fraction", convert);
}
