#pragma once

#include "rules/vm.h"

/* host.board(where, directed, vertices, edges, cells) is a graph object. lua/board.lua has checked
 * the lists: labels, { from, to, label? } and { vertex, row, column }. */
int board_build(lua_State *lua);
