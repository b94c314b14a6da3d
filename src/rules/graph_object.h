/* The read-only `graph` that rulesets see. */
#pragma once

#include "graph/graph.h"
#include "rules/vm.h"

typedef struct {
  PursuitGraph *graph; /* a reference, or NULL once closed */
  gboolean was_read;   /* by Lua code */
  gsize cached_bytes;  /* of distances */
  Vertex last_target;  /* of dist() */
} GraphObject;

/* Pushes an object, whose `graph` the caller sets. */
GraphObject *graph_object_push(lua_State *lua);
/* Lets go of the graph now, since the collector cannot know how large it is. */
void graph_object_close(GraphObject *object);

PursuitGraph *graph_object_get(lua_State *lua, int index);
