/* Exact fractions for Lua, from GMP. */
#pragma once

#include <lua.h>

/* Sets the global `fraction(n)`. Its results have + - * / < and ==, also with integers, and
 * the method `tonumber`. */
void fraction_install(lua_State *lua);
