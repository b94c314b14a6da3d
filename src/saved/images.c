#include "saved/images.h"

/* The vertices of each piece of a row. */
typedef struct {
  const BoardGroup *group;
  guint count;
  Word sets[MAX_SLOTS];
} RowSets;

static void find_sets(RowSets *row, const RowFormat *format, const BoardGroup *group,
                      const State *state) {
  row->group = group;
  row->count = 0;
  EACH_BIT (piece, format->row_pieces)
    row->sets[row->count++] = copies_as_word(&format->rules->fields[piece], state);
}

/* As their keys compare: the lesser of two sets has the lowest vertex that is in just one. */
static int compare_images(const RowSets *row, guint a, guint b) {
  for (const Word *set = row->sets; set < row->sets + row->count; set++) {
    Word first = board_group_map(row->group, a, *set);
    Word differ = first ^ (b ? board_group_map(row->group, b, *set) : *set);
    if (differ) return first & differ & -differ ? -1 : 1;
  }
  return 0;
}

guint row_least_element(const RowFormat *format, const BoardGroup *group, const State *state) {
  RowSets row;
  find_sets(&row, format, group, state);
  guint least = 0;
  for (guint element = 1; element < group->order; element++)
    if (compare_images(&row, element, least) < 0) least = element;
  return least;
}

gboolean row_is_least(const RowFormat *format, const BoardGroup *group, const State *state) {
  RowSets row;
  find_sets(&row, format, group, state);
  for (guint element = 1; element < group->order; element++)
    if (compare_images(&row, element, 0) < 0) return FALSE;
  return TRUE;
}

Word row_distinct_images(const RowFormat *format, const BoardGroup *group, const State *state) {
  RowSets row;
  find_sets(&row, format, group, state);
  Word distinct = 0;
  for (guint element = 0; element < group->order; element++) {
    gboolean is_new = TRUE;
    EACH_BIT (earlier, distinct) is_new &= compare_images(&row, element, earlier) != 0;
    distinct |= (Word)is_new << element;
  }
  return distinct;
}

State state_image(const Rules *rules, const BoardGroup *group, guint element, const State *state) {
  State image = *state;
  for (const Field *piece = rules->fields; element && piece < rules->fields + rules->piece_count;
       piece++)
    put_copies(piece, &image, board_group_map(group, element, copies_as_word(piece, state)));
  return image;
}
