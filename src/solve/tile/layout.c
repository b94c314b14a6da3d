#include "solve/tile/layout.h"

/* The slack also keeps strips from all starting in the same cache set. */
Shape shape_new(Deal deal, gsize rows, gsize columns, gsize row_unit, guint bytes) {
  gsize stride = round_up(rows, row_unit) * bytes / WHOLE_WORD + LANES;
  gsize all = words_for(columns * (WHOLE_WORD / bytes)), strips = deal_share(deal, all);
  return (Shape){rows, words_for(rows), strips, stride, stride * strips, all, bytes};
}

gboolean layout_find(const Layout *layout, const State *state, gsize *row, gsize *column) {
  if (layout->space)
    return space_find(layout->space, layout_side(layout, state->turn), state, row, column);
  *row = 0;
  for (const Digit *digit = layout->digits; digit < layout->digits + layout->digit_count; digit++) {
    Vertex members[MAX_SLOTS];
    for (guint copy = 0; copy < digit->copies; copy++)
      if ((members[copy] = MIN(state->slots[digit->slot + copy], layout->n)) >= layout->multisets.n)
        return FALSE;
    *row += multiset_rank(&layout->multisets, members, digit->copies) * digit->weight;
  }
  *column = MIN(state->slots[layout->column_slot], layout->n);
  return *column < layout->columns;
}

void layout_decode(const Layout *layout, gsize row, guint32 *slots) {
  for (const Digit *digit = layout->digits; digit < layout->digits + layout->digit_count; digit++) {
    multiset_unrank(&layout->multisets, row / digit->weight, slots + digit->slot, digit->copies);
    row %= digit->weight;
  }
}

State layout_state(const Layout *layout, guint turn, gsize row, gsize column) {
  if (layout->space) return space_state(layout->space, turn, row, column);
  State state = {.turn = turn};
  layout_decode(layout, row, state.slots);
  state.slots[layout->column_slot] = column;
  for (guint slot = 0; slot < layout->rules->slot_count; slot++)
    if (state.slots[slot] == layout->n) state.slots[slot] = VERTEX_OFF;
  const Field *column_piece = &layout->rules->fields[layout->column_piece];
  sort_copies(&state.slots[column_piece->slot], column_piece->width);
  return state;
}

void layout_show_columns(const Layout *layout, guint side, gsize word, Block *block,
                         guint32 buffer[MAX_SLOTS][WORD_BITS]) {
  if (layout->space) {
    space_show_columns(layout->space, side, word, block);
    return;
  }
  block->column_slots = bit_of(layout->column_slot);
  block->columns = MIN(WORD_BITS, layout->columns - word * WORD_BITS);
  for (guint c = 0; c < block->columns; c++) buffer[layout->column_slot][c] = word * WORD_BITS + c;
  block->at[layout->column_slot] = buffer[layout->column_slot];
}

static void next_row(const Layout *layout, guint32 *slots) {
  for (const Digit *digit = layout->digits + layout->digit_count; digit-- > layout->digits;)
    if (multiset_next(&layout->multisets, slots + digit->slot, digit->copies)) return;
}

/* Rows come in runs in which only the last copy moves. */
void layout_show_rows(const Layout *layout, guint side, gsize tile, Block *block,
                      guint32 buffer[MAX_SLOTS][WORD_BITS]) {
  if (layout->space) {
    space_show_rows(layout->space, side, tile, block, buffer);
    return;
  }
  guint count = block->rows = MIN(WORD_BITS, layout->shapes[0].rows - tile * WORD_BITS);
  if (layout->digit_count == 0) return;
  const Digit *last_digit = &layout->digits[layout->digit_count - 1];
  guint last = last_digit->slot + last_digit->copies - 1;
  Word row_slots = lowest_bits(layout->rules->slot_count) & ~bit_of(layout->column_slot);
  guint32 slots[MAX_SLOTS];
  layout_decode(layout, tile * WORD_BITS, slots);
  for (guint row = 0, run; row < count; row += run) {
    run = MIN(count - row, layout->multisets.n - slots[last]);
    EACH_BIT (slot, row_slots) {
      guint32 value = slots[slot], increment = slot == last, *at = &buffer[slot][row];
      for (gsize r = 0; r < run; r++, value += increment) at[r] = value;
    }
    slots[last] += run - 1;
    next_row(layout, slots);
  }
  EACH_BIT (slot, row_slots) {
    for (gsize r = count; r % 4; r++) buffer[slot][r] = 0;
    block->at[slot] = buffer[slot];
  }
}
