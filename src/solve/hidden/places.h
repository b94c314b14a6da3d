/* What every part of the solver knows about the hidden piece. */
#pragma once

#include "base/error.h"
#include "solve/hidden/sets.h"
#include "tables/successors.h"

typedef struct {
  Tables *tables;
  Expander *expander;
  Region *memory;
  guint seeker, slot;
  guint32 count; /* the vertices, and one more if the piece may be off the board */
  gsize words;   /* of a set */
  Word *all;
} Places;

static inline Vertex place_to_vertex(const Places *places, gsize place) {
  return place == places->tables->n ? VERTEX_OFF : place;
}
