/* A table's binary part is varints, in columns, which compress far better than rows do:
 *
 *   | each digit of the keys* | move_list* | best | value | marks | move lists |
 *    \______ a number for each position, in the order of the keys ______/
 *
 * Columns marked * hold differences. Each move list follows its length; see move_list.c. */
#include "page/table.h"

#include <string.h>

#include "base/bits.h"
#include "page/varint.h"
#include "view/escape.h"
#include "view/members.h"

#define OFF_THE_BOARD (PURSUIT_NO_VERTEX - 1)

PageTable *page_table_new(const View *view, int side) {
  PageTable *table = g_new(PageTable, 1);
  *table = (PageTable){.view = view,
                       .side = side,
                       .keys = dictionary_new(),
                       .rows = g_array_new(FALSE, FALSE, sizeof(PageRow)),
                       .move_lists = dictionary_new(),
                       .values = dictionary_new(),
                       .weights = dictionary_new(),
                       .marks = dictionary_new(),
                       .endings = dictionary_new()};
  while (pursuit_game_field(view->game, table->field_count)) table->field_count++;
  table->contents = g_new(Dictionary *, table->field_count);
  for (guint i = 0; i < table->field_count; i++) table->contents[i] = dictionary_new();
  return table;
}

void page_table_free(PageTable *table) {
  Dictionary *others[] = {table->keys,    table->move_lists, table->values,
                          table->weights, table->marks,      table->endings};
  for (guint i = 0; i < G_N_ELEMENTS(others); i++) dictionary_free(others[i]);
  for (guint i = 0; i < table->field_count; i++) dictionary_free(table->contents[i]);
  g_free(table->contents);
  g_array_unref(table->rows);
  g_free(table);
}

guint64 page_table_memory(const PageTable *table) {
  guint64 bytes = dictionary_bytes(table->move_lists) + dictionary_bytes(table->values) +
                  dictionary_bytes(table->weights) + dictionary_bytes(table->marks) +
                  dictionary_bytes(table->endings);
  for (guint i = 0; i < table->field_count; i++) bytes += dictionary_bytes(table->contents[i]);
  return (guint64)table->rows->len * PAGE_MEMORY_PER_POSITION + bytes * PAGE_MEMORY_PER_BYTE;
}

/* A piece that is not yet placed holds PURSUIT_NO_VERTEX alone. */
static const PursuitVertex *vertices_of(const PursuitPosition *position, guint field,
                                        gsize *length) {
  static const PursuitVertex unplaced = PURSUIT_NO_VERTEX;
  guint copies;
  const PursuitVertex *vertices = pursuit_position_vertices(position, field, &copies);
  gboolean waits = !pursuit_position_is_placed(position, field);
  *length = (waits ? 1 : copies) * sizeof *vertices;
  return waits ? &unplaced : vertices;
}

/* A hidden piece may also be off the board. A last OFF_THE_BOARD keeps such a set apart. */
static guint32 add_hidden_set(PageTable *table, const PursuitPosition *position, guint field) {
  gsize length;
  const PursuitVertex *vertices = vertices_of(position, field, &length);
  g_autoptr(GArray) set = g_array_new(FALSE, FALSE, sizeof *vertices);
  g_array_append_vals(set, vertices, length / sizeof *vertices);
  if (pursuit_position_has_off(position, field))
    g_array_append_vals(set, &(PursuitVertex){OFF_THE_BOARD}, 1);
  return dictionary_add(table->contents[field], set->data, set->len * sizeof *vertices);
}

/* Numbers the members as web/members.js does: edges come after the vertices. */
static guint32 add_set(PageTable *table, const PursuitPosition *position, guint field) {
  const View *view = table->view;
  g_autoptr(GArray) members = members_of(view, position, field);
  guint32 stride = field_holds_edges(view, field)
                       ? pursuit_graph_vertex_count(pursuit_game_graph(view->game))
                       : 0;
  g_autofree guint32 *numbers = g_new(guint32, members->len);
  for (guint i = 0; i < members->len; i++) {
    Member member = g_array_index(members, Member, i);
    numbers[i] = (member.from + 1) * stride + member.to;
  }
  return dictionary_add(table->contents[field], numbers, members->len * sizeof *numbers);
}

void page_table_fill_key(PageTable *table, const PursuitPosition *position, guint32 *key,
                         const PursuitPosition *like, const guint32 *like_key) {
  for (guint i = 0; i < table->field_count; i++) {
    const PursuitField *field = pursuit_game_field(table->view->game, i);
    if (field->hidden) {
      key[i] = add_hidden_set(table, position, i);
      continue;
    }
    if (field_is_set(field)) {
      key[i] = add_set(table, position, i);
      continue;
    }
    if (!field_is_piece(field)) {
      g_autofree char *text = pursuit_position_text(position, i);
      key[i] = dictionary_add(table->contents[i], text, strlen(text) + 1);
      continue;
    }
    gsize length, like_length = 0;
    const PursuitVertex *vertices = vertices_of(position, i, &length);
    const PursuitVertex *others = like ? vertices_of(like, i, &like_length) : NULL;
    gboolean same = length && length == like_length && memcmp(vertices, others, length) == 0;
    key[i] = same ? like_key[i] : dictionary_add(table->contents[i], vertices, length);
  }
}

static void write_vertices(GString *json, const PursuitVertex *vertices, gsize count) {
  if (count && vertices[0] == PURSUIT_NO_VERTEX) {
    json_text(json, NULL);
    return;
  }
  g_string_append_c(json, '[');
  for (gsize i = 0; i < count; i++) {
    if (i) g_string_append_c(json, ',');
    append_integer(json, vertices[i] == OFF_THE_BOARD ? -1 : (gint64)vertices[i]);
  }
  g_string_append_c(json, ']');
}

static void write_contents(GString *json, const PageTable *table, guint field) {
  const PursuitField *about = pursuit_game_field(table->view->game, field);
  json_open(json, NULL, '[');
  for (guint32 i = 0; i < dictionary_size(table->contents[field]); i++) {
    gsize length;
    const void *content = dictionary_get(table->contents[field], i, &length);
    json_next(json);
    if (field_is_set(about)) g_string_append(json, "{\"members\":");
    if (field_is_piece(about) || field_is_set(about))
      write_vertices(json, content, length / sizeof(PursuitVertex));
    else
      json_text(json, content);
    if (field_is_set(about)) g_string_append_c(json, '}');
  }
  g_string_append_c(json, ']');
}

static void write_json_entries(GString *json, const char *key, const Dictionary *dictionary) {
  json_open(json, key, '[');
  for (guint32 i = 0; i < dictionary_size(dictionary); i++) {
    gsize length;
    const char *text = dictionary_get(dictionary, i, &length);
    json_next(json);
    g_string_append_len(json, text, (gssize)length);
  }
  g_string_append_c(json, ']');
}

typedef struct {
  const guint32 *key;
  const PageRow *row;
} SortedRow;

static int compare_rows(gconstpointer left, gconstpointer right, gpointer digits) {
  const guint32 *a = ((const SortedRow *)left)->key, *b = ((const SortedRow *)right)->key;
  return numbers_compare(a, b, *(const guint *)digits);
}

/* Returns the place of the start among the sorted rows. */
static guint write_rows(GString *out, const PageTable *table) {
  guint count = table->rows->len, digits = table->field_count + 1, start = 0;
  g_autoptr(GArray) array = g_array_sized_new(FALSE, FALSE, sizeof(SortedRow), count);
  for (guint i = 0; i < count; i++) {
    SortedRow row = {dictionary_get(table->keys, i, NULL), &g_array_index(table->rows, PageRow, i)};
    g_array_append_val(array, row);
  }
  g_array_sort_with_data(array, compare_rows, &digits);
  const SortedRow *sorted = &g_array_index(array, SortedRow, 0);

  for (guint digit = 0; digit < digits; digit++)
    for (guint32 i = 0, previous = 0; i < count; i++)
      varint_append_difference(out, sorted[i].key[digit], &previous);
  for (guint32 i = 0, previous = 0; i < count; i++)
    varint_append_difference(out, sorted[i].row->move_list, &previous);
  for (guint i = 0; i < count; i++) varint_append(out, sorted[i].row->best);
  for (guint i = 0; i < count; i++) varint_append(out, sorted[i].row->value);
  for (guint i = 0; i < count; i++) varint_append(out, sorted[i].row->marks);
  while (sorted[start].key != dictionary_get(table->keys, 0, NULL)) start++;
  return start;
}

static void write_move_lists(GString *out, const Dictionary *lists) {
  for (guint32 i = 0; i < dictionary_size(lists); i++) {
    gsize length;
    const char *list = dictionary_get(lists, i, &length);
    varint_append(out, length);
    g_string_append_len(out, list, (gssize)length);
  }
}

void page_table_write(const PageTable *table, GString *json, GString *binary) {
  guint start = write_rows(binary, table);
  write_move_lists(binary, table->move_lists);

  json_next(json);
  g_string_append_printf(json, "{\"start\": %u, \"rows\": %u, \"moveLists\": %u", start,
                         table->rows->len, dictionary_size(table->move_lists));
  json_count_member(json, "side", table->side);
  json_open(json, "contents", '[');
  for (guint i = 0; i < table->field_count; i++) write_contents(json, table, i);
  g_string_append_c(json, ']');
  write_json_entries(json, "values", table->values);
  write_json_entries(json, "weights", table->weights);
  write_json_entries(json, "marks", table->marks);
  write_json_entries(json, "endings", table->endings);
  g_string_append_c(json, '}');
}
