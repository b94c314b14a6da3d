/* Edges between rows. One that depends on the other side has a mask of the columns in which it
 * exists. */
#pragma once

#include "tables/product/space.h"
#include "tables/successors.h"

typedef struct {
  Adjacency to; /* a list for every row, the unused ones too; first == NULL for no edges at all */
  Word *masks;  /* [own strip][edge]; NULL if every edge exists in every column */
  gsize count;
} RowEdges;

static inline const Word *row_edges_masks(const RowEdges *edges, gsize strip) {
  return edges->masks ? edges->masks + strip * edges->count : NULL;
}

/* What must hold for each edge to exist. An edge past the last that is listed always does. */
typedef struct {
  LIST(guint32) ends; /* by edge: where its literals end */
  LIST(Literal) literals;
} Conditions;

/* Edges must be added in order. */
gboolean conditions_add(Conditions *conditions, gsize edge, const Successor *successor,
                        Region *memory, GError **error);

/* Works out edges->masks, unless no edge has a condition. `side` picks the rows. */
gboolean masks_build(RowEdges *edges, const Conditions *conditions, const Space *space, guint side,
                     Tables *tables, Step *const *steps, Region *memory, GError **error);
