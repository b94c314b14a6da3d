#include "rules/board.h"

#include "graph/builder.h"
#include "rules/graph_object.h"
#include "rules/values.h"

enum { WHERE = 1, DIRECTED, VERTICES, EDGES, CELLS };

/* Nothing below raises while the builder is held: it only reads lists and takes strings as is. */

static VertexKey add_vertex(lua_State *lua, GraphBuilder *builder, int list, lua_Integer item) {
  Label label;
  lua_rawgeti(lua, list, item);
  to_label(lua, -1, &label);
  VertexKey key = graph_builder_vertex(builder, label);
  lua_pop(lua, 1);
  return key;
}

static void add_edge(lua_State *lua, GraphBuilder *builder) {
  VertexKey from = add_vertex(lua, builder, -1, 1), to = add_vertex(lua, builder, -1, 2);
  lua_rawgeti(lua, -1, 3);
  graph_builder_add_labelled_edge(builder, from, to, lua_tostring(lua, -1));
}

static void add_cell(lua_State *lua, GraphBuilder *builder) {
  VertexKey vertex = add_vertex(lua, builder, -1, 1);
  lua_rawgeti(lua, -1, 2);
  lua_rawgeti(lua, -2, 3);
  graph_builder_set_coords(builder, vertex, lua_tointeger(lua, -2), lua_tointeger(lua, -1));
}

static PursuitGraph *build(lua_State *lua, GError **error) {
  g_autoptr(GraphBuilder) builder = graph_builder_new(lua_toboolean(lua, DIRECTED));
  int top = lua_gettop(lua);
  for (guint i = 1; i <= lua_rawlen(lua, VERTICES); i++) add_vertex(lua, builder, VERTICES, i);
  for (guint i = 1; lua_rawgeti(lua, EDGES, i) != LUA_TNIL; i++, lua_settop(lua, top))
    add_edge(lua, builder);
  for (guint i = 1; lua_rawgeti(lua, CELLS, i) != LUA_TNIL; i++, lua_settop(lua, top))
    add_cell(lua, builder);
  lua_settop(lua, top);
  return graph_builder_finish(builder, error);
}

int board_build(lua_State *lua) {
  GraphObject *object = graph_object_push(lua);
  GError *error = NULL;
  PursuitGraph *graph = build(lua, &error);
  if (graph) {
    graph_object_open(object, graph);
    pursuit_graph_unref(graph);
    return 1;
  }
  g_prefix_error(&error, "%s: ", lua_tostring(lua, WHERE));
  vm_raise(lua, error);
}
