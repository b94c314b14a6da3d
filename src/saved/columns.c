#include "saved/columns.h"

RowColumns row_columns(const RowFormat *format, const guint32 *key, const State *state) {
  RowColumns columns = {0, 1, format->stride, 0};
  if (format->column != NO_PIECE && !key_is_blank(format, key))
    columns.copies = key[KEY_COUNTS + format->column];
  if (!has_column_team(format)) {
    if (columns.copies) columns.width = format->n;
    return columns;
  }
  guint32 vertices = format->n;
  if (format->kind == COLUMNS_OF_SETS) {
    placement_find_room(format->game, state, format->column, &columns.room);
    vertices = count_bits(columns.room);
  }
  columns.width = (gsize)count_team_columns(format->kind, vertices, columns.copies);
  columns.stride = round_up(columns.width, 8);
  return columns;
}

static gsize find_set(const RowFormat *format, const RowColumns *columns, const State *state) {
  Word team = copies_as_word(&format->rules->fields[format->column], state);
  if (count_bits(team & columns->room) != columns->copies) return columns->width;
  gsize rank = 0, size = 0;
  EACH_BIT (pick, bits_extract(team, columns->room)) rank += (gsize)subset_estimate(pick, ++size);
  return rank;
}

/* A lone piece's vertex is a multiset of one. They are counted as multiset_rank() does. */
gsize row_columns_find(const RowFormat *format, const RowColumns *columns, const State *state) {
  if (!columns->copies) return 0;
  if (format->kind == COLUMNS_OF_SETS) return find_set(format, columns, state);
  const Vertex *members = state->slots + format->column_slot;
  gsize rank = columns->width - 1;
  for (guint i = 0; i < columns->copies; i++)
    rank -= (gsize)multiset_estimate(format->n - 1 - members[i], columns->copies - i);
  return rank;
}

void row_columns_place(const RowFormat *format, const RowColumns *columns, const ColumnCursor *at,
                       State *state) {
  if (!columns->copies) return;
  if (format->kind == COLUMNS_OF_SETS)
    put_copies(&format->rules->fields[format->column], state,
               bits_deposit(at->picks, columns->room));
  else
    memcpy(state->slots + format->column_slot, at->members, columns->copies * sizeof(Vertex));
}
