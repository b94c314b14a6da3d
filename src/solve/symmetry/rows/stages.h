/* A turn of the pieces that pick the row, as arcs between orbits.
 *
 * A team moves one copy at a time, so its turn has a stage for each copy. The rows of stage j are
 * the orbits in which j copies have moved and the others wait; those of stage 0 are the orbits of
 * whole positions. An arc moves the first waiting copy, and leads to a row of the next stage, or
 * from the last stage to a whole position again. Any other turn has one stage.
 *
 * The move itself seldom lands on a representative. So each arc also has the element of the group
 * that takes it there, and the axis's vertices go along. */
#pragma once

#include "solve/symmetry/canonical.h"
#include "solve/symmetry/rows/moves.h"

/* A Path in one word, with as many bits for a vertex as the graph needs:
 *
 *   | ... | vertices[1] | vertices[0] | length (4 bits) | */
typedef guint64 PackedPath;
#define PATH_LENGTH_BITS 4

#define BYTES_AN_ARC (sizeof(guint32) + sizeof(PackedPath))

typedef struct {
  guint32 rows;
  guint32 *first;    /* by row, and one past the last: where its arcs begin */
  guint32 *targets;  /* by arc */
  PackedPath *paths; /* by arc */
  guint32 *guards;   /* by arc; NULL if all are GUARD_ALWAYS */
  Word *won;         /* by row: where the goal in hand is reached after the rest of the turn */
  guint8 *changed;   /* by row: `won` grew at this depth */
} OrbitStage;

typedef struct {
  guint count;
  OrbitStage *stages;
} StagedTurn;

/* What the stages are built from. */
typedef struct {
  const Tables *tables;
  SymmetryGroup *group;
  const RowMoves *moves;
  StateIndex *rows; /* of whole positions: the representatives, without the axis */
  Pool *pool;
  Region *memory;
} StageSource;

/* Fails without an error if a path is too long
 * to pack. */
gboolean stages_build(StagedTurn *staged, const StageSource *source, const Ply *ply,
                      GError **error);

/* Sets `image` to the vertices that the path takes into the set `row`. Only the `wanted` bits mean
 * anything. */
void packed_path_pull(const SymmetryGroup *group, PackedPath packed, const Word *row,
                      const Word *wanted, Word *image);
