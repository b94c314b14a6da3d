/* The bridge to the modules in lua/, which define the vocabulary and check what rulesets say. */
#pragma once

#include "rules/vm.h"

/* Gives those modules their `require`, and the module "host" of what they need from C. */
void host_open(lua_State *lua);

/* Pushes a function of one of them. */
void host_push_function(lua_State *lua, const char *module, const char *name);
