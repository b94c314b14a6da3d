#include "saved/columns.h"

#include "game/placement.h"
#include "tables/multiset.h"

RowColumns row_columns(const RowFormat *format, const guint32 *key, const State *state) {
  RowColumns columns = {0, 1, format->stride, 0};
  if (format->column != NO_PIECE && !key_is_blank(format, key))
    columns.copies = key[KEY_COUNTS + format->column];
  if (!format->has_team) {
    if (columns.copies) columns.width = format->n;
    return columns;
  }
  placement_find_room(format->game, state, format->column, &columns.room);
  columns.width = (gsize)subset_estimate(count_bits(columns.room), columns.copies);
  columns.stride = round_up(columns.width, 8);
  return columns;
}

gsize row_columns_find(const RowFormat *format, const RowColumns *columns, const State *state) {
  if (!columns->copies) return 0;
  if (!format->has_team) return state->slots[format->column_slot];
  Word team = copies_as_word(&format->rules->fields[format->column], state);
  if (count_bits(team & columns->room) != columns->copies) return columns->width;
  gsize rank = 0, size = 0;
  EACH_BIT (pick, bits_extract(team, columns->room)) rank += (gsize)subset_estimate(pick, ++size);
  return rank;
}

void row_columns_place(const RowFormat *format, const RowColumns *columns, ColumnCursor at,
                       State *state) {
  if (!columns->copies) return;
  if (format->has_team)
    put_copies(&format->rules->fields[format->column], state,
               bits_deposit(at.picks, columns->room));
  else
    state->slots[format->column_slot] = at.column;
}
