/* Solves a game on the orbits of its symmetries, with the same answers as without them.
 *
 *   generators.h, facts.h, automorphisms.h  find the symmetries of the tables, with nauty
 *   group.h, canonical.h                    map a state to the representative of its orbit
 *   representatives.h                       list the orbits
 *   rows/                                   solves the games that fit rows of bits
 *   search.h                                decides whether a group is worth using
 *   check.h                                 checks the group for --verify
 *
 * Any other game goes to the explicit solver, which then keeps only representatives. */
#pragma once

#include "solve/solver.h"
#include "solve/symmetry/group.h"

/* Solves the same problem without symmetry. */
typedef Store *PlainSolver(gpointer data, GError **error);

/* Solves with symmetry, and then the store has a group, or by calling `plain`, as the context's
 * setting says. If symmetry was asked for and cannot be used, `obstacle` is set to a static phrase
 * that says why. */
Store *symmetry_solve(Tables *tables, const Problem *problem, PlainSolver *plain, gpointer data,
                      const char **obstacle, GError **error);

/* "the game has 120 symmetries", for g_free(). */
char *symmetry_describe(const SymmetryGroup *group);
