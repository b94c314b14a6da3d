/* The read-only `graph` that rulesets see. */
#pragma once

#include "game/distances.h"
#include "rules/vm.h"

typedef struct {
  PursuitGraph *graph;    /* a reference, or NULL once closed */
  Distances *distances;   /* NULL until they are needed */
  gboolean was_read;      /* a method was called */
  gboolean size_was_read; /* graph.n was */
  gboolean has_names; /* the registry holds the names found so far, under the object's address */
} GraphObject;

/* Pushes a closed object. */
GraphObject *graph_object_push(lua_State *lua);
/* Points a new or closed object at a graph. */
void graph_object_open(GraphObject *object, PursuitGraph *graph);
/* Lets go of the graph now, since the collector cannot know how large it is. */
void graph_object_close(GraphObject *object);

PursuitGraph *graph_object_get(lua_State *lua, int index);
/* Of an open object. They are borrowed from it. */
Distances *graph_object_distances(GraphObject *object, const PursuitContext *context);
/* As to_vertex(), but a name is searched for only once. */
Vertex graph_object_vertex(lua_State *lua, GraphObject *object, int index);
