/* Looks for a group that is worth using. */
#pragma once

#include "solve/solver.h"
#include "solve/symmetry/group.h"

typedef enum {
  SYMMETRY_IF_FASTER, /* spends only a small part of the time that it might save */
  SYMMETRY_IF_NEEDED, /* nothing else fits the memory */
  SYMMETRY_IF_ANY,
} SymmetryWish;

/* If there is no group, or none that suits the wish, it returns NULL without an error, and sets
 * `obstacle` to a static phrase that says why. */
SymmetryGroup *symmetry_search(Tables *tables, const Problem *problem, SymmetryWish wish,
                               const char **obstacle, GError **error);
