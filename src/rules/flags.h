/* The value of a P.flags in Lua: a set of the numbers 1 .. size that never changes. */
#pragma once

#include "game/rules.h"
#include "rules/vm.h"

void flags_push(lua_State *lua, const Field *field, const guint32 *slots);

/* Fills the field's slots from a flags value of its size, or from a list of flag numbers. FALSE if
 * the value is anything else. */
gboolean flags_read(lua_State *lua, int index, const Field *field, guint32 *slots);
