/* The first state of an orbit in label order. It is slower to find than the canonical form, but it
 * depends on no hash, so saved solutions use it. */
#pragma once

#include "group/group.h"

/* Replaces the teams' copies with their least image, and the vertex in the slot `carried`, unless
 * that is MAX_SLOTS, with its image under one element that does so. The game must have no sets. */
gboolean least_image(SymmetryGroup *group, const Teams *teams, guint carried, State *state,
                     GError **error);
