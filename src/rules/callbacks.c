#include "rules/callbacks.h"

#include "game/game.h"
#include "rules/compiled.h"
#include "rules/flags.h"
#include "rules/values.h"

#include <string.h>

typedef struct {
  const Compiled *compiled;
  const PursuitGraph *graph;
  const State *state;

  const Condition *test;
  gboolean holds;

  const Field *mover;
  Vertex from;
  GArray *moves;
} Call;

/* The bottom of the stack during a call. */
enum { FUNCTIONS = 1, ENTRY, RESULT };

static void push_function(lua_State *lua, const Call *call, ScriptFunction function) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, call->compiled->functions);
  lua_rawgeti(lua, FUNCTIONS, function);
  lua_getfield(lua, ENTRY, "call");
}

/* The answer is remembered by what the function named, so it must not depend on anything else. */
static int read_unnamed(lua_State *lua) {
  return luaL_error(lua, "state.%s is not available; name it in the piece's `sees`, or in P.test",
                    luaL_tolstring(lua, 2, NULL));
}

#define READ_ONLY "state.%s cannot be assigned; a move sets a variable, as in { to = w, key = 1 }"

static int write_unnamed(lua_State *lua) {
  return luaL_error(lua, READ_ONLY, luaL_tolstring(lua, 2, NULL));
}

static void push_state(lua_State *lua, const Call *call, FieldSet names) {
  push_fields(lua, call->graph, &call->compiled->rules, names, call->state);
  if (luaL_newmetatable(lua, "state")) {
    lua_pushcfunction(lua, read_unnamed);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, write_unnamed);
    lua_setfield(lua, -2, "__newindex");
  }
  lua_setmetatable(lua, -2);
}

G_NORETURN static void fail_at_function(lua_State *lua, const char *cause) {
  lua_getfield(lua, ENTRY, "where");
  vm_raise(lua,
           g_error_new(PURSUIT_ERROR, PURSUIT_ERROR_INPUT, "%s: %s", lua_tostring(lua, -1), cause));
}

/* Calls the function, after a mover's vertex, with the state, and leaves its result at RESULT. An
 * assignment to the state would change nothing, so the members are kept on the stack to catch one.
 */
static void call_function(lua_State *lua, const Call *call, ScriptFunction function,
                          FieldSet names) {
  push_function(lua, call, function);
  push_state(lua, call, names);
  int state = lua_gettop(lua);
  luaL_checkstack(lua, 2 * MAX_SLOTS + LUA_MINSTACK, NULL);
  for (lua_pushnil(lua); lua_next(lua, state);) lua_pushvalue(lua, -2);
  int end = lua_gettop(lua);

  lua_pushvalue(lua, RESULT);
  if (call->mover) push_vertex(lua, call->graph, call->from);
  lua_pushvalue(lua, state);
  lua_call(lua, call->mover ? 2 : 1, 1);
  lua_replace(lua, RESULT);

  for (int key = state + 1; key < end; key += 2, lua_pop(lua, 1)) {
    lua_pushvalue(lua, key);
    lua_rawget(lua, state);
    if (!lua_rawequal(lua, -1, key + 1))
      fail_at_function(lua, lua_pushfstring(lua, READ_ONLY, lua_tostring(lua, key)));
  }
  lua_settop(lua, RESULT);
}

static void run_test(lua_State *lua, gpointer data) {
  Call *call = data;
  call_function(lua, call, call->test->function, call->test->names);
  if (lua_istable(lua, RESULT))
    fail_at_function(lua,
                     "P.test's function must return true or false, not a condition or a table");
  call->holds = lua_toboolean(lua, RESULT);
}

gboolean callback_test(gpointer data, const PursuitGame *game, const Condition *test,
                       const State *state, gboolean *holds, GError **error) {
  Call call = {.compiled = data, .graph = game->graph, .state = state, .test = test};
  gboolean done = vm_run(&call.compiled->ruleset->vm, run_test, &call, error);
  *holds = call.holds;
  return done;
}

G_NORETURN static void reject(lua_State *lua, const Call *call, const char *cause) {
  push_vertex(lua, call->graph, call->from);
  fail_at_function(lua, lua_pushfstring(lua, "the moves of %s from %s: %s", call->mover->about.name,
                                        lua_tostring(lua, -1), cause));
}

/* One move, laid out as Script.moves appends it. */
typedef struct {
  Vertex to;
  guint32 count;
  struct {
    guint32 slot, value;
  } changes[MAX_SLOTS];
} Move;

/* These read from the top of the stack. */

static Vertex read_destination(lua_State *lua, const Call *call) {
  Vertex to = to_vertex(lua, -1, call->graph);
  if (to == PURSUIT_NO_VERTEX) reject(lua, call, push_why_no_vertex(lua, -1, call->graph));
  return to;
}

static guint32 read_variable(lua_State *lua, const Call *call, const Field *field) {
  int is_integer = FALSE;
  lua_Integer value = lua_tointegerx(lua, -1, &is_integer);
  lua_Integer max = field->min + (field->size - 1);
  if (is_integer && value >= field->min && value <= max) return value - field->min;
  reject(lua, call,
         lua_pushfstring(lua, "%s must be an integer from %I to %I, not %s", field->about.name,
                         (lua_Integer)field->min, max, luaL_tolstring(lua, -1, NULL)));
}

static void read_change(lua_State *lua, const Call *call, const Field *field, Move *move) {
  guint32 values[MAX_SLOTS] = {0};
  if (field->about.kind == PURSUIT_FIELD_VARIABLE)
    values[0] = read_variable(lua, call, field);
  else if (!flags_read(lua, -1, field, values))
    reject(lua, call,
           lua_pushfstring(lua, "%s must be flags such as state.%s:with(1), or a list from 1 to %d",
                           field->about.name, field->about.name, (int)field->size));
  for (guint i = 0; i < field->width; i++, move->count++) {
    move->changes[move->count].slot = field->slot + i;
    move->changes[move->count].value = values[i];
  }
}

static gboolean is_move_key(const Rules *rules, const char *key) {
  for (guint i = rules->piece_count; i < rules->field_count; i++)
    if (strcmp(key, rules->fields[i].about.name) == 0) return TRUE;
  return strcmp(key, "to") == 0;
}

static void check_move_keys(lua_State *lua, const Call *call) {
  const Rules *rules = &call->compiled->rules;
  for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING && is_move_key(rules, lua_tostring(lua, -2))) continue;
    lua_pushfstring(lua, "unknown key '%s' in a move; choose from to",
                    luaL_tolstring(lua, -2, NULL));
    for (guint i = rules->piece_count; i < rules->field_count; i++, lua_concat(lua, 2))
      lua_pushfstring(lua, ", %s", rules->fields[i].about.name);
    reject(lua, call, lua_tostring(lua, -1));
  }
}

static void read_move(lua_State *lua, const Call *call) {
  const Rules *rules = &call->compiled->rules;
  Move move;
  move.count = 0;
  if (lua_istable(lua, -1)) {
    check_move_keys(lua, call);
    lua_getfield(lua, -1, "to");
    move.to = read_destination(lua, call);
    lua_pop(lua, 1);
    for (guint i = rules->piece_count; i < rules->field_count; i++, lua_pop(lua, 1)) {
      lua_getfield(lua, -1, rules->fields[i].about.name);
      if (lua_toboolean(lua, -1)) read_change(lua, call, &rules->fields[i], &move);
    }
  } else {
    move.to = read_destination(lua, call);
  }
  g_array_append_vals(call->moves, &move, 2 + 2 * move.count);
}

/* A nil or false in the list is no move, as from a graph.step() into a wall. */
static void run_moves(lua_State *lua, gpointer data) {
  const Call *call = data;
  call_function(lua, call, call->mover->function, call->mover->sees);
  if (!lua_istable(lua, RESULT))
    reject(lua, call,
           lua_pushfstring(lua, "expected a list, not a %s value", luaL_typename(lua, RESULT)));
  for (lua_pushnil(lua); lua_next(lua, RESULT); lua_pop(lua, 1)) {
    if (!lua_isinteger(lua, -2)) reject(lua, call, "expected a list, as in { { to = w }, ... }");
    if (lua_toboolean(lua, -1)) read_move(lua, call);
  }
}

gboolean callback_moves(gpointer data, const PursuitGame *game, guint field, Vertex from,
                        const State *state, GArray *out, GError **error) {
  Call call = {.compiled = data,
               .graph = game->graph,
               .state = state,
               .mover = &game->rules->fields[field],
               .from = from,
               .moves = out};
  return vm_run(&call.compiled->ruleset->vm, run_moves, &call, error);
}
