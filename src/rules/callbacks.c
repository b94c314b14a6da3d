/* A solver may call one function for every pair of vertices, so each function gets a C closure
 * that keeps its `state` table between calls, and rewrites only the members that changed. */
#include "rules/callbacks.h"

#include "rules/compiled.h"
#include "rules/step_reader.h"
#include "rules/values.h"

#include <string.h>

typedef struct {
  Compiled *compiled;
  ScriptFunction function;
  FieldSet names; /* the fields that it sees */
  const State *state;
  lua_CFunction body; /* of the closure: it calls the function and reads the result */

  /* Each kind of function uses some of these. */
  const Field *mover;
  Vertex from;
  GArray *steps;
  gboolean holds;
  GHashTable *marks;
  GString *signal;
  guint player;
} Call;

/* The closure's upvalues. After these come a name and a value for each member of the state. */
enum { FUNCTION = 1, STATE, STEP_KEYS, FIRST_MEMBER };

/* Where the body finds what the function returned. */
#define RESULT 1

/* The answer is remembered by what the function named, so it must not depend on anything else. */
static int read_unnamed(lua_State *lua) {
  return luaL_error(
      lua, "state.%s is not available; name it in the piece's `sees`, or in P.test or P.act",
      luaL_tolstring(lua, 2, NULL));
}

#define READ_ONLY "state.%s cannot be assigned; a move sets a variable, as in { to = w, key = 1 }"

static int write_unnamed(lua_State *lua) {
  return luaL_error(lua, READ_ONLY, luaL_tolstring(lua, 2, NULL));
}

static void push_empty_state(lua_State *lua) {
  static const luaL_Reg metamethods[] = {
      {"__index", read_unnamed}, {"__newindex", write_unnamed}, {NULL, NULL}};
  lua_newtable(lua);
  luaL_newlib(lua, metamethods);
  lua_setmetatable(lua, -2);
}

static Callee *callee_of(const Call *call) {
  return &call->compiled->callees[call->function - 1];
}

static void make_closure(lua_State *lua, gpointer data) {
  const Call *call = data;
  const Rules *rules = &call->compiled->rules;
  luaL_checkstack(lua, 2 * MAX_SLOTS + LUA_MINSTACK, NULL);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, call->compiled->functions);
  lua_rawgeti(lua, -1, call->function);
  lua_getfield(lua, -1, "call");
  int first = lua_gettop(lua);
  push_empty_state(lua);
  step_reader_push_keys(lua, rules);
  for (FieldSet rest = call->names; rest; rest &= rest - 1) {
    lua_pushstring(lua, rules->fields[__builtin_ctz(rest)].about.name);
    lua_pushnil(lua);
  }
  lua_pushcclosure(lua, call->body, lua_gettop(lua) - first + 1);
  callee_of(call)->closure = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static gboolean run(Call *call, GError **error) {
  Vm *vm = &call->compiled->ruleset->vm;
  const Callee *callee = callee_of(call);
  return (callee->closure || vm_run(vm, make_closure, call, error)) &&
         vm_call(vm, callee->closure, call, error);
}

G_NORETURN static void fail_at_function(lua_State *lua, const Call *call, const char *cause) {
  vm_raise(lua, g_error_new(PURSUIT_ERROR, PURSUIT_ERROR_INPUT, "%s: %s", callee_of(call)->where,
                            cause));
}

/* Notes the field's value, and tells whether it differs from the one noted before. */
static gboolean note_value(State *shown, const Field *field, const State *state) {
  gboolean differs = FALSE;
  for (guint s = field->slot; s < field->slot + field->width; s++) {
    differs |= shown->slots[s] != state->slots[s];
    shown->slots[s] = state->slots[s];
  }
  return differs;
}

static void update_state(lua_State *lua, const Call *call) {
  Callee *callee = callee_of(call);
  gboolean was_current = callee->is_current;
  callee->is_current = FALSE;
  int member = FIRST_MEMBER;
  for (FieldSet rest = call->names; rest; rest &= rest - 1, member += 2) {
    const Field *field = &call->compiled->rules.fields[__builtin_ctz(rest)];
    /* A team is always pushed anew, since the function may have changed the list. */
    if (field->about.kind != PURSUIT_FIELD_TEAM &&
        !note_value(&callee->shown, field, call->state) && was_current)
      continue;
    lua_pushvalue(lua, lua_upvalueindex(member));
    push_field(lua, call->compiled->graph->graph, field, call->state);
    lua_copy(lua, -1, lua_upvalueindex(member + 1));
    lua_rawset(lua, lua_upvalueindex(STATE));
  }
}

/* An assignment to a member would change nothing in the game, so it is a mistake. */
static void check_state(lua_State *lua, const Call *call) {
  int member = FIRST_MEMBER;
  for (FieldSet rest = call->names; rest; rest &= rest - 1, member += 2) {
    lua_pushvalue(lua, lua_upvalueindex(member));
    lua_rawget(lua, lua_upvalueindex(STATE));
    if (!lua_rawequal(lua, -1, lua_upvalueindex(member + 1)))
      fail_at_function(
          lua, call, lua_pushfstring(lua, READ_ONLY, lua_tostring(lua, lua_upvalueindex(member))));
    lua_settop(lua, RESULT);
  }
  callee_of(call)->is_current = TRUE;
}

/* Leaves the function's result at RESULT. */
static Call *call_function(lua_State *lua) {
  Call *call = vm_of(lua)->call;
  update_state(lua, call);
  lua_pushvalue(lua, lua_upvalueindex(FUNCTION));
  if (call->mover) push_vertex(lua, call->compiled->graph->graph, call->from);
  lua_pushvalue(lua, lua_upvalueindex(STATE));
  lua_call(lua, call->mover ? 2 : 1, 1);
  check_state(lua, call);
  return call;
}

static int ask_test(lua_State *lua) {
  Call *call = call_function(lua);
  if (lua_istable(lua, RESULT))
    fail_at_function(lua, call,
                     "P.test's function must return true or false, not a condition or a table");
  call->holds = lua_toboolean(lua, RESULT);
  return 0;
}

gboolean callback_test(gpointer data, G_GNUC_UNUSED const PursuitGame *game, const Condition *test,
                       const State *state, gboolean *holds, GError **error) {
  Call call = {data, test->function, test->names, state, .body = ask_test};
  gboolean done = run(&call, error);
  *holds = call.holds;
  return done;
}

/* lua/hidden.lua has wrapped the function, so that it returns a text. */
static int ask_signal(lua_State *lua) {
  const Call *call = call_function(lua);
  g_string_assign(call->signal, lua_tostring(lua, RESULT));
  return 0;
}

gboolean callback_signal(gpointer data, G_GNUC_UNUSED const PursuitGame *game, const State *state,
                         GString *value, GError **error) {
  const Condition *signal = ((Compiled *)data)->rules.signal;
  Call call = {data, signal->function, signal->names, state, ask_signal, .signal = value};
  return run(&call, error);
}

static int ask_steps(lua_State *lua) {
  const Call *call = call_function(lua);
  step_reader_read(lua, &(StepReader){.rules = &call->compiled->rules,
                                      .graph = call->compiled->graph,
                                      .keys = lua_upvalueindex(STEP_KEYS),
                                      .known = callee_of(call)->known,
                                      .where = callee_of(call)->where,
                                      .mover = call->mover,
                                      .player = call->player,
                                      .from = call->from,
                                      .out = call->steps});
  return 0;
}

gboolean callback_moves(gpointer data, G_GNUC_UNUSED const PursuitGame *game, guint field,
                        Vertex from, const State *state, GArray *out, GError **error) {
  const Field *mover = &((Compiled *)data)->rules.fields[field];
  Call call = {data,  mover->function, mover->sees,
               state, ask_steps,       mover,
               from,  .steps = out,    .player = mover->about.player};
  return run(&call, error);
}

gboolean callback_changes(gpointer data, G_GNUC_UNUSED const PursuitGame *game, guint turn,
                          const State *state, GArray *out, GError **error) {
  const Turn *action = &((Compiled *)data)->rules.turns[turn];
  Call call = {data,         action->function,        action->sees, state, ask_steps,
               .steps = out, .player = action->player};
  return run(&call, error);
}

/* Reads the vertex and the text on top of the stack. */
static void read_mark(lua_State *lua, const Call *call) {
  const PursuitGraph *graph = call->compiled->graph->graph;
  Vertex vertex = to_vertex(lua, -2, graph);
  if (vertex == PURSUIT_NO_VERTEX)
    fail_at_function(lua, call,
                     lua_pushfstring(lua, "marks: %s", push_why_no_vertex(lua, -2, graph)));
  const char *text = lua_tostring(lua, -1);
  if (!text || !g_utf8_validate(text, -1, NULL) || strchr(text, '\n'))
    fail_at_function(lua, call, "marks must give a vertex one line of UTF-8 text, or a number");
  if (*text) g_hash_table_insert(call->marks, GUINT_TO_POINTER(vertex), g_strdup(text));
}

static int ask_marks(lua_State *lua) {
  const Call *call = call_function(lua);
  if (!lua_toboolean(lua, RESULT)) return 0;
  if (!lua_istable(lua, RESULT))
    fail_at_function(lua, call, "marks must return text by vertex, as in { [v] = \"key\" }");
  for (lua_pushnil(lua); lua_next(lua, RESULT); lua_pop(lua, 1))
    if (lua_toboolean(lua, -1) && !lua_islightuserdata(lua, -2)) read_mark(lua, call);
  return 0;
}

gboolean callback_marks(gpointer data, G_GNUC_UNUSED const PursuitGame *game, const State *state,
                        GHashTable *marks, GError **error) {
  const Rules *rules = &((Compiled *)data)->rules;
  FieldSet all = (FieldSet)(((guint64)1 << rules->field_count) - 1);
  Call call = {data, rules->marks, all, state, ask_marks, .marks = marks};
  return run(&call, error);
}
