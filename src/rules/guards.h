#pragma once

#include "rules/vm.h"

/* Opens Lua's standard library, less what could print, vary between runs, or outlast the hook.
 * lua/environment.lua picks from it what rulesets see. */
void guards_open_library(lua_State *lua);
