/* An element of the group in one word, and what it does to a set of vertices. */
#pragma once

#include "group/canonical.h"

/* A Path, with as many bits for a vertex as the graph needs. 0 is the identity.
 *
 *   | ... | vertices[1] | vertices[0] | length (4 bits) | */
typedef guint64 PackedPath;

/* FALSE if the path is too long. */
gboolean path_pack(const SymmetryGroup *group, const Path *path, PackedPath *packed);

/* Sets `preimage` to the vertices that the path takes into `set`. Only the `wanted` bits of it mean
 * anything. */
void packed_path_pull(const SymmetryGroup *group, PackedPath packed, const Word *set,
                      const Word *wanted, Word *preimage);
