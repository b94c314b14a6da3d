/* A list is these varints, where * marks differences:
 *
 *   | kind | player | plies | ending |
 *   | copies | for each: field, vertex, count, destinations* |    of the pieces that may move
 *   | moves | for each: weight |
 *   | digits | for each: its index | for each: a column* of what the moves set it to | */
#include "page/move_list.h"

#include <string.h>

#include "base/bits.h"
#include "page/varint.h"

static const guint32 *move_at(const MoveList *list, guint index) {
  return &g_array_index(list->moves, guint32, (gsize)index * (list->digits + 1));
}

static int compare_moves(gconstpointer left, gconstpointer right, gpointer list) {
  return numbers_compare(left, right, ((const MoveList *)list)->digits + 1);
}

/* Appends each copy of a field. */
static void write_copies(GString *out, const MoveList *list, guint *next) {
  const PursuitOption *options = &g_array_index(list->options, PursuitOption, 0);
  guint field = options[*next].field, copies;
  const PursuitVertex *vertices = pursuit_position_vertices(list->position, field, &copies);
  for (guint copy = 0; copy < copies; copy++) {
    guint end = *next;
    while (end < list->options->len && options[end].field == field && options[end].copy == copy)
      end++;
    varint_append(out, field);
    varint_append(out, vertices[copy]);
    varint_append(out, end - *next);
    for (guint32 previous = 0; *next < end; ++*next)
      varint_append_difference(out, options[*next].to, &previous);
  }
}

static void write_options(GString *out, const MoveList *list) {
  guint count = list->options ? list->options->len : 0, copies = 0;
  for (guint i = 0, of_field; i < count; i++) {
    guint field = g_array_index(list->options, PursuitOption, i).field;
    if (i && field == g_array_index(list->options, PursuitOption, i - 1).field) continue;
    pursuit_position_vertices(list->position, field, &of_field);
    copies += of_field;
  }
  varint_append(out, copies);
  for (guint next = 0; next < count;) write_copies(out, list, &next);
}

static gboolean changes_digit(const MoveList *list, guint digit) {
  for (guint i = 0; i < list->moves->len; i++)
    if (move_at(list, i)[digit] != list->key[digit]) return TRUE;
  return FALSE;
}

static void write_moves(GString *out, const MoveList *list) {
  guint count = list->moves->len, changed_count = 0;
  varint_append(out, count);
  for (guint i = 0; i < count; i++) varint_append(out, move_at(list, i)[list->digits]);

  guint *changed = g_newa(guint, list->digits);
  for (guint digit = 0; digit < list->digits; digit++)
    if (changes_digit(list, digit)) changed[changed_count++] = digit;
  varint_append(out, changed_count);
  for (guint c = 0; c < changed_count; c++) varint_append(out, changed[c]);
  for (guint c = 0; c < changed_count; c++)
    for (guint32 i = 0, previous = 0; i < count; i++)
      varint_append_difference(out, move_at(list, i)[changed[c]], &previous);
}

guint32 move_list_write(GString *out, MoveList *list) {
  guint32 best = 0;
  for (guint i = 1; i < list->moves->len; i++)
    best += compare_moves(move_at(list, i), move_at(list, 0), list) < 0;
  g_array_sort_with_data(list->moves, compare_moves, list);

  varint_append(out, list->kind);
  varint_append(out, list->player);
  varint_append(out, list->plies);
  varint_append(out, list->ending);
  write_options(out, list);
  write_moves(out, list);
  return best;
}
