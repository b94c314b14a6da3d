#include "proof/budget.h"

#include "base/bits.h"
#include "game/state.h"
#include "tables/multiset.h"

/* The checker takes a second or two for the smaller budget.
 * Unless it can put the rules in tables, it takes far longer for a region than for a strategy. */
#define BUDGET_WITH_TABLES 0x1p15
#define BUDGET_WITHOUT 0x1p23

static gboolean is_about_places(const Condition *condition) {
  for (guint i = 0; i < condition->part_count; i++)
    if (!is_about_places(&condition->parts[i])) return FALSE;
  return has_field(bit_of(CONDITION_AT) | bit_of(CONDITION_MEET) | bit_of(CONDITION_WITHIN) |
                       bit_of(CONDITION_ANY) | bit_of(CONDITION_ALL) | bit_of(CONDITION_NONE) |
                       bit_of(CONDITION_TURN),
                   condition->kind);
}

/* A guess at what src/check/tabled.lua decides. */
static gboolean suits_tables(const PursuitGame *game) {
  const Rules *rules = game->rules;
  gboolean suits = rules->field_count == rules->piece_count && !rules->illegal &&
                   rules->score != SCORE_COST && !rules_may_be_off(rules);
  for (guint piece = 0; piece < rules->piece_count; piece++)
    suits &= game->steps[piece].table.first && !rules->fields[piece].avoid &&
             rules->fields[piece].moves != MOVES_TOWARD;
  for (guint turn = 0; turn < rules->turn_count; turn++) suits &= !rules->turns[turn].function;
  for (guint i = 0; i < rules->ending_count; i++)
    suits &= is_about_places(&rules->endings[i].condition);
  return suits;
}

/* About the most ways in which one piece can be placed. */
static double count_placements(const PursuitGame *game) {
  double most = 0;
  for (guint index = 0; index < game->rules->piece_count; index++) {
    const Field *piece = &game->rules->fields[index];
    guint32 n = piece->restricted ? piece->choices.count : game->graph->n;
    if (piece->chosen)
      most = MAX(most, (has_field(piece->avoid, index) ? subset_estimate
                                                       : multiset_estimate)(n, piece->copies));
  }
  return most;
}

double strategy_budget(const PursuitGame *game) {
  double budget = suits_tables(game) ? BUDGET_WITH_TABLES : BUDGET_WITHOUT;
  return count_placements(game) > budget ? -1 : budget;
}
