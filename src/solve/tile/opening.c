#include "solve/tile/opening.h"

#include "game/placement.h"

static gboolean is_in_columns(const Layout *layout, guint piece) {
  return layout->space ? has_field(layout->space->sides[1].fields, piece)
                       : piece == layout->column_piece;
}

/* Sets who places. TRUE if one player picks the row before one player picks the column, and neither
 * choice limits the other. */
static gboolean assign_roles(Opening *opening, const Tables *tables, const Layout *layout) {
  const Rules *rules = tables->rules;
  State state = rules->start;
  guint placed[2] = {0, 0}, players[2] = {0, 0};
  for (int piece; (piece = placement_next(rules, &state)) != ALL_PLACED;) {
    const Field *field = &rules->fields[piece];
    gboolean in_columns = is_in_columns(layout, piece);
    if (tables->excludes[piece] || (!in_columns && placed[1]) ||
        (placed[in_columns]++ && players[in_columns] != field->about.player) ||
        (in_columns && !layout->space && field->width > 1))
      return FALSE;
    players[in_columns] = field->about.player;
    remove_pieces(rules, bit_of(piece), &state);
  }
  opening->chooses_bits = placed[1] && !placed[0];
  opening->chooser = players[opening->chooses_bits];
  opening->replier = players[1];
  opening->replies = placed[1];
  return !(placed[0] || placed[1]) || !goal_exists(rules, GOAL_ESCAPE);
}

static gsize count_column_words(const Shape *shape) {
  return shape_words(shape, shape->all_strips);
}

void opening_lay_out(Opening *opening, Slab *slab, const Tables *tables, const Layout *layout,
                     gboolean wanted) {
  const Shape *shape = &layout->shapes[0];
  *opening = (Opening){0};
  if (!(opening->followed = wanted && assign_roles(opening, tables, layout))) return;
  opening->choice_words = opening->chooses_bits ? count_column_words(shape) : shape->tiles;
  opening->rows = slab_take(slab, Word, shape->tiles);
  opening->bits = slab_take(slab, Word, count_column_words(shape));
  opening->best_choices = slab_take(slab, Word, opening->choice_words);
  for (guint player = 0; player < 2; player++)
    opening->won[player] = slab_take(slab, Word, opening->choice_words);
  if (opening->replies) opening->gained = slab_take(slab, guint32, shape->rows);
  if (tables->game->context->peers) opening->unwon = slab_take(slab, Word, shape->tiles);
}

/* Which of the first `count` values of these slots make a start. */
static Word find_starts(const Block *block, SlotSet slots, guint count) {
  Word starts = lowest_bits(count);
  EACH_BIT (slot, slots)
    if (starts) starts &= tables_may_start(block->tables, slot, block->at[slot], count);
  return starts;
}

static void find_choices(Opening *opening, const Tables *tables, const Layout *layout) {
  const Rules *rules = tables->rules;
  const Shape *shape = &layout->shapes[0];
  gsize row, column;
  if (placement_next(rules, &rules->start) == ALL_PLACED &&
      layout_find(layout, &rules->start, &row, &column)) {
    set_bit(opening->rows, row);
    set_bit(opening->bits, column);
    return;
  }

  /* Pieces that may start anywhere, the common case, need no look at each row. */
  SlotSet limited = lowest_bits(rules->slot_count);
  for (guint piece = 0; piece < rules->piece_count; piece++)
    if (tables_start_anywhere(tables, piece) && !layout->space && !tables->may_be_off)
      limited &= ~tables_slots(tables, bit_of(piece));
  guint32 buffer[MAX_SLOTS][WORD_BITS];
  Block block = {.tables = tables};
  for (gsize strip = 0; strip < count_column_words(shape); strip++) {
    layout_show_columns(layout, 0, strip, &block, buffer);
    opening->bits[strip] = find_starts(&block, limited & block.column_slots, block.columns);
  }
  limited &= ~block.column_slots;
  for (gsize tile = 0; tile < shape->tiles; tile++) {
    block.rows = MIN(WORD_BITS, shape->rows - tile * WORD_BITS);
    if (limited || layout->space) layout_show_rows(layout, 0, tile, &block, buffer);
    opening->rows[tile] = find_starts(&block, limited, block.rows);
  }
}

void opening_fill(Opening *opening, const Tables *tables, const Layout *layout) {
  if (!opening->followed) return;
  find_choices(opening, tables, layout);
  opening->replies = 0;
  for (gsize strip = 0; strip < layout->shapes->strips; strip++) {
    StripPlace place = layout_place(layout, strip);
    opening->replies += count_bits(opening->bits[place.word] & place_columns(place));
  }
  if (opening->unwon && opening->replies)
    memset(opening->unwon, 0xff, layout->shapes->tiles * sizeof(Word));
}

gboolean opening_combine(Opening *opening, const Peers *peers, guint player) {
  Word *won = opening->won[player];
  gsize words = opening->choice_words;
  gboolean needs_all = !opening->chooses_bits && player != opening->replier;
  for (gsize i = 0; needs_all && i < words; i++) won[i] = opening->unwon[i] &= ~won[i];
  peers->combine(won, words, COMBINE_BITS);
  for (gsize i = 0; needs_all && i < words; i++) won[i] = opening->rows[i] & ~won[i];
  opening->any_won[player] = FALSE;
  return first_member(won, words) != G_MAXSIZE;
}

static Word *choices_of(const Opening *opening) {
  return opening->chooses_bits ? opening->bits : opening->rows;
}

static void offer(Opening *opening, const Rules *rules, const Word *choices, const Value *value) {
  if (opening->has_best && !value_is_better(rules, opening->chooser, value, &opening->best)) return;
  opening->has_best = TRUE;
  opening->best = *value;
  memcpy(opening->best_choices, choices, opening->choice_words * sizeof(Word));
}

void opening_settle(Opening *opening, const Rules *rules, guint player, const Value *value) {
  offer(opening, rules, opening->won[player], value);
  Word *choices = choices_of(opening), left = 0;
  for (gsize word = 0; word < opening->choice_words; word++) {
    left |= choices[word] &= ~opening->won[player][word];
    opening->won[player][word] = 0;
  }
  opening->any_won[player] = FALSE;
  opening->decided |= !left || value->winner == opening->chooser;
}

/* The start, with the piece where a choice has it. */
static State placement_of(const Opening *opening, const Layout *layout, const Field *piece,
                          gsize choice) {
  State chosen = layout_state(layout, 0, opening->chooses_bits ? 0 : choice,
                              opening->chooses_bits ? choice : 0);
  State placed = layout->rules->start;
  memcpy(&placed.slots[piece->slot], &chosen.slots[piece->slot], piece->width * sizeof(guint32));
  return placed;
}

/* Of the best choices, the first in label order wins. Only a space has them in another order. */
Value opening_conclude(Opening *opening, const Layout *layout, State *best) {
  const Rules *rules = layout->rules;
  if (!opening->decided)
    offer(opening, rules, choices_of(opening), &(Value){.winner = rules->endless, .plies = NEVER});
  *best = rules->start;
  int piece = placement_next(rules, &rules->start);
  for (gsize word = 0; piece != ALL_PLACED && word < opening->choice_words; word++)
    EACH_BIT (bit, opening->best_choices[word]) {
      State placed = placement_of(opening, layout, &rules->fields[piece], word * WORD_BITS + bit);
      if (state_compare(rules, &placed, best) < 0) *best = placed;
      if (!layout->space) return opening->best;
    }
  return opening->best;
}
