/* Stabilisers in a group that is known only by its generators. */
#pragma once

#include "group/group.h"

gboolean generators_add(Generators *generators, const Point *images, guint32 n, Region *memory,
                        GError **error);

/* Fills `found` with generators of the elements of `parent` that fix the first vertex of an orbit.
 */
gboolean schreier_stabiliser(const Subgroup *parent, guint32 n, Point least, Region *memory,
                             Generators *found, GError **error);
