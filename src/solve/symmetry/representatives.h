/* The walks of game/placement.h, with most repeats of an orbit left out. They run in label order,
 * and always visit the first state of each orbit, so ties are broken as without symmetry. Where
 * `group` may be NULL, that leaves nothing out. */
#pragma once

#include "solve/symmetry/group.h"

/* Ways to place the next piece. It is an error if there is none. `group` may be NULL. */
gboolean representatives_each_choice(SymmetryGroup *group, const PursuitGame *game,
                                     const State *state, StateVisitor visit, gpointer data,
                                     GError **error);

/* Ways to place all the remaining pieces. `group` may be NULL. */
gboolean representatives_each_completion(SymmetryGroup *group, const PursuitGame *game,
                                         const State *state, StateVisitor visit, gpointer data,
                                         GError **error);

/* Ways to place these pieces, with the others off the board. So may any copies be of the pieces in
 * `off`. The variables are as at the start. */
gboolean representatives_each_placement(SymmetryGroup *group, const PursuitGame *game,
                                        FieldSet pieces, FieldSet off, StateVisitor visit,
                                        gpointer data, GError **error);

/* Positions: ways to place all pieces, with each value of the variables and each turn. `group` may
 * be NULL. */
gboolean representatives_each_position(SymmetryGroup *group, const PursuitGame *game, FieldSet off,
                                       StateVisitor visit, gpointer data, GError **error);
