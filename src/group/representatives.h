/* The walks of game/placement.h, with most repeats of an orbit left out. They run in label order,
 * and always visit the first state of each orbit, so ties are broken as without symmetry. Where
 * `group` may be NULL, that leaves nothing out. */
#pragma once

#include "group/group.h"

/* Ways to place the next piece. It is an error if there is none. `group` may be NULL. */
gboolean representatives_each_choice(SymmetryGroup *group, const PursuitGame *game,
                                     const State *state, StateVisitor visit, gpointer data,
                                     GError **error);

/* Ways to place all the remaining pieces. `group` may be NULL. */
gboolean representatives_each_completion(SymmetryGroup *group, const PursuitGame *game,
                                         const State *state, StateVisitor visit, gpointer data,
                                         GError **error);

/* Each value of `fields` with each turn, where any other piece is off the board. So may any copies
 * be of the pieces in `off`. */
gboolean representatives_each_position(SymmetryGroup *group, const PursuitGame *game,
                                       FieldSet fields, FieldSet off, StateVisitor visit,
                                       gpointer data, GError **error);
