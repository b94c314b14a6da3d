/* One turn's moves, as edges between the rows of a space. */
#pragma once

#include "tables/product/masks.h"

typedef struct {
  RowEdges moves;
  Word *passes;       /* the rows whose last edge is a pass */
  gboolean may_stick; /* some position may have no move but a pass */
  RowEdges faults;    /* an edge for each error in the ruleset's functions; they lead nowhere */
} Relation;

/* `steps` and `expander` are those of a partial expansion, in which the other side is unknown. */
gboolean relation_build(Relation *relation, const Space *space, guint turn, Tables *tables,
                        Step *const *steps, Expander *expander, Region *memory, GError **error);

/* For each row of a tile, the columns in which there is a move other than a pass. */
void relation_find_movable(const Relation *relation, gsize strip, gsize tile, Word *movable);

/* For a block that shows this strip and tile, and has been judged: has the interpreter judge the
 * positions with a fault again. Sets the block's error if play goes on from one. */
void relation_meet_faults(const Relation *relation, Block *block, guint turn, gsize strip,
                          gsize tile, const Word *legal, Ruling *ruling);
