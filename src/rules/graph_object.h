/* The read-only `graph` that rulesets see. */
#pragma once

#include "graph/graph.h"
#include "rules/vm.h"

typedef struct {
  PursuitGraph *graph;    /* a reference, or NULL once closed */
  gboolean was_read;      /* a method was called */
  gboolean size_was_read; /* graph.n was */
  gsize cached_bytes;     /* of distances */
  Vertex last_target;     /* of dist() */
} GraphObject;

/* Pushes a closed object. */
GraphObject *graph_object_push(lua_State *lua);
/* Points a new or closed object at a graph. */
void graph_object_open(GraphObject *object, PursuitGraph *graph);
/* Lets go of the graph now, since the collector cannot know how large it is. */
void graph_object_close(GraphObject *object);

PursuitGraph *graph_object_get(lua_State *lua, int index);
