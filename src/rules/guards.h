#pragma once

#include "rules/vm.h"

/* Opens Lua's standard library, less what could printor vary between runs.
 * lua/environment.lua picks from it what rulesets see. */
void guards_open_library(lua_State *lua);
