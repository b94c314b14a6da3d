#include "rules/graph_object.h"

#include "rules/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TYPE_NAME "graph"

/* The object's user values. */
enum { BOUND_METHODS = 1, DISTANCES, SCRATCH, USER_VALUES = SCRATCH };

/* Each method is a closure over the object. */
#define SELF lua_upvalueindex(1)

PursuitGraph *graph_object_get(lua_State *lua, int index) {
  const GraphObject *object = lua_touserdata(lua, index);
  if (!object->graph) luaL_error(lua, "this graph was kept from an earlier call of rules()");
  return object->graph;
}

/* Also drops the object from the arguments, so that graph:out(v) means graph.out(v). */
static const PursuitGraph *begin_method(lua_State *lua) {
  if (lua_rawequal(lua, 1, SELF)) lua_remove(lua, 1);
  ((GraphObject *)lua_touserdata(lua, SELF))->was_read = TRUE;
  return graph_object_get(lua, SELF);
}

static Vertex check_vertex(lua_State *lua, int index, const PursuitGraph *graph) {
  Vertex vertex = to_vertex(lua, index, graph);
  if (vertex == PURSUIT_NO_VERTEX) luaL_error(lua, "%s", push_why_no_vertex(lua, index, graph));
  return vertex;
}

static int vertices(lua_State *lua) {
  const PursuitGraph *graph = begin_method(lua);
  lua_createtable(lua, (int)graph->n, 0);
  for (Vertex v = 0; v < graph->n; v++) {
    push_vertex(lua, graph, v);
    lua_rawseti(lua, -2, v + 1);
  }
  return 1;
}

static int push_neighbours(lua_State *lua, const PursuitGraph *graph, const Adjacency *along) {
  Vertex v = check_vertex(lua, 1, graph);
  push_vertices(lua, graph, along->next + along->first[v], along->first[v + 1] - along->first[v]);
  return 1;
}

static int out(lua_State *lua) {
  const PursuitGraph *graph = begin_method(lua);
  return push_neighbours(lua, graph, &graph->out);
}

static int into(lua_State *lua) {
  const PursuitGraph *graph = begin_method(lua);
  return push_neighbours(lua, graph, &graph->into);
}

/* Room for a search: a queue of n vertices, then n marks that are all clear between searches. */
static Vertex *scratch(lua_State *lua, const PursuitGraph *graph) {
  gsize size = graph->n * (sizeof(Vertex) + 1);
  if (lua_getiuservalue(lua, SELF, SCRATCH) == LUA_TNIL || lua_rawlen(lua, -1) != size) {
    memset(lua_newuserdatauv(lua, size, 0), 0, size);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, SELF, SCRATCH);
  }
  return lua_touserdata(lua, -1);
}

/* The cache holds the distances from v at key v + 1, and those to v at its negative. */
static lua_Integer row_key(const PursuitGraph *graph, Vertex v, gboolean inward) {
  return inward && graph->directed ? -(v + (lua_Integer)1) : v + (lua_Integer)1;
}

static const guint32 *cached_row(lua_State *lua, const GraphObject *object, lua_Integer key) {
  if (!object->cached_bytes) return NULL;
  lua_getiuservalue(lua, SELF, DISTANCES);
  lua_rawgeti(lua, -1, key);
  return lua_touserdata(lua, -1);
}

static const guint32 *new_row(lua_State *lua, GraphObject *object, Vertex v, gboolean inward) {
  const PursuitGraph *graph = object->graph;
  gsize size = graph->n * sizeof(guint32);
  vm_check(lua);
  if (!object->cached_bytes || object->cached_bytes > vm_of(lua)->memory_limit / 3) {
    lua_newtable(lua);
    lua_setiuservalue(lua, SELF, DISTANCES);
    object->cached_bytes = 0;
  }
  Vertex *queue = scratch(lua, graph);
  lua_getiuservalue(lua, SELF, DISTANCES);
  guint32 *row = lua_newuserdatauv(lua, size, 0);
  graph_distances(graph, inward ? &graph->into : &graph->out, v, row, queue);
  lua_rawseti(lua, -2, row_key(graph, v, inward));
  object->cached_bytes += size;
  return row;
}

/* Searches from whichever end the caller seems to hold still. */
static guint32 distance(lua_State *lua, GraphObject *object, Vertex from, Vertex to) {
  gboolean inward = to == object->last_target;
  object->last_target = to;
  const guint32 *row = cached_row(lua, object, row_key(object->graph, from, FALSE));
  if (row) return row[to];
  row = cached_row(lua, object, row_key(object->graph, to, TRUE));
  if (row) return row[from];
  return inward ? new_row(lua, object, to, TRUE)[from] : new_row(lua, object, from, FALSE)[to];
}

static int dist(lua_State *lua) {
  const PursuitGraph *graph = begin_method(lua);
  Vertex from = check_vertex(lua, 1, graph), to = check_vertex(lua, 2, graph);
  guint32 edges = distance(lua, lua_touserdata(lua, SELF), from, to);
  if (edges == GRAPH_UNREACHABLE)
    lua_pushnumber(lua, HUGE_VAL);
  else
    lua_pushinteger(lua, edges);
  return 1;
}

static int compare_vertices(const void *a, const void *b) {
  Vertex first = *(const Vertex *)a, second = *(const Vertex *)b;
  return (first > second) - (first < second);
}

static int ball(lua_State *lua) {
  const PursuitGraph *graph = begin_method(lua);
  Vertex centre = check_vertex(lua, 1, graph);
  lua_Number radius = luaL_checknumber(lua, 2);
  Vertex *queue = scratch(lua, graph);
  guint8 *seen = (guint8 *)(queue + graph->n);
  guint32 head = 0, tail = radius >= 0;
  queue[0] = centre;
  seen[centre] = tail;
  for (guint32 depth = 1; depth <= radius && head < tail; depth++)
    for (guint32 level_end = tail; head < level_end; head++)
      for (guint32 arc = graph->out.first[queue[head]]; arc < graph->out.first[queue[head] + 1];
           arc++) {
        Vertex next = graph->out.next[arc];
        if (!seen[next]) queue[tail++] = next;
        seen[next] = TRUE;
      }
  for (guint32 i = 0; i < tail; i++) seen[queue[i]] = FALSE;
  qsort(queue, tail, sizeof *queue, compare_vertices);
  push_vertices(lua, graph, queue, tail);
  return 1;
}

static int name(lua_State *lua) {
  const PursuitGraph *graph = begin_method(lua);
  push_vertex(lua, graph, check_vertex(lua, 1, graph));
  luaL_tolstring(lua, -1, NULL);
  return 1;
}

static int coords(lua_State *lua) {
  const PursuitGraph *graph = begin_method(lua);
  int row = 0, column = 0;
  if (!pursuit_graph_coords(graph, check_vertex(lua, 1, graph), &row, &column)) {
    lua_pushnil(lua);
    return 1;
  }
  lua_pushinteger(lua, row);
  lua_pushinteger(lua, column);
  return 2;
}

static int step(lua_State *lua) {
  const PursuitGraph *graph = begin_method(lua);
  Vertex from = check_vertex(lua, 1, graph), to = PURSUIT_NO_VERTEX;
  lua_Integer down = luaL_checkinteger(lua, 2), right = luaL_checkinteger(lua, 3);
  int row = 0, column = 0;
  if (!pursuit_graph_coords(graph, from, &row, &column))
    return luaL_error(lua, "graph.step needs a grid, a maze or a board with coords");
  if (!__builtin_add_overflow(row, down, &row) && !__builtin_add_overflow(column, right, &column))
    to = graph_cell(graph, row, column);
  if (to == PURSUIT_NO_VERTEX ||
      (llabs(down) + llabs(right) == 1 && !graph_has_edge(graph, from, to)))
    lua_pushnil(lua);
  else
    push_vertex(lua, graph, to);
  return 1;
}

static int label(lua_State *lua) {
  const PursuitGraph *graph = begin_method(lua);
  Vertex from = check_vertex(lua, 1, graph), to = check_vertex(lua, 2, graph);
  lua_pushstring(lua, graph_edge_label(graph, from, to));
  return 1;
}

static void push_method(lua_State *lua, const char *key) {
  static const luaL_Reg methods[] = {
      {"ball", ball}, {"coords", coords}, {"dist", dist}, {"into", into},         {"label", label},
      {"name", name}, {"out", out},       {"step", step}, {"vertices", vertices}, {NULL, NULL}};
  if (lua_getiuservalue(lua, 1, BOUND_METHODS) == LUA_TNIL) {
    luaL_newlibtable(lua, methods);
    lua_pushvalue(lua, 1);
    luaL_setfuncs(lua, methods, 1);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, 1, BOUND_METHODS);
  }
  if (lua_getfield(lua, -1, key) == LUA_TNIL)
    luaL_error(lua,
               "unknown key '%s' of graph; choose from ball, coords, directed, dist, into, label, "
               "n, name, out, step, vertices",
               key);
}

static int read_key(lua_State *lua) {
  const PursuitGraph *graph = graph_object_get(lua, 1);
  const char *key = luaL_tolstring(lua, 2, NULL);
  if (strcmp(key, "n") == 0) {
    ((GraphObject *)lua_touserdata(lua, 1))->size_was_read = TRUE;
    lua_pushinteger(lua, graph->n);
  } else if (strcmp(key, "directed") == 0) {
    lua_pushboolean(lua, graph->directed);
  } else {
    push_method(lua, key);
  }
  return 1;
}

static int write_key(lua_State *lua) {
  return luaL_error(lua, "the graph is read-only");
}

static int to_string(lua_State *lua) {
  ((GraphObject *)lua_touserdata(lua, 1))->size_was_read = TRUE;
  lua_pushfstring(lua, "a graph of %d vertices", (int)graph_object_get(lua, 1)->n);
  return 1;
}

void graph_object_open(GraphObject *object, PursuitGraph *graph) {
  *object = (GraphObject){.graph = pursuit_graph_ref(graph), .last_target = PURSUIT_NO_VERTEX};
}

void graph_object_close(GraphObject *object) {
  g_clear_pointer(&object->graph, pursuit_graph_unref);
}

static int collect(lua_State *lua) {
  graph_object_close(lua_touserdata(lua, 1));
  return 0;
}

GraphObject *graph_object_push(lua_State *lua) {
  static const luaL_Reg metamethods[] = {{"__index", read_key},     {"__newindex", write_key},
                                         {"__tostring", to_string}, {"__gc", collect},
                                         {"__metatable", NULL},     {NULL, NULL}};
  GraphObject *object = lua_newuserdatauv(lua, sizeof *object, USER_VALUES);
  *object = (GraphObject){.last_target = PURSUIT_NO_VERTEX};
  if (luaL_newmetatable(lua, TYPE_NAME)) luaL_setfuncs(lua, metamethods, 0);
  lua_setmetatable(lua, -2);
  return object;
}
