#include "rules/host.h"

#include "base/error.h"
#include "game/vertex_sets.h"
#include "rules/board.h"
#include "rules/embedded.h"
#include "rules/graph_object.h"
#include "rules/values.h"

#include <string.h>

static const Embedded *find_embedded(const Embedded *list, const char *name) {
  while (list->name && strcmp(list->name, name) != 0) list++;
  return list->name ? list : NULL;
}

static int run_module(lua_State *lua) {
  const Embedded *module = find_embedded(embedded_modules, lua_tostring(lua, 1));
  g_assert(module);
  if (luaL_loadbufferx(lua, (const char *)module->bytes, module->size, module->name, "b") != LUA_OK)
    return lua_error(lua);
  lua_call(lua, 0, 1);
  return 1;
}

static int require(lua_State *lua) {
  luaL_requiref(lua, luaL_checkstring(lua, 1), run_module, FALSE);
  return 1;
}

void host_push_function(lua_State *lua, const char *module, const char *name) {
  luaL_requiref(lua, module, run_module, FALSE);
  lua_getfield(lua, -1, name);
  lua_remove(lua, -2);
}

/* fail(kind, message) */
static int fail(lua_State *lua) {
  static const char *const kinds[] = {"input", "usage", "limit", NULL};
  int code = PURSUIT_ERROR_INPUT + luaL_checkoption(lua, 1, NULL, kinds);
  vm_raise(lua, g_error_new_literal(PURSUIT_ERROR, code, luaL_checkstring(lua, 2)));
}

static int call_located(lua_State *lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  vm_push_where(lua);
  lua_rotate(lua, 1, 2);
  lua_call(lua, lua_gettop(lua) - 1, 1);
  return 1;
}

/* located(f) is f with its caller's "FILE:LINE" as a first argument. It must be in C, since a tail
 * call to a Lua function, such as `return P.game {...}`, erases the caller's frame. */
static int located(lua_State *lua) {
  lua_pushcclosure(lua, call_located, 1);
  return 1;
}

/* read(path) is the file's text when it was first asked for, or nil if there was no such file. */
static int read_file(lua_State *lua) {
  GError *error = NULL;
  GBytes *text = sources_read(vm_of(lua)->sources, luaL_checkstring(lua, 1), &error);
  if (error) vm_raise(lua, error);
  if (text) lua_pushlstring(lua, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
  return text != NULL;
}

/* note_run(name, text) */
static int note_run(lua_State *lua) {
  sources_note_run(vm_of(lua)->sources, luaL_checkstring(lua, 1), luaL_checkstring(lua, 2));
  return 0;
}

/* bundled(name) is the ruleset's text, or nil. */
static int bundled(lua_State *lua) {
  if (sources_are_sealed(vm_of(lua)->sources)) {
    lua_pushfstring(lua, "<bundled>/%s.lua", luaL_checkstring(lua, 1));
    lua_replace(lua, 1);
    return read_file(lua);
  }
  const Embedded *ruleset = find_embedded(embedded_rulesets, luaL_checkstring(lua, 1));
  if (ruleset) lua_pushlstring(lua, (const char *)ruleset->bytes, ruleset->size);
  return ruleset != NULL;
}

static int bundled_names(lua_State *lua) {
  lua_newtable(lua);
  for (int i = 0; embedded_rulesets[i].name; i++) {
    lua_pushstring(lua, embedded_rulesets[i].name);
    lua_rawseti(lua, -2, i + 1);
  }
  return 1;
}

/* The rest take a graph object first, and do not count as reading it. */

/* find(graph, label) is the vertex's number, or nil and why. */
static int find(lua_State *lua) {
  const PursuitGraph *graph = graph_object_get(lua, 1);
  Vertex vertex = to_vertex(lua, 2, graph);
  if (vertex != PURSUIT_NO_VERTEX) {
    lua_pushinteger(lua, vertex);
    return 1;
  }
  lua_pushnil(lua);
  push_why_no_vertex(lua, 2, graph);
  return 2;
}

#define SNAPSHOT "snapshot"

/* snapshot(list) keeps a plain list of integers as it is now, or else is nil. */
static int snapshot(lua_State *lua) {
  if (!lua_istable(lua, 1) || lua_getmetatable(lua, 1)) return 0;
  gsize room = lua_rawlen(lua, 1), count = 0;
  if (room > G_MAXUINT32) return 0;
  lua_settop(lua, 1);
  lua_Integer *labels = lua_newuserdatauv(lua, room * sizeof *labels, 0);
  for (lua_pushnil(lua); lua_next(lua, 1); lua_settop(lua, 3)) {
    if (count == room || !lua_isinteger(lua, 3) || !lua_isinteger(lua, 4)) return 0;
    labels[count++] = lua_tointeger(lua, 4);
  }
  luaL_newmetatable(lua, SNAPSHOT);
  lua_setmetatable(lua, 2);
  return count == room;
}

/* vertices(graph, snapshot) is their numbers as the bytes of a VertexList. Or else it is nil, and a
 * list of a label that the graph lacks. */
static int vertices(lua_State *lua) {
  const GraphObject *object = lua_touserdata(lua, 1);
  const lua_Integer *labels = luaL_checkudata(lua, 2, SNAPSHOT);
  gsize count = lua_rawlen(lua, 2) / sizeof *labels;
  Vertex *list = lua_newuserdatauv(lua, count * sizeof *list, 0);
  gboolean ascends = TRUE;
  for (gsize i = 0; i < count; i++) {
    guint64 offset = (guint64)labels[i] - (guint64)object->first_label;
    list[i] = offset < object->numbered ? (Vertex)offset
                                        : graph_find(object->graph, (Label){.number = labels[i]});
    ascends &= !i || list[i - 1] < list[i];
    if (list[i] != PURSUIT_NO_VERTEX) continue;
    lua_pushnil(lua);
    lua_newtable(lua);
    lua_pushinteger(lua, labels[i]);
    lua_rawseti(lua, -2, 1);
    return 2;
  }
  if (ascends) return 1;
  gsize bytes = vertices_sort(list, count) * sizeof *list;
  memcpy(lua_newuserdatauv(lua, bytes, 0), list, bytes);
  return 1;
}

static int label(lua_State *lua) {
  push_vertex(lua, graph_object_get(lua, 1), luaL_checkinteger(lua, 2));
  return 1;
}

static int size(lua_State *lua) {
  lua_pushinteger(lua, graph_object_get(lua, 1)->n);
  return 1;
}

static int source(lua_State *lua) {
  char *text = pursuit_graph_source(graph_object_get(lua, 1));
  push_and_free(lua, text, strlen(text));
  return 1;
}

/* marked(graph, letter) lists labels. */
static int marked(lua_State *lua) {
  const PursuitGraph *graph = graph_object_get(lua, 1);
  guint32 count = 0;
  const Vertex *vertices = graph_marked(graph, *luaL_checkstring(lua, 2), &count);
  push_vertices(lua, graph, vertices, count);
  return 1;
}

static gboolean equal_but_for_underscores(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, "_");
    b += strspn(b, "_");
    if (*a != *b || !*a) return *a == *b;
  }
}

/* The declared parameter that a loose key stands for, or NULL: "mousejump" must not go unheeded. */
static const char *find_declared(lua_State *lua, int declared, const char *key) {
  const char *found = NULL;
  for (lua_pushnil(lua); lua_next(lua, declared); lua_pop(lua, 1)) {
    const char *name = lua_tostring(lua, -2);
    if (g_str_equal(name, key) || (!found && equal_but_for_underscores(name, key))) found = name;
  }
  return found;
}

/* settings(graph, declared) lists the record's parameters as "NAME=VALUE". */
static int settings(lua_State *lua) {
  guint32 count = 0;
  const GraphParam *params = graph_params(graph_object_get(lua, 1), &count);
  lua_newtable(lua);
  for (guint32 i = 0, kept = 0; i < count; i++) {
    const char *name = params[i].optional ? find_declared(lua, 2, params[i].name) : params[i].name;
    if (!name) continue;
    lua_pushfstring(lua, "%s=%s", name, params[i].value);
    lua_rawseti(lua, -2, ++kept);
  }
  return 1;
}

static void set_constant(lua_State *lua, const char *name, lua_Integer value) {
  lua_pushinteger(lua, value);
  lua_setfield(lua, -2, name);
}

static int open_module(lua_State *lua) {
  static const luaL_Reg functions[] = {
      {"board", board_build}, {"bundled", bundled},   {"bundled_names", bundled_names},
      {"fail", fail},         {"find", find},         {"label", label},
      {"located", located},   {"marked", marked},     {"note_run", note_run},
      {"read", read_file},    {"settings", settings}, {"size", size},
      {"source", source},     {"snapshot", snapshot}, {"vertices", vertices},
      {NULL, NULL},
  };
  luaL_newlib(lua, functions);
  set_constant(lua, "FARTHEST", GRAPH_UNREACHABLE - 1);
  set_constant(lua, "FLAGS_PER_SLOT", FLAGS_PER_SLOT);
  set_constant(lua, "MAX_CONDITION_DEPTH", MAX_CONDITION_DEPTH);
  set_constant(lua, "MAX_COPIES", MAX_COPIES);
  set_constant(lua, "MAX_SLOTS", MAX_SLOTS);
  set_constant(lua, "MAX_TURNS", MAX_TURNS);
  set_constant(lua, "NO_VERTEX", PURSUIT_NO_VERTEX);
  set_constant(lua, "VERTEX_OFF", VERTEX_OFF);
  set_constant(lua, "VERTICES_PER_SLOT", VERTICES_PER_SLOT);
  push_off(lua);
  lua_setfield(lua, -2, "OFF");
  return 1;
}

void host_open(lua_State *lua) {
  lua_register(lua, "require", require);
  luaL_requiref(lua, "host", open_module, FALSE);
  lua_pop(lua, 1);
}
