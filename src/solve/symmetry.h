/* Looks for a group that is worth using. */
#pragma once

#include "group/group.h"

typedef enum {
  SYMMETRY_IF_FASTER, /* spends only a small part of the time that it might save */
  SYMMETRY_IF_NEEDED, /* nothing else fits the memory */
  SYMMETRY_IF_ANY,
} SymmetryWish;

/* If there is no group, or none that suits the wish, it returns NULL without an error, and sets
 * `obstacle` to a static phrase that says why. `column` is the piece that an arena would have, or
 * NO_PIECE. */
SymmetryGroup *symmetry_search(Tables *tables, const State *root, int column, SymmetryWish wish,
                               const char **obstacle, GError **error);

/* "the game has 120 symmetries", for g_free(). */
char *symmetry_describe(const SymmetryGroup *group);
