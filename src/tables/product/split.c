#include "tables/product/split.h"

/* Each player has a side. If one player has every turn, the last turn's steps make the second. */
static TurnSet find_second_side(const Tables *tables) {
  const TurnRule *turns = tables->turns, *last = &turns[tables->rules->turn_count - 1];
  TurnSet others = 0, like_last = 0;
  Word remaining = 0;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++) {
    others |= (TurnSet)(turns[turn].player != turns[0].player) << turn;
    if (turns[turn].steps == last->steps)
      like_last |= bit_of(turn);
    else
      remaining |= turns[turn].steps;
  }
  if (others) return others;
  return like_last & 1 || remaining & last->steps ? 0 : like_last;
}

static FieldSet changed_by(const Step *step, FieldSet writes) {
  return writes | step->victims | (step->piece == NO_PIECE ? 0 : bit_of(step->piece));
}

/* A step that sets a piece must see whatever could be in that piece's way. */
static FieldSet in_the_way(const Tables *tables, FieldSet writes) {
  FieldSet pieces = 0;
  EACH_BIT (field, writes) pieces |= tables->excludes[field];
  return pieces;
}

/* Of the lone pieces that only the other side moves, one that has turns is the best to watch. */
static int choose_watched(const Tables *tables, FieldSet candidates, FieldSet moving) {
  candidates &= lowest_bits(tables->rules->piece_count) & ~tables->teams;
  if (candidates & moving) candidates &= moving;
  return candidates ? __builtin_ctz(candidates) : NO_PIECE;
}

void split_fields(Split *split, const Tables *tables, const FieldSet *writes) {
  *split = (Split){.second_side = find_second_side(tables)};
  Word steps[2] = {0, 0};
  FieldSet changed[2] = {0, 0}, needed[MAX_STEPS], used[2] = {0, 0};
  for (guint turn = 0; turn < tables->rules->turn_count; turn++)
    steps[split->second_side >> turn & 1] |= tables->turns[turn].steps;
  FieldSet moving = (steps[0] | steps[1]) & lowest_bits(tables->rules->piece_count);
  for (guint side = 0; side < 2; side++)
    EACH_BIT (i, steps[side]) changed[side] |= changed_by(&tables->steps[i], writes[i]);

  for (guint i = 0; i < tables->step_count; i++) split->watched[i] = NO_PIECE;
  for (guint side = 0; side < 2; side++)
    EACH_BIT (i, steps[side]) {
      const Step *step = &tables->steps[i];
      FieldSet foreign = changed[1 - side] & ~changed[side];
      int watched = split->watched[i] = choose_watched(tables, step->reads & foreign, moving);
      needed[i] = step->reads & ~(watched == NO_PIECE ? 0 : bit_of(watched));
      used[side] |= needed[i] |= changed_by(step, writes[i]) | in_the_way(tables, writes[i]);
    }

  split->layer = used[0] & used[1];
  for (guint side = 0; side < 2; side++) {
    split->sides[side] = used[side] & ~split->layer;
    EACH_BIT (i, steps[side]) {
      if (split->watched[i] != NO_PIECE && has_field(split->layer, split->watched[i]))
        split->watched[i] = NO_PIECE;
      if (needed[i] & moving & steps[1 - side]) split->obstacle = &tables->steps[i];
    }
  }
  EACH_BIT (idle, lowest_bits(tables->rules->field_count) & ~(Word)(used[0] | used[1])) {
    gboolean second_is_smaller =
        tables_count_values(tables, split->sides[1]) < tables_count_values(tables, split->sides[0]);
    split->sides[second_is_smaller] |= bit_of(idle);
  }
}
