/* The deadline is checked by a hook that counts Lua instructions, so it cannot stop a loop inside a
 * library function: one pattern match can backtrack for years. Jumping out of it from a signal
 * handler could leave malloc() locked. So each function that could loop for
 * long is refused if an estimate of its steps is too high. */
#include "rules/guards.h"

#include <lualib.h>
#include <string.h>

#define MOST_STEPS 4e9
#define STEPS_WORTH_A_CHECK 1e4
#define STEPS_PER_ITEM 40 /* a table access, against one step of a pattern match */

static double text_length(lua_State *lua, int index) {
  size_t length = 0;
  luaL_checklstring(lua, index, &length);
  return (double)length;
}

/* One past the single character, escape or [set] at `item`. */
static const char *skip_item(const char *item, const char *end) {
  if (*item == '%') return MIN(item + 2, end);
  if (*item != '[') return item + 1;
  item += item[1] == '^' ? 2 : 1;
  do item += *item == '%' ? 2 : 1;
  while (item < end && *item != ']');
  return MIN(item + 1, end);
}

/* The most times in a row that the pattern item from `item` to `end` matches in the text. */
static double longest_run(lua_State *lua, const char *item, const char *end) {
  int top = lua_gettop(lua);
  lua_getfield(lua, 1, "gmatch");
  lua_pushvalue(lua, 1);
  lua_pushlstring(lua, item, end - item);
  lua_pushliteral(lua, "+");
  lua_concat(lua, 2);
  lua_call(lua, 2, 1);
  lua_Unsigned longest = 0;
  for (lua_Unsigned run = 1; run > 0; lua_pop(lua, 1)) {
    lua_pushvalue(lua, -1);
    lua_call(lua, 0, 1);
    run = lua_rawlen(lua, -1);
    longest = MAX(longest, run);
  }
  lua_settop(lua, top);
  return (double)longest;
}

/* Backtracking tries at most every way to share the text among the repetitions, the search for a
 * start being one of them, and both ways for each "?". A last repetition never backs up. One whose
 * item only has short runs in the text has fewer ways, but it takes a `scan` to know. */
static double backtracking_steps(lua_State *lua, gboolean may_anchor, gboolean scan) {
  double length = text_length(lua, 1), size = text_length(lua, 2);
  const char *next = lua_tostring(lua, 2), *end = next + (gsize)size;
  while (end > next && end[-1] == ')') end--;
  gboolean anchored = may_anchor && *next == '^';
  double ways = anchored ? 1 : length + 1, repetitions = !anchored;
  while (next < end) {
    const char *item = next;
    next = skip_item(item, end);
    if (item[0] == '%' && (item[1] == 'b' || g_ascii_isdigit(item[1]))) ways *= length + 1;
    if (next == end || !*next || !strchr("*+-?", *next)) continue;
    if (*next++ == '?')
      ways *= 2;
    else if (next < end) {
      double shares = length / (repetitions + 1) + 1;
      double stops = scan ? longest_run(lua, item, next - 1) + 1 : shares;
      repetitions += stops >= shares;
      ways *= MIN(stops, shares);
    }
  }
  return ways * size;
}

static double pattern_steps(lua_State *lua, gboolean may_anchor) {
  double steps = backtracking_steps(lua, may_anchor, FALSE);
  return steps > MOST_STEPS ? backtracking_steps(lua, may_anchor, TRUE) : steps;
}

static double match_steps(lua_State *lua) {
  return pattern_steps(lua, TRUE);
}

static double gmatch_steps(lua_State *lua) {
  return pattern_steps(lua, FALSE);
}

static double find_steps(lua_State *lua) {
  return lua_toboolean(lua, 4) ? text_length(lua, 1) * text_length(lua, 2) : match_steps(lua);
}

/* Lua would call a result of 2 GiB a mistake, but it is over the limit like any other. */
static double repeat_steps(lua_State *lua) {
  double count = (double)luaL_checkinteger(lua, 2);
  double size = text_length(lua, 1) + (lua_isnoneornil(lua, 3) ? 0 : text_length(lua, 3));
  gsize limit = vm_of(lua)->memory_limit;
  if (count * size > (double)limit)
    vm_fail(lua, PURSUIT_ERROR_LIMIT, VM_OUT_OF_MEMORY, (guint)(limit >> 20));
  return count;
}

static double list_length(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  return (double)luaL_len(lua, 1);
}

static double shift_steps(lua_State *lua, int arguments) {
  if (lua_gettop(lua) < arguments) return 1;
  return (list_length(lua) - (double)luaL_checkinteger(lua, 2)) * STEPS_PER_ITEM;
}

static double insert_steps(lua_State *lua) {
  return shift_steps(lua, 3);
}

static double remove_steps(lua_State *lua) {
  return shift_steps(lua, 2);
}

static double move_steps(lua_State *lua) {
  return ((double)luaL_checkinteger(lua, 3) - (double)luaL_checkinteger(lua, 2)) * STEPS_PER_ITEM;
}

static double concat_steps(lua_State *lua) {
  double last = lua_isnoneornil(lua, 4) ? list_length(lua) : (double)luaL_checkinteger(lua, 4);
  return (last - (double)luaL_optinteger(lua, 3, 1)) * STEPS_PER_ITEM;
}

typedef struct {
  const char *library, *name;
  double (*steps)(lua_State *lua);
} Guard;

static const Guard GUARDS[] = {
    {"string", "find", find_steps},    {"string", "gmatch", gmatch_steps},
    {"string", "gsub", match_steps},   {"string", "match", match_steps},
    {"string", "rep", repeat_steps},   {"table", "concat", concat_steps},
    {"table", "insert", insert_steps}, {"table", "move", move_steps},
    {"table", "remove", remove_steps},
};

/* Runs upvalue 1 in this frame, so that its messages name the caller's line. */
static int call_original(lua_State *lua) {
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* The library's own modules use patterns that the estimate overrates. */
static gboolean is_called_by_library(lua_State *lua) {
  lua_Debug frame;
  return lua_getstack(lua, 1, &frame) && lua_getinfo(lua, "S", &frame) &&
         strcmp(frame.source, "=?") == 0;
}

static int call_guarded(lua_State *lua) {
  const Guard *guard = lua_touserdata(lua, lua_upvalueindex(2));
  double steps = guard->steps(lua);
  if (steps > MOST_STEPS && !is_called_by_library(lua))
    vm_fail(lua, PURSUIT_ERROR_LIMIT, "%s.%s could take too long; give it less to do at once",
            guard->library, guard->name);
  if (steps > STEPS_WORTH_A_CHECK) vm_check(lua);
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
  const PursuitContext *context = vm_of(lua)->context;
  for (char *rest = luaL_buffaddr(&buffer); rest && context->print && !vm_of(lua)->original;)
    context->print(strsep(&rest, "\n"), context->print_data);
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
  for (const Guard *guard = GUARDS; guard < GUARDS + G_N_ELEMENTS(GUARDS); guard++) {
    lua_getglobal(lua, guard->library);
    lua_getfield(lua, -1, guard->name);
    lua_pushlightuserdata(lua, (gpointer)guard);
    lua_pushcclosure(lua, call_guarded, 2);
    lua_setfield(lua, -2, guard->name);
    lua_pop(lua, 1);
  }
  lua_getglobal(lua, "setmetatable");
  lua_pushcclosure(lua, set_metatable, 1);
  lua_setglobal(lua, "setmetatable");
  lua_register(lua, "print", print);
  withhold(lua, "string", "dump");
  withhold(lua, "math", "random");
  withhold(lua, "math", "randomseed");
}
