#include "solve/tile/referee.h"

#include "game/placement.h"
#include "solve/tile/conditions.h"

void referee_lay_out(RefereeSpace *space, Arena *arena, const Rules *rules,
                     const Geometry *geometry, guint workers) {
  *space = (RefereeSpace){.aid_words = (gsize)rules->piece_count * geometry->strips};
  for (guint i = 0; i < rules->ending_count; i++)
    condition_measure(&rules->endings[i].condition, rules, geometry, space);
  space->aids = arena_take(arena, Word, space->aid_words * workers);
}

void referee_start(Referee *referee, const RefereeSpace *space, const FloodSpace *floods,
                   guint worker, gsize row) {
  const Rules *rules = referee->game->rules;
  Word *aids = space->aids + space->aid_words * worker;
  referee->aids = aids;
  for (guint piece = 0; piece < rules->piece_count; piece++, aids += referee->geometry->strips)
    geometry_mark(referee->geometry, rules->fields[piece].forbid, aids);
  for (guint i = 0; i < rules->ending_count; i++)
    aids = condition_prepare(&rules->endings[i].condition, referee, floods, worker, aids);
  memset(referee->only_copy, 0, sizeof referee->only_copy);
  referee->next_row = row;
  layout_decode(referee->geometry, referee->layout, row, referee->next_slots);
}

/* Rows come in runs in which only the last copy moves. */
static void take_next_tile(Referee *referee) {
  const Geometry *geometry = referee->geometry;
  const Layout *layout = referee->layout;
  guint count = referee->count = MIN(WORD_BITS, geometry->rows - referee->next_row);
  referee->next_row += count;
  if (layout->group_count == 0) return;

  const Group *last_group = &layout->groups[layout->group_count - 1];
  guint last = last_group->slot + last_group->copies - 1;
  Word row_slots = lowest_bits(referee->game->rules->slot_count) & ~bit_of(layout->axis_slot);
  Vertex *slots = referee->next_slots;
  for (guint row = 0, run; row < count; row += run) {
    run = MIN(count - row, geometry->n - slots[last]);
    EACH_BIT (slot, row_slots) {
      Vertex first = slots[slot], step = slot == last, *at = &referee->at[slot][row];
      for (gsize r = 0; r < run; r++, first += step) at[r] = first;
    }
    slots[last] += run - 1;
    layout_next_row(geometry, layout, slots);
  }
  for (gsize r = count; r % 4; r++)
    EACH_BIT (slot, row_slots) referee->at[slot][r] = 0;
}

static void find_allowed(const Referee *referee, Word *restrict allowed) {
  const Rules *rules = referee->game->rules;
  const Geometry *geometry = referee->geometry;
  Word padding = ~lowest_bits(geometry->n - referee->strip * WORD_BITS), *barred = allowed;
  EACH_ROW (r, referee) barred[r] = padding;
  for (guint piece = 0; piece < rules->piece_count; piece++) {
    if (rules->fields[piece].forbid.count)
      condition_add_at(referee, piece, referee->aids + piece * geometry->strips, barred);
    EACH_BIT (other, rules->fields[piece].avoid)
      if (other >= piece && pieces_exclude(rules, piece, other))
        condition_add_meetings(referee, piece, other, barred);
  }
  EACH_ROW (r, referee) allowed[r] = ~barred[r];
  for (gsize r = referee->count; r % 4; r++) allowed[r] = 0;
}

void referee_rule_next_tile(Referee *referee, Ruling *restrict ruling) {
  const Rules *rules = referee->game->rules;
  take_next_tile(referee);
  find_allowed(referee, ruling->allowed);
  EACH_ROW (r, referee) {
    ruling->going_on[r] = ruling->allowed[r];
    ruling->ended[0][r] = ruling->ended[1][r] = ruling->ended[PURSUIT_DRAW][r] = 0;
  }

  const Word *aids = referee->aids + rules->piece_count * referee->geometry->strips;
  for (const Ending *ending = rules->endings; ending < rules->endings + rules->ending_count;
       ending++) {
    Word holds[WORD_BITS], *ended = ruling->ended[ending->winner];
    aids = condition_evaluate(&ending->condition, referee, aids, ruling->going_on, holds);
    EACH_ROW (r, referee) {
      ended[r] |= holds[r] & ruling->going_on[r];
      ruling->going_on[r] &= ~holds[r];
    }
  }
}
