/* The read-only `graph` that rulesets see. */
#pragma once

#include "game/distances.h"
#include "rules/vm.h"

typedef struct {
  PursuitGraph *graph;    /* a reference, or NULL once closed */
  gint64 first_label;     /* vertices below `numbered` are called first_label + their number */
  guint32 numbered;       /* all the vertices, or none */
  Distances *distances;   /* NULL until they are needed */
  gboolean was_read;      /* a method was called */
  gboolean size_was_read; /* graph.n was */
  gboolean has_labels; /* the registry holds the labels found so far, under the object's address */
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
/* As to_vertex(), but each label is searched for only once. */
Vertex graph_object_find(lua_State *lua, GraphObject *object, int index);

/* The same, with no search at all where the labels are consecutive integers. */
static inline Vertex graph_object_vertex(lua_State *lua, GraphObject *object, int index) {
  int is_integer = FALSE;
  guint64 offset = object->numbered ? (guint64)lua_tointegerx(lua, index, &is_integer) -
                                          (guint64)object->first_label
                                    : 0;
  return is_integer && offset < object->numbered ? (Vertex)offset
                                                 : graph_object_find(lua, object, index);
}
