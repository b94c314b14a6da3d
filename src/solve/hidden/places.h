/* What every part of the solver knows about the hidden piece. */
#pragma once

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

/* The solver asks the ruleset about every place, but a mistake in the ruleset counts only if play
 * meets it. So this drops such an error, and returns TRUE. It passes any other on. */
static inline gboolean defer_fault(GError *failure, GError **error) {
  gboolean is_fault = failure->code == PURSUIT_ERROR_INPUT;
  g_propagate_error(is_fault ? NULL : error, failure);
  return is_fault;
}
