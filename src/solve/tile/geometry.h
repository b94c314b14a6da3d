/* Where a position's bit lies in a table.
 *
 * One piece, the axis, picks the bit; all the others together pick the row. A table is stored as
 * strips, each one word wide, so that a move of a row piece stays within a strip:
 *
 *              strip 0      strip 1
 *    axis on   0 .. 63      64 .. 127
 *            +-----------+------------+
 *    row 0   | word 0    | word stride|  \
 *    row 1   | word 1    | ...        |   } a tile is 64 rows of one strip
 *    ...     | ...       |            |  /
 *            +-----------+------------+
 *
 * A row is a number whose digits are the multiset ranks of the other pieces. Vertices here are
 * indices, which differ from the graph's numbers where `order` is set. */
#pragma once

#include "solve/tile/arena.h"
#include "solve/tile/plan.h"
#include "tables/multiset.h"

/* Kernels work on this many words at once. Strips end with as much slack. */
#define LANES 8

/* One digit of the row: a piece's copies, but for one that is on the axis. */
typedef struct {
  guint8 piece, slot, copies;
  gsize inner; /* the digit's weight */
} Group;

typedef struct {
  guint axis, axis_slot;
  guint group_count;
  Group groups[MAX_SLOTS]; /* the most significant first */
} Layout;

typedef struct {
  guint32 n, strips;
  gsize rows;
  gsize stride, words; /* in a strip, and in a table */
  Vertex *order;       /* index -> vertex, or NULL if they are the same */
  Vertex *index;
  Multisets multisets;
  guint32 turned; /* bit t: turn t has the second layout */
  Layout layouts[2];
} Geometry;

/* The words in a table, even if they are beyond counting. */
double geometry_estimate(const PursuitGame *game, const Plan *plan);

void geometry_measure(Geometry *geometry, const PursuitGame *game, const Plan *plan);
/* Makes a strip a whole number of `row_unit` rows. */
void geometry_pad(Geometry *geometry, gsize row_unit);
void geometry_lay_out(Geometry *geometry, Arena *arena, gboolean renumber);
void geometry_fill(Geometry *geometry, const PursuitGame *game);

static inline const Layout *layout_of(const Geometry *geometry, guint turn) {
  return &geometry->layouts[geometry->turned >> turn & 1];
}

static inline Vertex vertex_at(const Geometry *geometry, Vertex index) {
  return geometry->order ? geometry->order[index] : index;
}

static inline Vertex index_of(const Geometry *geometry, Vertex vertex) {
  return geometry->order ? geometry->index[vertex] : vertex;
}

/* Between a row and the slots of its pieces, which hold indices. */
gsize layout_row(const Geometry *geometry, const Layout *layout, const Vertex *slots);
void layout_decode(const Geometry *geometry, const Layout *layout, gsize row, Vertex *slots);
void layout_next_row(const Geometry *geometry, const Layout *layout, Vertex *slots);

/* Sets the bit of each vertex's index. */
void geometry_mark(const Geometry *geometry, VertexList vertices, Word *set);
