#include "group/packed_path.h"

#define PATH_LENGTH_BITS 4
#define LONGEST_PATH ((1 << PATH_LENGTH_BITS) - 1)

static guint vertex_bits(const SymmetryGroup *group) {
  return g_bit_storage(group->n - 1);
}

gboolean path_pack(const SymmetryGroup *group, const Path *path, PackedPath *packed) {
  guint bits = vertex_bits(group);
  if (path->length > LONGEST_PATH || PATH_LENGTH_BITS + path->length * bits > WORD_BITS)
    return FALSE;
  *packed = path->length;
  for (guint i = 0; i < path->length; i++)
    *packed |= (PackedPath)path->vertices[i] << (PATH_LENGTH_BITS + i * bits);
  return TRUE;
}

typedef struct {
  guint length;
  const Point *elements[LONGEST_PATH];
} UnpackedPath;

static void unpack_path(const SymmetryGroup *group, PackedPath packed, UnpackedPath *path) {
  const Subgroup *subgroup = group->root;
  guint bits = vertex_bits(group);
  path->length = packed & LONGEST_PATH;
  packed >>= PATH_LENGTH_BITS;
  for (guint i = 0; i < path->length; i++, packed >>= bits) {
    Point vertex = packed & lowest_bits(bits);
    path->elements[i] = subgroup_element(subgroup, group->n, vertex);
    if (i + 1 < path->length) subgroup = subgroup->stabilisers[subgroup->orbits[vertex].least];
  }
}

/* Bits are moved one at a time, so it picks the fewest: those that are wanted, forward, or else
 * those with the set's rarer value, backward. */
void packed_path_pull(const SymmetryGroup *group, PackedPath packed, const Word *set,
                      const Word *wanted, Word *preimage) {
  guint32 n = group->n;
  gsize words = words_for(n), members = 0, wanted_count = 0;
  for (gsize word = 0; word < words; word++) {
    members += count_bits(set[word]);
    wanted_count += count_bits(wanted[word]);
  }
  gsize rarer = MIN(members, n - members);
  Word common = all_if(rarer < members);
  for (gsize word = 0; word < words; word++) preimage[word] = common;
  if (!rarer) return;

  UnpackedPath path;
  unpack_path(group, packed, &path);
  for (gsize word = 0; wanted_count <= rarer && word < words; word++) {
    Word found = 0;
    EACH_BIT (bit, wanted[word]) {
      Point vertex = word * WORD_BITS + bit;
      for (guint i = 0; i < path.length; i++) vertex = path.elements[i][vertex];
      found |= (Word)has_bit(set, vertex) << bit;
    }
    preimage[word] = found;
  }
  for (gsize word = 0; wanted_count > rarer && word < words; word++)
    EACH_BIT (bit, (set[word] ^ common) & lowest_bits(n - word * WORD_BITS)) {
      Point vertex = word * WORD_BITS + bit;
      for (guint i = path.length; i-- > 0;) vertex = path.elements[i][n + vertex];
      preimage[vertex / WORD_BITS] ^= bit_of(vertex);
    }
}
