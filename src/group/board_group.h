/* A small group of symmetries of a board of at most 64 vertices, with every element listed. */
#pragma once

#include "tables/board/board.h"

#define MOST_BOARD_SYMMETRIES 16

/* Element 0 is the identity. */
typedef struct BoardGroup {
  guint order, bytes; /* the latter in a set of vertices */
  Point images[MOST_BOARD_SYMMETRIES][WORD_BITS];
  guint8 inverses[MOST_BOARD_SYMMETRIES];
  Word byte_images[MOST_BOARD_SYMMETRIES][sizeof(Word)][256];
} BoardGroup;

/* Sets `group` to NULL if the board has no symmetry. Of a larger group it finds a subgroup. */
gboolean board_group_find(Board *board, Tables *tables, Region *memory, BoardGroup **group,
                          GError **error);

/* The group that `count` permutations of n images each generate, or NULL if that is too large. */
gboolean board_group_generate(guint32 n, const Point *images, gsize count, Region *memory,
                              BoardGroup **group, GError **error);

static inline Word board_group_map(const BoardGroup *group, guint element, Word set) {
  Word image = 0;
  for (guint byte = 0; byte < group->bytes; byte++, set >>= 8)
    image |= group->byte_images[element][byte][set & 255];
  return image;
}

/* How many orbits the sets of `size` vertices have. */
double board_group_count_orbits(const BoardGroup *group, guint32 n, guint size);
