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

/* These two are compiled for each short `length`, which unrolls their inner loops. */

ALWAYS_INLINE void follow_forward(const UnpackedPath *path, guint length, guint32 n,
                                  const Word *set, const Word *wanted, Word *preimage) {
  for (gsize word = 0; word < words_for(n); word++) {
    Word found = 0;
    EACH_BIT (bit, wanted[word]) {
      gsize vertex = word * WORD_BITS + bit;
      for (guint i = 0; i < length; i++) vertex = path->elements[i][vertex];
      found |= (Word)has_bit(set, vertex) << bit;
    }
    preimage[word] = found;
  }
}

/* Flips the preimages of the vertices whose bits in `set` differ from `common`. */
ALWAYS_INLINE void follow_backward(const UnpackedPath *path, guint length, guint32 n,
                                   const Word *set, Word common, Word *preimage) {
  for (gsize word = 0; word < words_for(n); word++)
    EACH_BIT (bit, (set[word] ^ common) & lowest_bits(n - word * WORD_BITS)) {
      gsize vertex = word * WORD_BITS + bit;
      for (guint i = length; i-- > 0;) vertex = (path->elements[i] + n)[vertex];
      preimage[vertex / WORD_BITS] ^= bit_of(vertex);
    }
}

/* Bits are moved one at a time, so it picks the fewest: those that are wanted, forward, or else
 * those with the set's rarer value, backward. */
void packed_path_pull(const SymmetryGroup *group, PackedPath packed, const Word *set,
                      const Word *wanted, Word *preimage) {
  guint32 n = group->n;
  gsize words = words_for(n), members = 0, wanted_count = 0;
  for (gsize word = 0; word < words; word++) members += count_bits(set[word]);
  gsize rarer = MIN(members, n - members);
  Word common = all_if(rarer < members);
  for (gsize word = 0; word < words; word++) preimage[word] = common;
  if (!rarer) return;
  for (gsize word = 0; word < words; word++) wanted_count += count_bits(wanted[word]);

  UnpackedPath path;
  unpack_path(group, packed, &path);
#define FOLLOW(length)                                                                             \
  (wanted_count <= rarer ? follow_forward(&path, length, n, set, wanted, preimage)                 \
                         : follow_backward(&path, length, n, set, common, preimage))
  path.length == 1   ? FOLLOW(1)
  : path.length == 2 ? FOLLOW(2)
  : path.length == 3 ? FOLLOW(3)
                     : FOLLOW(path.length);
}
